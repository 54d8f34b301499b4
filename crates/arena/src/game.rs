//! Two teams on the embedded simulator, driven as synch mode would drive them, on a virtual clock.

use reasm_player::policy::Skill;
use reasm_player::{Brain, Guidance};
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use reasm_player::recording::AgentKind;
use reasm_player::{Coach, Intervention, Player, Refusal};
use reasm_rules::protocol::{
    Command, Cycle, Datagram, Message, PROTOCOL_VERSION, PlayMode, RefereeCall, Side, TeamName,
};
use reasm_sim::{Client, Field, Outbox, PlayerId, Rules, Simulator};

use super::seats::{Clients, Occupant};
use super::{Lineup, Seat, Watcher, distinct, player_seed};

/// A match that goes on a cycle at a time, and can be looked into between any two calls.
///
/// The same lineups, rules, seed and commands give the same game, and a clone goes on exactly as
/// the original does.
#[derive(Clone)]
pub struct Game<W = ()> {
    lineups: [Lineup; 2],
    seed: u64,
    simulator: Simulator,
    clients: Clients<W>,
    /// The order in which commands arrive, which the network decides on a real server.
    arrivals: Vec<PlayerId>,
    shuffler: Pcg32,
}

/// How a game stands. Pairs hold the left team and then the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub teams: [TeamName; 2],
    /// With extra time, without the shoot-out.
    pub score: [u32; 2],
    /// The goals of the shoot-out, if there was one.
    pub penalties: Option<[u32; 2]>,
    pub cycles: Cycle,
}

impl Game {
    /// Seats both teams. The kick-off comes by itself, after the rules' wait.
    pub fn new(lineups: [Lineup; 2], rules: &Rules, seed: u64) -> anyhow::Result<Self> {
        Self::watched(lineups, rules, seed, ())
    }

    /// Starts the game again, with the same teams and rules.
    pub fn reset(&mut self, seed: u64) -> anyhow::Result<()> {
        *self = Self::new(self.lineups.clone(), self.simulator.rules(), seed)?;
        Ok(())
    }
}

impl<W: Watcher> Game<W> {
    /// The same as [`Game::new`], with a watcher from the first moment on.
    pub fn watched(
        lineups: [Lineup; 2],
        rules: &Rules,
        seed: u64,
        mut watcher: W,
    ) -> anyhow::Result<Self> {
        let mut rules = rules.clone();
        (rules.server.synch_mode, rules.server.auto_mode) = (true, true);
        let simulator = Simulator::new(&rules, seed)?;
        watcher.begin(&simulator)?;
        let mut game = Self {
            lineups: lineups.clone(),
            seed,
            simulator,
            clients: Clients::new(watcher),
            arrivals: PlayerId::all().collect(),
            shuffler: Pcg32::seed_from_u64(seed),
        };
        for (lineup, name) in lineups.iter().zip(distinct(lineups.each_ref().map(|it| it.name))) {
            game.seat(lineup, name)?;
        }
        Ok(game)
    }

    fn seat(&mut self, lineup: &Lineup, name: TeamName) -> anyhow::Result<()> {
        for (place, seat) in lineup.seats.into_iter().enumerate() {
            let goalie = place == 0;
            let id = self.simulator.join(name, PROTOCOL_VERSION.into(), goalie)?;
            let (client, seed) = (Client::Player(id), player_seed(self.seed, id));
            self.clients.players[id.index()].0 = match seat {
                Seat::Empty | Seat::Standing | Seat::Senseless => Occupant::Nobody,
                Seat::Caller => Occupant::Caller(Vec::new()),
                Seat::Playing | Seat::Guided => {
                    let kind = if goalie { AgentKind::Goalie } else { AgentKind::Player };
                    self.clients.watcher.seated(client, kind, name, seed);
                    Occupant::Agent(Player::new(lineup.playbook.clone(), name, goalie, seed).into())
                }
            };
            // This takes the agent's `init`, which the joining has answered already.
            self.clients.exchange(client, None);
            match seat {
                Seat::Empty => self.simulator.leave(client),
                Seat::Senseless => self.simulator.switch_senses_off(id),
                _ => self.simulator.welcome(client, &mut self.clients),
            }
            self.relay_player(id);
        }
        if lineup.coach {
            let side = self.simulator.join_coach(&name)?;
            let (client, coach) = (Client::Coach(side), Coach::new(lineup.playbook.clone(), name));
            self.clients.watcher.seated(client, AgentKind::Coach, name, self.seed);
            self.clients.coaches[side.index()] = Some((coach, Vec::new()));
            self.clients.exchange(client, None);
            self.simulator.welcome(client, &mut self.clients);
            self.relay_coach(side);
        }
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The truth.
    pub fn field(&self) -> &Field {
        self.simulator.field()
    }

    /// Our agent on a seat, with its belief and its last decision.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        match &self.clients.players[id.index()].0 {
            Occupant::Agent(player) => Some(player),
            _ => None,
        }
    }

    /// What the server has told a [`Seat::Caller`] since this was last asked.
    pub fn take_messages(&mut self, id: PlayerId) -> Vec<Message> {
        match &mut self.clients.players[id.index()].0 {
            Occupant::Caller(inbox) => std::mem::take(inbox),
            _ => Vec::new(),
        }
    }

    /// The commands that a seat will send, between [`think`](Self::think) and
    /// [`advance`](Self::advance). A caller puts its own here, and may change an agent's.
    pub fn commands_mut(&mut self, id: PlayerId) -> Option<&mut Vec<Command>> {
        let (occupant, commands) = &mut self.clients.players[id.index()];
        (!matches!(occupant, Occupant::Nobody)).then_some(commands)
    }

    /// Has a [`Seat::Guided`] player decide, between [`think`](Self::think) and [`advance`](Self::advance).
    pub fn guide(&mut self, id: PlayerId, guidance: Guidance) {
        if let (Occupant::Agent(player), commands) = &mut self.clients.players[id.index()]
            && let Some(brain) = player.brain_mut().filter(|_| self.simulator.field()[id].on_pitch)
        {
            brain.follow(guidance, commands);
        }
    }

    /// Has a player's belief keep each step's messages too.
    pub fn keep_senses(&mut self, id: PlayerId) {
        if let Occupant::Agent(player) = &mut self.clients.players[id.index()].0 {
            player.brain_mut().into_iter().for_each(Brain::keep_senses);
        }
    }

    /// Lets `give` add to a seat's commands, with the field in view.
    pub fn command(&mut self, id: PlayerId, give: impl FnOnce(&Field, &mut Vec<Command>)) {
        give(self.simulator.field(), &mut self.clients.players[id.index()].1);
    }

    /// Plays some cycles in which everybody looks round, and no body moves.
    pub fn look_round(&mut self, cycles: u32) {
        for _ in 0..cycles {
            self.think();
            for id in PlayerId::all() {
                if seat_of(&self.lineups, id) == Seat::Guided {
                    self.guide(id, Guidance::Skill(Skill::Stand));
                }
                self.command(id, |_, commands| {
                    commands.retain(|it| !matches!(it, Command::Body(_)))
                });
            }
            self.advance();
        }
    }

    /// Gives a player an intervention for its next decision.
    pub fn intervene(&mut self, id: PlayerId, intervention: &Intervention) -> Result<(), Refusal> {
        self.clients.intervene(Client::Player(id), intervention)
    }

    /// Gives an intervention to each of a side's agents that takes it, the coach included.
    pub fn intervene_all(&mut self, side: Side, intervention: &Intervention) {
        let players = PlayerId::all().filter(|id| id.side() == side).map(Client::Player);
        for client in players.chain([Client::Coach(side)]) {
            _ = self.clients.intervene(client, intervention);
        }
    }

    /// The referee's calls since this cycle opened.
    pub fn calls(&self) -> &[RefereeCall] {
        &self.clients.calls
    }

    /// For a trainer's changes: the simulator, and where its messages go.
    pub fn trainer(&mut self) -> (&mut Simulator, &mut Clients<W>) {
        (&mut self.simulator, &mut self.clients)
    }

    /// Whether the final whistle has blown, or the watcher has failed.
    pub fn is_over(&self) -> bool {
        self.field().mode == PlayMode::TimeOver || self.clients.watcher.has_failed()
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
        let players = self.simulator.field().active().map(|player| player.id);
        let thinkers = players
            .filter(|&id| matches!(seat_of(&self.lineups, id), Seat::Playing | Seat::Caller));
        for client in thinkers.map(Client::Player).chain(self.simulator.watchers()) {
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
        self.clients.watcher.stepped(self.simulator.field());
    }

    fn relay_player(&mut self, id: PlayerId) {
        let Self { simulator, clients, .. } = self;
        let mut commands = std::mem::take(&mut clients.players[id.index()].1);
        if !commands.is_empty() {
            clients.watcher.datagram(simulator.field(), Client::Player(id), Datagram(&commands));
        }
        commands.drain(..).for_each(|command| simulator.command(id, &command, clients));
        // The buffer goes back, with whatever the player has said to the answers.
        commands.append(&mut clients.players[id.index()].1);
        clients.players[id.index()].1 = commands;
    }

    fn relay_coach(&mut self, side: Side) {
        let Self { simulator, clients, .. } = self;
        let Some((_, commands)) = &mut clients.coaches[side.index()] else { return };
        for command in std::mem::take(commands) {
            clients.watcher.datagram(simulator.field(), Client::Coach(side), &command);
            simulator.coach_command(Some(side), &command, clients);
        }
    }

    pub fn result(&self) -> GameResult {
        let Field { squads, clock, .. } = self.field();
        let shot_out =
            squads.iter().any(|squad| squad.penalties_scored + squad.penalties_missed > 0);
        GameResult {
            teams: squads.map(|squad| squad.name.unwrap_or_default()),
            score: squads.map(|squad| squad.goals),
            penalties: shot_out.then(|| squads.map(|squad| squad.penalties_scored)),
            cycles: clock.cycle,
        }
    }

    /// Ends the game, however far it has got.
    pub fn into_watcher(self) -> W {
        self.clients.watcher
    }
}

fn seat_of(lineups: &[Lineup; 2], id: PlayerId) -> Seat {
    lineups[id.side().index()].seats[usize::from(id.unum()) - 1]
}
