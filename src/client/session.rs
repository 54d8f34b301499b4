//! Drives one agent over its link, from the server's welcome to the end of the match.

use std::io;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::link::{Arrival, Link, REPEATED_INIT};
use super::recorder::Recorder;
use super::report::{AgentReport, Ending, Percentiles};
use crate::agent::Agent;
use crate::files::WriteError;
use crate::logs::EventKind;
use crate::protocol::{Datagram, Heard, Message, PlayMode, RefereeCall, Side, Unum};

/// A server that is silent for so long is gone. A stall of several seconds is sat out.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// The most datagrams read in one go, so that a flood on one socket starves no other agent.
const LONGEST_BATCH: usize = 1024;

pub struct Session<A: Agent> {
    agent: A,
    link: Link,
    recorder: Option<Recorder>,
    start: Instant,
    last_heard: Instant,
    /// A player's side and number; a coach has none.
    shirt: Option<(Side, Unum)>,
    /// A `think` is held back until the socket is empty, as a later cycle may have made it stale.
    think_waits: bool,
    ending: Option<Ending>,
    commands: Vec<A::Command>,
    unparsed: u64,
    decide_us: Vec<f64>,
}

impl<A: Agent> Session<A> {
    pub fn new(agent: A, link: Link, recorder: Option<Recorder>) -> Self {
        let start = Instant::now();
        Self {
            agent,
            link,
            recorder,
            start,
            last_heard: start,
            shirt: None,
            think_waits: false,
            ending: None,
            commands: Vec::new(),
            unparsed: 0,
            decide_us: Vec::new(),
        }
    }

    /// Plays to the end. The second value tells whether the recording is whole.
    pub async fn run(
        mut self,
        init: &str,
        welcome: Arrival,
        mut stop: watch::Receiver<bool>,
    ) -> (AgentReport, Result<(), WriteError>) {
        self.record(Duration::ZERO, EventKind::Sent, init);
        let mut outcome = self.deliver(welcome).await;
        let ending = loop {
            if let Some(ending) = self.ending {
                break ending;
            }
            match outcome {
                Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                    // Its last words may still wait in the socket.
                    while let Ok(Some(arrival)) = self.link.try_receive() {
                        _ = self.deliver(arrival).await;
                    }
                    break self.ending.unwrap_or(Ending::ServerGone);
                }
                Err(error) => tracing::warn!("the network failed: {error}"),
                Ok(()) => {}
            }
            let gone_at = self.last_heard + LONGEST_SILENCE;
            if gone_at <= Instant::now() {
                break Ending::ServerGone;
            }
            let alarm = self.agent.next_wake().map_or(gone_at, |at| gone_at.min(self.start + at));
            outcome = tokio::select! {
                biased;
                _ = stop.wait_for(|&stop| stop) => break Ending::Stopped,
                ready = self.link.readable() => ready,
                () = sleep_until(alarm) => Ok(()),
            };
            if outcome.is_ok() {
                outcome = self.catch_up().await;
            }
        };
        // A server that is gone needs no goodbye.
        _ = self.link.send("(bye)").await;
        let recording = self.recorder.map(Recorder::finish).transpose();
        let report = AgentReport {
            unum: self.shirt.map(|(_, unum)| unum),
            tally: self.agent.tally(),
            unparsed: self.unparsed,
            decide_us: Percentiles::of(self.decide_us),
            ended: ending,
            recording: recording.iter().flatten().next().map(|path| path.display().to_string()),
        };
        (report, recording.map(drop))
    }

    /// Delivers everything that has arrived, and only then lets the agent decide.
    async fn catch_up(&mut self) -> io::Result<()> {
        for _ in 0..LONGEST_BATCH {
            let Some(arrival) = self.link.try_receive()? else { break };
            self.deliver(arrival).await?;
        }
        let (now, started) = (self.now(), Instant::now());
        let event = if self.ending.is_some() {
            return Ok(());
        } else if std::mem::take(&mut self.think_waits) {
            self.agent.receive(now, &Message::Think);
            (EventKind::Received, "(think)")
        } else if self.agent.next_wake().is_some_and(|at| at <= now) {
            self.agent.wake(now);
            (EventKind::Woken, "")
        } else {
            return Ok(());
        };
        self.decide_us.push(started.elapsed().as_secs_f64() * 1e6);
        self.record(now, event.0, event.1);
        self.send(now).await
    }

    async fn deliver(&mut self, Arrival { text, message }: Arrival) -> io::Result<()> {
        let now = self.now();
        self.last_heard = Instant::now();
        let message = match message {
            Ok(Message::Error(reason)) if reason == REPEATED_INIT => return Ok(()),
            Ok(Message::Think) => {
                self.think_waits = true;
                return Ok(());
            }
            Ok(message) => message,
            Err(cause) => {
                tracing::warn!("skipped a datagram: {cause}");
                self.unparsed += 1;
                self.record(now, EventKind::Garbled, &text);
                return Ok(());
            }
        };
        tracing::trace!("< {}", text.escape_debug());
        self.follow(&message);
        self.record(now, EventKind::Received, &text);
        self.agent.receive(now, &message);
        self.send(now).await
    }

    /// Notes what the session itself needs to know.
    fn follow(&mut self, message: &Message) {
        match *message {
            Message::Init { side, unum, mode } => {
                self.shirt.get_or_insert((side, unum));
                if mode == PlayMode::TimeOver {
                    self.ending = Some(Ending::TimeOver);
                }
            }
            Message::SenseBody(_) | Message::SeeGlobal(_) => self.think_waits = false,
            Message::Hear { heard: Heard::Referee(ref call), .. } => match *call {
                RefereeCall::Mode(PlayMode::TimeOver) => self.ending = Some(Ending::TimeOver),
                RefereeCall::RedCard(side, unum) if self.shirt == Some((side, unum)) => {
                    self.ending = Some(Ending::SentOff);
                }
                _ => {}
            },
            _ => {}
        }
    }

    async fn send(&mut self, now: Duration) -> io::Result<()> {
        self.commands.clear();
        self.agent.take_commands(&mut self.commands);
        if self.commands.is_empty() {
            return Ok(());
        }
        let text = Datagram(&self.commands).to_string();
        tracing::trace!("> {text}");
        let mut sent = Ok(());
        if self.shirt.is_some() {
            sent = self.link.send(&text).await;
        } else {
            // The server reads only the first command of a coach's datagram.
            for command in &self.commands {
                sent = sent.and(self.link.send(&command.to_string()).await);
            }
        }
        self.record(now, EventKind::Sent, &text);
        sent
    }

    /// In whole microseconds, as a recording holds it.
    fn now(&self) -> Duration {
        Duration::from_micros(self.start.elapsed().as_micros() as u64)
    }

    fn record(&mut self, at: Duration, kind: EventKind, text: &str) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(at, kind, text);
        }
    }
}
