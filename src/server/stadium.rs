//! The server without its sockets and its clock: datagrams and ticks go in, datagrams come out.

use std::ops::RangeInclusive;

use reasm_arena::scenario::Trial;
use reasm_rules::protocol::{
    CoachCommand, Command, CommandError, Cycle, Message, PROTOCOL_VERSION, Packer, PlayMode,
    STRONGEST_COMPRESSION, Side, parse_commands, unpacked,
};
use reasm_sim::{Client, Outbox, PlayerId, Refusal, Simulator, frame_of};

use super::Director;
use super::post::{Peer, Port, Post};
use crate::records::GameLog;

/// The protocols of players, coaches and the trainer. A version counts by its whole part.
pub const CLIENT_VERSIONS: RangeInclusive<u32> = 15..=PROTOCOL_VERSION;
/// In synch mode, a client that is overdue in so many cycles in a row is taken for dead.
const MOST_OVERDUE_CYCLES: u32 = 20;
const ILLEGAL_FORM: Refusal = Refusal::Error(CommandError::IllegalForm.name());

pub struct Stadium {
    pub(super) simulator: Simulator,
    pub(super) post: Post,
    /// The protocol with which each player first joined, which a `reconnect` does not repeat.
    versions: [u32; PlayerId::COUNT],
    commands: Vec<Command>,
    director: Option<Director>,
}

impl Stadium {
    pub fn new(simulator: Simulator, log: Option<GameLog>) -> Self {
        Self {
            simulator,
            post: Post { log, ..Post::default() },
            versions: [PROTOCOL_VERSION; PlayerId::COUNT],
            commands: Vec::new(),
            director: None,
        }
    }

    /// Plays a trial in place of a match, if there is a director.
    pub fn directed_by(self, director: Option<Director>) -> Self {
        Self { director, ..self }
    }

    /// The simulator and the log as play has left them, and the trial if it has ended.
    pub fn close(self) -> (Simulator, Option<GameLog>, Option<Trial>) {
        (self.simulator, self.post.log, self.director.and_then(|director| director.trial))
    }

    pub fn receive(&mut self, from: Peer, datagram: &[u8]) {
        let datagram = unpacked(datagram);
        let text = String::from_utf8_lossy(&datagram);
        let text = text.split('\0').next().unwrap_or_default().trim_ascii();
        let client = self.post.client_at(from);
        let is_monitor = self.post.has_monitor_at(from);
        if let Some(client) = client {
            self.log_datagram(client, text);
        }
        if (client.is_some() || is_monitor) && !datagram.ends_with(b"\0") {
            self.answer(from, Refusal::Warning("message_not_null_terminated").into());
        }
        let outcome = match (from.port, client) {
            (_, Some(Client::Player(id))) => self.player_datagram(from, id, text),
            (Port::Players, _) if is_monitor || text.starts_with("(disp") => {
                self.monitor_datagram(from, text)
            }
            (Port::Players, _) => self.new_player(from, text),
            (_, Some(client)) => self.staff_datagram(from, client, text),
            (_, None) => self.new_staff(from, text),
        };
        if let Err(refusal) = outcome {
            tracing::debug!("{refusal}: {} from {}", text.escape_debug(), from.address);
            self.answer(from, refusal.into());
        } else if let (None, Some(client)) = (client, self.post.client_at(from)) {
            tracing::info!("{} joined from {}", self.name_of(client), from.address);
            self.log_datagram(client, text);
        }
    }

    fn new_player(&mut self, from: Peer, text: &str) -> Result<(), Refusal> {
        self.commands.clear();
        let parsed = parse_commands(text, &mut self.commands);
        match self.commands[..] {
            [Command::Init { team, version, goalie }] if parsed.is_ok() => {
                let is_legal = |c: char| c.is_ascii_alphanumeric() || "-_+.".contains(c);
                if team.is_empty() || !team.chars().all(is_legal) {
                    return Err(Refusal::Error("illegal_teamname"));
                }
                let whole = spoken_version(version, CLIENT_VERSIONS)?;
                let id = self.simulator.join(team, version, goalie)?;
                self.versions[id.index()] = whole;
                self.post.admit(Client::Player(id), from, whole);
                self.simulator.welcome(Client::Player(id), &mut self.post);
            }
            [Command::Reconnect { team, unum }] => {
                let id = self.simulator.rejoin(&team, unum)?;
                self.post.admit(Client::Player(id), from, self.versions[id.index()]);
                self.simulator.welcome_back(id, &mut self.post);
            }
            _ if text.starts_with("(init ") => {
                return Err(Refusal::Error("illegal_teamname_or_too_long_teamname"));
            }
            _ => return Err(CommandError::Unknown.into()),
        }
        Ok(())
    }

    fn player_datagram(&mut self, from: Peer, id: PlayerId, text: &str) -> Result<(), Refusal> {
        let (client, mut commands) = (Client::Player(id), std::mem::take(&mut self.commands));
        commands.clear();
        let mut outcome = parse_commands(text, &mut commands).map_err(|_| ILLEGAL_FORM);
        for command in &commands {
            match command {
                // The first answer may have been lost.
                Command::Init { .. } => self.simulator.welcome(client, &mut self.post),
                Command::Reconnect { .. } => self.simulator.welcome_back(id, &mut self.post),
                Command::Compression(level) => {
                    outcome = outcome.and(self.compress(from, (*level).into()))
                }
                Command::Done => self.done(client),
                Command::Bye => self.see_off(client),
                _ if self.director.as_ref().is_some_and(|it| !it.allows(id, command)) => {}
                _ => self.simulator.command(id, command, &mut self.post),
            }
        }
        self.commands = commands;
        outcome
    }

    fn new_staff(&mut self, from: Peer, text: &str) -> Result<(), Refusal> {
        let Ok(CoachCommand::Init { team, version }) = text.parse() else {
            return Err(ILLEGAL_FORM);
        };
        let version = spoken_version(version, CLIENT_VERSIONS)?;
        let client = match from.port {
            Port::Trainer => self.simulator.join_trainer().map(|()| Client::Trainer)?,
            _ => Client::Coach(self.simulator.join_coach(&team.ok_or(ILLEGAL_FORM)?)?),
        };
        self.post.admit(client, from, version);
        self.simulator.welcome(client, &mut self.post);
        Ok(())
    }

    fn staff_datagram(&mut self, from: Peer, client: Client, text: &str) -> Result<(), Refusal> {
        let side = if let Client::Coach(side) = client { Some(side) } else { None };
        let read = if side.is_some() { CoachCommand::of_coach } else { CoachCommand::of_trainer };
        match read(text)? {
            CoachCommand::Init { .. } => self.simulator.welcome(client, &mut self.post),
            CoachCommand::Compression(level) => return self.compress(from, level),
            CoachCommand::Done => self.done(client),
            CoachCommand::Bye => self.see_off(client),
            command => self.simulator.coach_command(side, &command, &mut self.post),
        }
        Ok(())
    }

    /// The answer is the last datagram to go as before.
    pub(super) fn compress(&mut self, peer: Peer, level: i32) -> Result<(), Refusal> {
        if level > STRONGEST_COMPRESSION.into() {
            return Err(ILLEGAL_FORM);
        }
        self.answer(peer, Message::Ok(format!("compression {level}")));
        if let Some(packer) = self.post.packer_at(peer) {
            *packer = u8::try_from(level).ok().map(Packer::new);
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, to: Peer, answer: Message) {
        self.post.answer(to, self.simulator.field().clock.cycle, answer);
    }

    fn log_datagram(&mut self, from: Client, text: &str) {
        if let Some(log) = &mut self.post.log {
            log.datagram(self.simulator.field(), from, text);
        }
    }

    fn done(&mut self, client: Client) {
        if let Some(guest) = self.post.guest(client) {
            (guest.thinking, guest.overdue_cycles) = (false, 0);
        }
    }

    fn see_off(&mut self, client: Client) {
        tracing::debug!("{} left", self.name_of(client));
        self.simulator.leave(client);
        self.post.dismiss(client);
    }

    fn name_of(&self, client: Client) -> String {
        let team =
            |side: Side| self.simulator.field().squads[side.index()].name.unwrap_or_default();
        match client {
            Client::Player(id) => format!("{} {}", team(id.side()), id.unum()),
            Client::Coach(side) => format!("the coach of {}", team(side)),
            Client::Trainer => "the trainer".to_owned(),
        }
    }

    pub fn open_cycle(&mut self) {
        self.simulator.open_cycle(&mut self.post);
    }

    pub fn tick_view_timer(&mut self) {
        self.simulator.tick_view_timer(&mut self.post);
    }

    /// Asks every player on the pitch, and the staff that watches, for a `done`.
    pub fn send_think(&mut self) {
        let players = self.simulator.field().active().map(|player| Client::Player(player.id));
        for client in players.chain(self.simulator.watchers()) {
            if let Some(guest) = self.post.guest(client) {
                guest.thinking = true;
                self.post.send(client, &Message::Think);
            }
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.post.guests.iter().any(|guest| guest.thinking)
    }

    /// Ends the cycle, whoever is still thinking.
    pub fn step(&mut self) {
        let mut dead = Vec::new();
        for guest in self.post.guests.iter_mut().filter(|guest| guest.thinking) {
            (guest.thinking, guest.overdue_cycles) = (false, guest.overdue_cycles + 1);
            dead.extend((guest.overdue_cycles >= MOST_OVERDUE_CYCLES).then_some(guest.client));
        }
        for client in dead {
            let name = self.name_of(client);
            tracing::warn!("{name} is dropped: no `done` in {MOST_OVERDUE_CYCLES} cycles");
            self.see_off(client);
        }
        self.simulator.step(&mut self.post);
        if let Some(log) = &mut self.post.log {
            log.frame(&frame_of(self.simulator.field()));
        }
        self.show();
        if let Some(director) = &mut self.director {
            director.direct(&mut self.simulator, &mut self.post);
        }
        self.post.calls.clear();
    }

    pub fn has_guests(&self) -> bool {
        !self.post.guests.is_empty()
    }

    /// Whether anybody is left who could make something happen.
    pub fn has_actors(&self) -> bool {
        let trained = self.post.guests.iter().any(|guest| guest.client == Client::Trainer);
        trained || self.simulator.field().active().next().is_some()
    }

    pub fn clock(&self) -> (Cycle, PlayMode) {
        (self.simulator.field().clock.cycle, self.simulator.field().mode)
    }
}

pub(super) fn spoken_version(version: f64, spoken: RangeInclusive<u32>) -> Result<u32, Refusal> {
    let whole = version as u32;
    spoken.contains(&whole).then_some(whole).ok_or_else(|| {
        let (oldest, newest) = spoken.into_inner();
        tracing::warn!("refused a client of protocol {version}: {oldest} to {newest} are spoken");
        Refusal::Error("illegal_client_version")
    })
}
