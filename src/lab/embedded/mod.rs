//! Two teams on the embedded simulator, driven as synch mode would drive them, on a virtual clock.

mod seats;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use crate::files::create_directory;
use crate::player::recording::{AgentKind, RecordingHeader};
use crate::player::{Coach, Intervention, Player, Refusal};
use crate::protocol::{
    Command, Cycle, Datagram, Message, PROTOCOL_VERSION, PlayMode, RefereeCall, Side, TEAM_SIZE,
    TeamName,
};
use crate::server::{GameLog, frame_of};
use crate::sim::{Client, Field, Outbox, PlayerId, Rules, Simulator};
use crate::team::Team;
pub use seats::Clients;
use seats::Seated;

/// What the right team adds to its name if the left has the same, since players tell friend from
/// foe by name.
const SECOND_TEAM_SUFFIX: &str = "-2";

/// Who wears a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Empty,
    /// A player who sends no command.
    Standing,
    Playing,
}

/// One side of a game. Number 1 is the goalie.
#[derive(Clone, Copy)]
pub struct Lineup<'a> {
    pub team: &'a Team,
    pub seats: [Seat; TEAM_SIZE],
    pub coach: bool,
}

impl<'a> Lineup<'a> {
    /// Eleven players and the coach.
    pub fn full(team: &'a Team) -> Self {
        Self { team, seats: [Seat::Playing; TEAM_SIZE], coach: true }
    }
}

/// The files that a game leaves behind.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// The `.rcg` and the `.rcl`.
    pub logs: Option<[PathBuf; 2]>,
    /// The directory for a recording of each player and coach.
    pub recordings: Option<PathBuf>,
}

/// How a game stood when it was finished. Pairs hold the left team and then the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub teams: [TeamName; 2],
    /// With extra time, without the shoot-out.
    pub score: [u32; 2],
    /// The goals of the shoot-out, if there was one.
    pub penalties: Option<[u32; 2]>,
    pub cycles: Cycle,
}

/// Plays a whole match.
pub fn play_embedded(
    left: &Team,
    right: &Team,
    rules: &Rules,
    seed: u64,
    outputs: &Outputs,
) -> anyhow::Result<GameResult> {
    rules.check_ends()?;
    let mut game = Game::new([left, right].map(Lineup::full), rules, seed, outputs)?;
    while !game.is_over() {
        game.step();
    }
    game.finish()
}

/// A match that goes on a cycle at a time, and can be looked into between any two calls.
pub struct Game {
    simulator: Simulator,
    clients: Clients,
    /// The order in which commands arrive, which the network decides on a real server.
    arrivals: Vec<PlayerId>,
    shuffler: Pcg32,
}

impl Game {
    /// Seats both teams. The kick-off comes by itself, after the rules' wait.
    pub fn new(
        lineups: [Lineup; 2],
        rules: &Rules,
        seed: u64,
        outputs: &Outputs,
    ) -> anyhow::Result<Self> {
        let mut rules = rules.clone();
        (rules.server.synch_mode, rules.server.auto_mode) = (true, true);
        let simulator = Simulator::new(&rules, seed)?;
        let log = outputs.logs.as_ref().map(|[rcg, rcl]| GameLog::create(rcg, rcl, &simulator));
        outputs.recordings.as_deref().map(create_directory).transpose()?;
        let mut game = Self {
            simulator,
            clients: Clients::new(log.transpose()?),
            arrivals: PlayerId::all().collect(),
            shuffler: Pcg32::seed_from_u64(seed),
        };
        for (lineup, name) in lineups.into_iter().zip(distinct(lineups.map(|it| it.team.name))) {
            game.seat(lineup, name, seed, outputs)?;
        }
        Ok(game)
    }

    fn seat(
        &mut self,
        lineup: Lineup,
        name: TeamName,
        seed: u64,
        outputs: &Outputs,
    ) -> anyhow::Result<()> {
        let Lineup { team, seats, coach } = lineup;
        let recording = |kind, seed, label: &dyn std::fmt::Display| {
            let directory = outputs.recordings.as_deref()?;
            let header = RecordingHeader::new(kind, name, seed, team.files.clone());
            Some(crate::client::Recorder::create(directory, &format!("{name}-{label}"), &header))
        };
        for (place, seat) in seats.into_iter().enumerate() {
            let goalie = place == 0;
            let id = self.simulator.join(name, PROTOCOL_VERSION.into(), goalie)?;
            if seat == Seat::Playing {
                let seed = player_seed(seed, id);
                let kind = if goalie { AgentKind::Goalie } else { AgentKind::Player };
                let player = Player::new(team.playbook.clone(), name, goalie, seed);
                self.clients.players[id.index()] =
                    Some(Seated::new(player, recording(kind, seed, &id.unum())));
            }
            match seat {
                Seat::Empty => self.simulator.leave(Client::Player(id)),
                _ => self.simulator.welcome(Client::Player(id), &mut self.clients),
            }
            self.relay_player(id);
        }
        if coach {
            let side = self.simulator.join_coach(&name)?;
            let (coach, recorder) = (
                Coach::new(team.playbook.clone(), name),
                recording(AgentKind::Coach, seed, &"coach"),
            );
            self.clients.coaches[side.index()] = Some(Seated::new(coach, recorder));
            self.simulator.welcome(Client::Coach(side), &mut self.clients);
            self.relay_coach(side);
        }
        Ok(())
    }

    /// The truth.
    pub fn field(&self) -> &Field {
        self.simulator.field()
    }

    /// The agent that wears a number, with its belief and its last decision.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.clients.players[id.index()].as_ref().map(|seated| &seated.agent)
    }

    /// The commands that a player has decided on, between [`think`](Self::think) and
    /// [`advance`](Self::advance). They may be changed.
    pub fn commands_mut(&mut self, id: PlayerId) -> Option<&mut Vec<Command>> {
        self.clients.players[id.index()].as_mut().map(|seated| &mut seated.commands)
    }

    /// Gives a player an intervention for its next decision, and keeps it in its recording.
    pub fn intervene(&mut self, id: PlayerId, intervention: &Intervention) -> Result<(), Refusal> {
        let seated = self.clients.players[id.index()].as_mut();
        let nobody = || Refusal(format!("nobody plays with the number {}", id.unum()));
        seated.ok_or_else(nobody)?.intervene(self.clients.now, intervention)
    }

    /// Has a side's players and its coach go on with other files.
    pub fn reload(&mut self, side: Side, team: &Team) {
        let (reload, now) = (team.reload(), self.clients.now);
        let players = &mut self.clients.players[side.index() * TEAM_SIZE..][..TEAM_SIZE];
        let players = players.iter_mut().flatten().map(|it| it.intervene(now, &reload));
        let coach =
            self.clients.coaches[side.index()].iter_mut().map(|it| it.intervene(now, &reload));
        players.chain(coach).for_each(|taken| taken.expect("an agent refuses only orders"));
    }

    /// The referee's calls since this cycle opened.
    pub fn calls(&self) -> &[RefereeCall] {
        &self.clients.calls
    }

    /// For a trainer's changes: the simulator, and where its messages go.
    pub fn trainer(&mut self) -> (&mut Simulator, &mut Clients) {
        (&mut self.simulator, &mut self.clients)
    }

    /// Whether the final whistle has blown, or a log can no longer be written.
    pub fn is_over(&self) -> bool {
        self.field().mode == PlayMode::TimeOver
            || self.clients.log.as_ref().is_some_and(GameLog::has_failed)
    }

    /// One whole cycle.
    pub fn step(&mut self) {
        self.think();
        self.advance();
    }

    /// Opens a cycle, and lets everybody decide. The field is still the one that they saw.
    pub fn think(&mut self) {
        self.clients.calls.clear();
        self.simulator.open_cycle(&mut self.clients);
        let players = self.simulator.field().active().map(|player| Client::Player(player.id));
        for client in players.chain(self.simulator.watchers()) {
            self.clients.send(client, &Message::Think);
        }
    }

    /// Carries out the decisions, and steps.
    pub fn advance(&mut self) {
        self.arrivals.shuffle(&mut self.shuffler);
        for place in 0..self.arrivals.len() {
            self.relay_player(self.arrivals[place]);
        }
        Side::BOTH.into_iter().for_each(|side| self.relay_coach(side));
        self.clients.now +=
            Duration::from_millis(self.field().server.simulator_step.unsigned_abs().into());
        self.simulator.step(&mut self.clients);
        if let Some(log) = &mut self.clients.log {
            log.frame(&frame_of(self.simulator.field()));
        }
    }

    fn relay_player(&mut self, id: PlayerId) {
        let Some(seated) = &mut self.clients.players[id.index()] else { return };
        let mut commands = std::mem::take(&mut seated.commands);
        if let Some(log) = self.clients.log.as_mut().filter(|_| !commands.is_empty()) {
            log.datagram(self.simulator.field(), Client::Player(id), Datagram(&commands));
        }
        commands
            .drain(..)
            .for_each(|command| self.simulator.command(id, &command, &mut self.clients));
        // The buffer goes back, with whatever the player has said to the answers.
        if let Some(seated) = &mut self.clients.players[id.index()] {
            commands.append(&mut seated.commands);
            seated.commands = commands;
        }
    }

    fn relay_coach(&mut self, side: Side) {
        let Some(seated) = &mut self.clients.coaches[side.index()] else { return };
        for command in std::mem::take(&mut seated.commands) {
            if let Some(log) = &mut self.clients.log {
                log.datagram(self.simulator.field(), Client::Coach(side), &command);
            }
            self.simulator.coach_command(Some(side), &command, &mut self.clients);
        }
    }

    /// Completes the game's files, however far it has got.
    pub fn finish(self) -> anyhow::Result<GameResult> {
        self.clients.finish()?;
        let Field { squads, clock, .. } = self.simulator.field();
        let shot_out =
            squads.iter().any(|squad| squad.penalties_scored + squad.penalties_missed > 0);
        Ok(GameResult {
            teams: squads.map(|squad| squad.name.unwrap_or_default()),
            score: squads.map(|squad| squad.goals),
            penalties: shot_out.then(|| squads.map(|squad| squad.penalties_scored)),
            cycles: clock.cycle,
        })
    }
}

/// The seed of one player in a game.
pub fn player_seed(game: u64, id: PlayerId) -> u64 {
    game.wrapping_mul(PlayerId::COUNT as u64).wrapping_add(id.index() as u64)
}

/// The names under which two teams play each other.
pub fn distinct([left, mut right]: [TeamName; 2]) -> [TeamName; 2] {
    if left == right {
        while right.remaining_capacity() < SECOND_TEAM_SUFFIX.len() {
            right.pop();
        }
        right.push_str(SECOND_TEAM_SUFFIX);
        // A name of full length may have ended in the suffix already.
        if left == right {
            right.pop();
        }
    }
    [left, right]
}
