//! Drives one agent over its link, from the server's welcome to the end of the match.

mod exchange;

use std::io;
use std::pin::pin;
use std::time::Duration;

use reasm_player::recording::EventKind;
use reasm_rules::protocol::{CoachCommand, Command, Message, PROTOCOL_VERSION, ServerParams};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::briefing::Briefing;
use super::gather::Gather;
use super::handshake::Applicant;
use super::inbox::Inbox;
use super::link::{Arrival, Link};
use super::nudge::Nudge;
use super::progress::Progress;
use super::report::{AgentReport, Ending, Percentiles};
use super::seat::{Member, Seat};
use super::{ClientError, options};
use crate::team::Team;

/// In a silence the server is asked this often whether it lives. In synch mode it may be waiting for
/// another client for any length of time, and still answers.
const QUESTION_PERIOD: Duration = Duration::from_secs(2);
/// A server that leaves so many questions in a row unanswered is gone.
const MOST_QUESTIONS: u32 = 5;
/// How often a player has its briefing repeated at most.
const MOST_BRIEFINGS: u32 = 4;
/// More than a match with extra time has.
const USUAL_DECISIONS: usize = 10_000;

pub struct Session<A: Member> {
    seat: Seat<A>,
    link: Link,
    applicant: Applicant,
    inbox: Inbox,
    briefing: Briefing,
    progress: Progress,
    briefings: u32,
    start: Instant,
    last_heard: Instant,
    last_asked: Instant,
    unanswered: u32,
    nudge: Nudge,
    /// Only the first agent of a process has one.
    gather: Option<Gather>,
    /// Kept from cycle to cycle, so that none allocates.
    due: Vec<Arrival>,
    commands: Vec<A::Command>,
    datagram: String,
    unparsed: u64,
    decide_us: Vec<f64>,
}

impl<A: Member> Session<A> {
    pub fn new(seat: Seat<A>, mut link: Link, applicant: Applicant, welcome: Message) -> Self {
        let start = Instant::now();
        link.backlog.push_front(welcome.into());
        Self {
            seat,
            link,
            applicant,
            inbox: Inbox::default(),
            briefing: Briefing::default(),
            progress: Progress::default(),
            briefings: 0,
            start,
            last_heard: start,
            last_asked: start,
            unanswered: 0,
            nudge: Nudge::new(start),
            gather: None,
            due: Vec::new(),
            commands: Vec::new(),
            datagram: String::new(),
            unparsed: 0,
            decide_us: Vec::with_capacity(USUAL_DECISIONS),
        }
    }

    /// Makes this the session that waits for each cycle's burst to end.
    pub fn lead(&mut self) {
        self.gather = Some(Gather::new(ServerParams::default().simulator_step));
    }

    /// Plays to the end, with the newest of `teams`. The second value tells of what went wrong.
    pub async fn run(
        mut self,
        teams: watch::Receiver<Team>,
        mut stop: watch::Receiver<Option<Ending>>,
    ) -> (AgentReport, Result<(), ClientError>) {
        let played = tokio::select! {
            biased;
            Ok(ending) = stop.wait_for(Option::is_some) => Ok(ending.unwrap_or(Ending::Stopped)),
            played = self.play(teams) => played,
        };
        // A server that is gone needs no goodbye.
        _ = self.link.send(&Command::Bye.to_string()).await;
        let (tally, restarts) = (self.seat.tally(), self.seat.restarts);
        let (recording, recorded) = self.seat.finish();
        let report = AgentReport {
            unum: self.progress.shirt.map(|(_, unum)| unum),
            tally,
            unparsed: self.unparsed,
            restarts,
            decide_us: Percentiles::of(self.decide_us),
            ended: *played.as_ref().unwrap_or(&Ending::ServerGone),
            recording: recording.map(|path| path.display().to_string()),
        };
        (report, played.map(drop).and(recorded.map_err(ClientError::from)))
    }

    async fn play(&mut self, mut teams: watch::Receiver<Team>) -> Result<Ending, ClientError> {
        if self.applicant.version < PROTOCOL_VERSION {
            self.seat.go_one_legged(self.now());
        }
        let mut outcome = match self.applicant.number {
            Some(_) => options::take_over(&mut self.link, &self.applicant).await,
            None => options::settle_in(&mut self.link, &self.applicant).await,
        };
        let mut alarm = pin!(sleep_until(self.start));
        loop {
            match outcome {
                Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                    // Its last words may still wait in the socket.
                    while let Ok(Some(arrival)) = self.link.try_receive() {
                        _ = self.deliver(self.now(), &arrival).await;
                    }
                    self.progress.ending.get_or_insert(Ending::ServerGone);
                }
                Err(error) => tracing::warn!("the network failed: {error}"),
                Ok(()) => {}
            }
            let is_gone = self.unanswered > MOST_QUESTIONS;
            if let Some(ending) = self.progress.ending.or(is_gone.then_some(Ending::ServerGone)) {
                return Ok(ending);
            }
            if let Some(unum) = self.progress.idle_player()
                && self.briefings < MOST_BRIEFINGS
                && self.briefing.has_gaps()
            {
                tracing::info!("some of the server's parameters were lost; reconnecting for them");
                self.briefings += 1;
                let welcome = self.applicant.come_back(&mut self.link, unum).await?;
                self.link.backlog.push_front(welcome.into());
                outcome = options::settle_in(&mut self.link, &self.applicant).await;
                self.last_heard = Instant::now();
                outcome = outcome.and(self.catch_up().await);
                continue;
            }
            let ask_at = self.last_heard.max(self.last_asked) + QUESTION_PERIOD;
            if ask_at <= Instant::now() {
                outcome = self.ask_for_a_sign_of_life().await;
                continue;
            }
            let wake = self.seat.agent.next_wake().map(|at| self.start + at);
            let next = [wake, self.may_nudge().then(|| self.nudge.alarm())]
                .into_iter()
                .flatten()
                .fold(ask_at, Instant::min);
            // An alarm that rings too early does no harm, and setting one is dear.
            if alarm.is_elapsed() || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
            outcome = tokio::select! {
                biased;
                ready = self.link.readable() => ready,
                Ok(()) = teams.changed() => {
                    self.seat.reload(self.now(), teams.borrow().clone());
                    Ok(())
                }
                () = &mut alarm => Ok(()),
            };
            if outcome.is_ok() {
                outcome = self.catch_up().await;
            }
        }
    }

    async fn ask_for_a_sign_of_life(&mut self) -> io::Result<()> {
        (self.last_asked, self.unanswered) = (Instant::now(), self.unanswered + 1);
        let question = match self.progress.shirt {
            Some(_) => Command::Score.to_string(),
            None => CoachCommand::TeamNames.to_string(),
        };
        self.link.send(&question).await
    }

    /// A `done` too many may cost a player a cycle, so it risks one only where cycles get lost anyway.
    fn may_nudge(&self) -> bool {
        let is_coach = self.progress.shirt.is_none();
        self.progress.is_synch && (is_coach || self.seat.tally().missed_cycles > 0)
    }

    /// Delivers everything that has arrived, and only then lets the agent decide.
    async fn catch_up(&mut self) -> io::Result<()> {
        let cycles = self.seat.agent.tally().cycles;
        self.drain().await?;
        if self.seat.agent.tally().cycles != cycles {
            self.wait_out_burst().await?;
        }
        let started = Instant::now();
        let now = self.since_start(started);
        let is_overdue = self.may_nudge() && self.nudge.is_due(started);
        let (survived, kind, text) = if self.progress.ending.is_some() {
            return Ok(());
        } else if std::mem::take(&mut self.progress.think_waits) || is_overdue {
            (self.seat.act(|it| it.receive(now, &Message::Think)), EventKind::Received, "(think)")
        } else if self.is_due(now) {
            (self.seat.act(|it| it.wake(now)), EventKind::Woken, "")
        } else {
            return Ok(());
        };
        self.decide_us.push(started.elapsed().as_secs_f64() * 1e6);
        self.seat.record(now, kind, text);
        if !survived && kind == EventKind::Received {
            self.link.backlog.push_front(Message::Think.into());
        }
        self.answer(now, survived).await
    }

    async fn wait_out_burst(&mut self) -> io::Result<()> {
        let Some(gather) = self.gather else { return Ok(()) };
        let mut paused = 0;
        for pause in gather.pauses(self.progress.is_synch) {
            if self.progress.think_waits || self.is_due(self.now()) {
                break;
            }
            std::thread::sleep(pause);
            paused += 1;
            self.link.look_again()?;
            self.drain().await?;
        }
        self.gather.iter_mut().for_each(|gather| gather.learn(paused));
        Ok(())
    }

    fn is_due(&self, now: Duration) -> bool {
        self.seat.agent.next_wake().is_some_and(|at| at <= now)
    }

    fn now(&self) -> Duration {
        self.since_start(Instant::now())
    }

    /// In whole microseconds, as a recording holds it.
    fn since_start(&self, moment: Instant) -> Duration {
        Duration::from_micros((moment - self.start).as_micros() as u64)
    }
}
