//! The clients of a game, as the place where the simulator's messages go.

use std::fmt::Display;
use std::time::Duration;

use reasm_player::recording::EventKind;
use reasm_player::{Agent, Coach, Intervention, Player, Refusal};
use reasm_rules::protocol::{Command, Datagram, Message, RefereeCall};
use reasm_sim::{Client, Clock, Outbox, PlayerId};

use super::Watcher;

/// What sits on a player's seat.
#[derive(Clone)]
pub(super) enum Occupant {
    Nobody,
    Agent(Box<Player>),
    /// The messages that the caller has not taken yet.
    Caller(Vec<Message>),
}

/// Everybody who listens to a game, with the commands that each has yet to get through.
#[derive(Clone)]
pub struct Clients<W> {
    pub(super) players: Vec<(Occupant, Vec<Command>)>,
    pub(super) coaches: [Option<(Coach, Vec<<Coach as Agent>::Command>)>; 2],
    pub(super) calls: Vec<RefereeCall>,
    pub(super) now: Duration,
    pub(super) watcher: W,
}

impl<W: Watcher> Clients<W> {
    pub(super) fn new(watcher: W) -> Self {
        let players = PlayerId::all().map(|_| (Occupant::Nobody, Vec::new())).collect();
        Self { players, coaches: [None, None], calls: Vec::new(), now: Duration::ZERO, watcher }
    }

    pub(super) fn intervene(&mut self, to: Client, what: &Intervention) -> Result<(), Refusal> {
        let taken = match to {
            Client::Player(id) => match &mut self.players[id.index()].0 {
                Occupant::Agent(player) => Some(player.intervene(what)),
                _ => None,
            },
            Client::Coach(side) => {
                self.coaches[side.index()].as_mut().map(|(coach, _)| coach.intervene(what))
            }
            Client::Trainer => None,
        };
        taken.unwrap_or_else(|| Err(Refusal("none of our players has that number".into())))?;
        let text = std::fmt::from_fn(|formatter| what.to_json().fmt(formatter));
        self.watcher.event(to, self.now, EventKind::Intervened, text);
        Ok(())
    }

    /// Gives an agent a message, if there is one, and takes the commands that it then has.
    pub(super) fn exchange(&mut self, with: Client, message: Option<&Message>) {
        let Self { now, watcher, .. } = self;
        match with {
            Client::Player(id) => match &mut self.players[id.index()] {
                (Occupant::Agent(player), commands) => {
                    exchange(&mut **player, commands, message, (with, *now), watcher);
                }
                (Occupant::Caller(inbox), _) => inbox.extend(message.cloned()),
                (Occupant::Nobody, _) => {}
            },
            Client::Coach(side) => {
                if let Some((coach, commands)) = &mut self.coaches[side.index()] {
                    exchange(coach, commands, message, (with, *now), watcher);
                }
            }
            Client::Trainer => {}
        }
    }
}

fn exchange<A: Agent>(
    agent: &mut A,
    commands: &mut Vec<A::Command>,
    message: Option<&Message>,
    (client, now): (Client, Duration),
    watcher: &mut impl Watcher,
) {
    if let Some(message) = message {
        watcher.event(client, now, EventKind::Received, message);
        agent.receive(now, message);
    }
    let earlier = commands.len();
    agent.take_commands(commands);
    if commands.len() > earlier {
        watcher.event(client, now, EventKind::Sent, Datagram(&commands[earlier..]));
    }
}

impl<W: Watcher> Outbox for Clients<W> {
    fn send(&mut self, to: Client, message: &Message) {
        self.exchange(to, Some(message));
    }

    fn note_call(&mut self, at: Clock, call: &RefereeCall) {
        self.calls.push(call.clone());
        self.watcher.call(at, call);
    }
}
