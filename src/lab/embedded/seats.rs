//! The agents of an embedded game, as the place where the simulator's messages go.

use std::time::Duration;

use crate::client::Recorder;
use crate::files::WriteError;
use crate::player::recording::EventKind;
use crate::player::{Agent, Coach, Intervention, Player, Refusal};
use crate::protocol::{Datagram, Message, RefereeCall};
use crate::server::GameLog;
use crate::sim::{Client, Clock, Outbox, PlayerId};

/// An agent with the commands that it has yet to get through.
pub(super) struct Seated<A: Agent> {
    pub agent: A,
    pub commands: Vec<A::Command>,
    recorder: Option<Recorder>,
}

impl<A: Agent> Seated<A> {
    /// Takes the agent's `init`, which the seating has answered already.
    pub fn new(agent: A, recorder: Option<Recorder>) -> Self {
        let mut seated = Self { agent, commands: Vec::new(), recorder };
        seated.collect(Duration::ZERO);
        seated
    }

    pub fn intervene(&mut self, now: Duration, intervention: &Intervention) -> Result<(), Refusal> {
        self.agent.intervene(intervention)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.record(now, EventKind::Intervened, &intervention.to_json());
        }
        Ok(())
    }

    fn receive(&mut self, now: Duration, message: &Message) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(now, EventKind::Received, &message.to_string());
        }
        self.agent.receive(now, message);
        self.collect(now);
    }

    fn collect(&mut self, now: Duration) {
        let earlier = self.commands.len();
        self.agent.take_commands(&mut self.commands);
        if let Some(recorder) = &mut self.recorder
            && self.commands.len() > earlier
        {
            recorder.record(now, EventKind::Sent, &Datagram(&self.commands[earlier..]).to_string());
        }
    }
}

/// Everybody who listens to an embedded game.
pub struct Clients {
    pub(super) players: Vec<Option<Seated<Player>>>,
    pub(super) coaches: [Option<Seated<Coach>>; 2],
    pub(super) log: Option<GameLog>,
    pub(super) calls: Vec<RefereeCall>,
    pub(super) now: Duration,
}

impl Clients {
    pub(super) fn new(log: Option<GameLog>) -> Self {
        let players = PlayerId::all().map(|_| None).collect();
        Self { players, coaches: [None, None], log, calls: Vec::new(), now: Duration::ZERO }
    }

    /// Closes every file, and reports the first that could not be written.
    pub(super) fn finish(self) -> Result<(), WriteError> {
        let players = self.players.into_iter().flatten().map(|seated| seated.recorder);
        let coaches = self.coaches.into_iter().flatten().map(|seated| seated.recorder);
        let logged = self.log.map_or(Ok(()), GameLog::finish);
        players
            .chain(coaches)
            .flatten()
            .fold(logged, |so_far, recorder| so_far.and(recorder.finish().map(drop)))
    }
}

impl Outbox for Clients {
    fn send(&mut self, to: Client, message: &Message) {
        match to {
            Client::Player(id) => {
                if let Some(player) = &mut self.players[id.index()] {
                    player.receive(self.now, message);
                }
            }
            Client::Coach(side) => {
                if let Some(coach) = &mut self.coaches[side.index()] {
                    coach.receive(self.now, message);
                }
            }
            Client::Trainer => {}
        }
    }

    fn note_call(&mut self, at: Clock, call: &RefereeCall) {
        self.calls.push(call.clone());
        if let Some(log) = &mut self.log {
            log.call(at, call);
        }
    }
}
