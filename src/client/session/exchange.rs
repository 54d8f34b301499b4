//! What passes between a session's link and its agent: messages in, commands out.

use std::fmt::Write;
use std::io;
use std::time::Duration;

use reasm_player::recording::EventKind;
use reasm_rules::protocol::{Command, Datagram, Message};
use tokio::time::Instant;

use super::Session;
use crate::client::gather::Gather;
use crate::client::inbox::Inbox;
use crate::client::link::{Arrival, REPEATED_INIT};
use crate::client::nudge::Nudge;
use crate::client::report::Ending;
use crate::client::seat::Member;

/// The most datagrams read in one go, so that a flood on one socket starves no other agent.
const LONGEST_BATCH: usize = 1024;
/// How often an agent is restarted at most.
const MOST_RESTARTS: u32 = 10;
/// A parameter that came with protocol 19.
const NEWEST_PARAMETER: &str = "dist_noise_rate";

impl<A: Member> Session<A> {
    /// Delivers what waits in the socket.
    pub(super) async fn drain(&mut self) -> io::Result<()> {
        let (mut due, heard) = (std::mem::take(&mut self.due), Instant::now());
        let now = self.since_start(heard);
        for _ in 0..LONGEST_BATCH {
            let Some(arrival) = self.link.try_receive()? else { break };
            (self.last_heard, self.nudge) = (heard, Nudge::new(heard));
            // A server that was started anew on the same port answers a stranger with errors only.
            if !matches!(arrival.message, Ok(Message::Error(_))) {
                self.unanswered = 0;
            }
            self.inbox.sort(now, arrival, &mut due);
            for arrival in due.drain(..) {
                self.deliver(now, &arrival).await?;
                self.link.recycle(arrival);
            }
        }
        self.due = due;
        Ok(())
    }

    pub(super) async fn deliver(&mut self, now: Duration, arrival: &Arrival) -> io::Result<()> {
        let text = &arrival.text;
        let message = match &arrival.message {
            Ok(Message::Error(reason)) if reason == REPEATED_INIT => return Ok(()),
            Ok(message) => message,
            Err(cause) => {
                tracing::warn!("skipped a datagram: {cause}");
                self.unparsed += 1;
                self.seat.record(now, EventKind::Garbled, text);
                return Ok(());
            }
        };
        self.progress.follow(message);
        if *message == Message::Think || self.progress.ending == Some(Ending::Crashed) {
            return Ok(());
        }
        tracing::trace!("< {}", text.escape_debug());
        self.briefing.note(text, message);
        if let (Message::ServerParams(server), Some(gather)) = (message, &mut self.gather) {
            *gather = Gather::new(server.simulator_step);
        }
        // A `reconnect` is served in the protocol of the first `init`, which only this shows.
        if matches!(message, Message::ServerParams(_))
            && self.applicant.number.is_some()
            && !text.contains(NEWEST_PARAMETER)
        {
            self.seat.go_one_legged(now);
        }
        self.seat.record(now, EventKind::Received, text);
        let survived = self.seat.act(|agent| agent.receive(now, message));
        self.answer(now, survived).await
    }

    /// Sends the agent's commands, or restarts it if it has panicked.
    pub(super) async fn answer(&mut self, now: Duration, survived: bool) -> io::Result<()> {
        if !survived {
            return self.restart().await;
        }
        self.commands.clear();
        self.seat.agent.take_commands(&mut self.commands);
        if self.commands.is_empty() {
            return Ok(());
        }
        self.datagram.clear();
        write!(self.datagram, "{}", Datagram(&self.commands)).map_err(io::Error::other)?;
        let text = &self.datagram;
        tracing::trace!("> {text}");
        let mut sent = Ok(());
        if self.progress.shirt.is_some() {
            sent = self.link.send(text).await;
        } else {
            // The server reads only the first command of a coach's datagram.
            for command in &self.commands {
                sent = sent.and(self.link.send(&command.to_string()).await);
            }
        }
        self.seat.record(now, EventKind::Sent, text);
        sent
    }

    /// The server never notices: the fresh agent takes over the link, and is told the briefing again.
    async fn restart(&mut self) -> io::Result<()> {
        if self.seat.restarts == MOST_RESTARTS {
            tracing::error!(
                "the agent has panicked again after {MOST_RESTARTS} restarts, and leaves"
            );
            self.progress.ending = Some(Ending::Crashed);
            return Ok(());
        }
        tracing::error!("the agent has panicked, and is restarted");
        self.seat.restart();
        self.inbox = Inbox::default();
        self.briefing.retell().rev().for_each(|arrival| self.link.backlog.push_front(arrival));
        match self.progress.shirt {
            Some(_) => self.link.send(&Command::Score.to_string()).await,
            None => Ok(()),
        }
    }
}
