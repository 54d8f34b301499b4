//! An agent with its recording. If it panics, a fresh one takes its place.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use reasm_base::files::{FileError, WriteError};
use reasm_player::recording::{AgentKind, EventKind, RecordingHeader};
use reasm_player::{Agent, Coach, Player, Tally};
use reasm_rules::protocol::Datagram;

use crate::records::Recorder;
use crate::team::{Kind, Team};

/// An agent that a live team can field.
pub trait Member: Agent + 'static {
    fn start(part: &Part) -> Self;
}

impl Member for Player {
    fn start(Part { team, kind, seed, .. }: &Part) -> Self {
        Self::new(Arc::clone(&team.playbook), team.name, *kind == AgentKind::Goalie, *seed)
    }
}

impl Member for Coach {
    fn start(Part { team, .. }: &Part) -> Self {
        Self::new(Arc::clone(&team.playbook), team.name)
    }
}

/// All that it takes to start an agent.
#[derive(Clone)]
pub struct Part {
    pub team: Team,
    pub kind: AgentKind,
    pub seed: u64,
    /// The directory for recordings, and the stem of their names.
    pub record: Option<PathBuf>,
    pub label: String,
}

pub struct Seat<A: Member> {
    pub agent: A,
    part: Part,
    /// Whether the server is older than two-legged dashes.
    is_one_legged: bool,
    pub restarts: u32,
    recorder: Option<Recorder>,
    /// What the agents before this one counted, and whether their recordings were written.
    earlier: (Tally, Result<(), WriteError>),
}

impl<A: Member> Seat<A> {
    /// The recording opens with the agent's own `init`, whatever the handshake took.
    pub fn new(part: Part) -> Self {
        let Part { team, kind, seed, record, label } = &part;
        let recorder = record.as_ref().map(|directory| {
            let header = RecordingHeader::new(*kind, team.name, *seed, team.files.clone());
            Recorder::create(directory, label, &header)
        });
        let earlier = (Tally::default(), Ok(()));
        let agent = A::start(&part);
        let mut seat = Self { agent, part, is_one_legged: false, restarts: 0, recorder, earlier };
        let mut init = Vec::new();
        seat.agent.take_commands(&mut init);
        seat.record(Duration::ZERO, EventKind::Sent, &Datagram(&init).to_string());
        seat
    }

    /// Lets the agent act. False if it panicked, and is no longer to be trusted.
    pub fn act(&mut self, action: impl FnOnce(&mut A)) -> bool {
        catch_unwind(AssertUnwindSafe(|| {
            action(&mut self.agent);
            #[cfg(test)]
            TRAP.get()(self.agent.tally());
        }))
        .is_ok()
    }

    pub fn record(&mut self, at: Duration, kind: EventKind, text: &str) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(at, kind, text);
        }
    }

    /// The agent goes on with this team's files.
    pub fn reload(&mut self, at: Duration, team: Team) {
        let fitted = if self.is_one_legged { one_legged(&team) } else { Ok(team) };
        let team = match fitted {
            Ok(team) => Team { name: self.part.team.name, ..team },
            Err(error) => return tracing::error!("cannot fit the team to the server: {error}"),
        };
        let reload = team.reload();
        match self.agent.intervene(&reload) {
            Ok(()) => {
                self.record(at, EventKind::Intervened, &reload.to_json());
                self.part.team = team;
            }
            Err(refusal) => tracing::error!("the agent keeps its old files: {refusal}"),
        }
    }

    /// Fits the team to a server before version 19, which refuses a dash on two legs.
    pub fn go_one_legged(&mut self, at: Duration) {
        if !std::mem::replace(&mut self.is_one_legged, true) {
            self.reload(at, self.part.team.clone());
        }
    }

    /// Seats a fresh agent. The old one's recording is left as cut off at the event that felled it.
    pub fn restart(&mut self) {
        let fallen = std::mem::replace(self, Self::new(self.part.clone()));
        (self.restarts, self.is_one_legged) = (fallen.restarts + 1, fallen.is_one_legged);
        let tally = fallen.tally();
        let recorded = fallen.recorder.map(Recorder::break_off).transpose();
        self.earlier = (tally, fallen.earlier.1.and(recorded.map(drop)));
    }

    pub fn tally(&self) -> Tally {
        self.earlier.0 + self.agent.tally()
    }

    /// The path of the last recording, and whether all were written.
    pub fn finish(self) -> (Option<PathBuf>, Result<(), WriteError>) {
        match self.recorder.map(Recorder::finish).transpose() {
            Ok(path) => (path, self.earlier.1),
            Err(error) => (None, Err(error)),
        }
    }
}

fn one_legged(team: &Team) -> Result<Team, FileError> {
    team.with_value(Kind::Team, &["tuning", "run", "two_legged"], 0)
}

#[cfg(test)]
thread_local! {
    /// Runs after each act of an agent, so that a test can make it panic.
    pub static TRAP: std::cell::Cell<fn(Tally)> = const { std::cell::Cell::new(|_| {}) };
}
