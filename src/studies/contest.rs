//! The kind of game that a study plays, and what it counts in one.

use reasm_arena::{Game, Seat};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};
use reasm_sim::{PlayerId, Rules, frame_of};
use serde::{Deserialize, Serialize};

use crate::analysis::stats::Observer;
use crate::team::Team;

/// The paper raises recovery for its small teams and does not say how far.
const PAPER_RECOVERY_FACTOR: f64 = 2.0;
/// The shirts of the paper's two players. Number 1 would be a goalie.
const PAPER_SHIRTS: [usize; 2] = [2, 3];

#[derive(Clone, Debug)]
pub struct Contest {
    pub rules: Rules,
    two_a_side: bool,
}

/// What one team did in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub goals: u32,
    pub shots: u32,
    /// Cycles of open play in which the team had touched the ball last.
    pub possession: u32,
    /// How often a player's first chosen module was another than in the cycle before.
    pub switches: u32,
}

impl Contest {
    /// Eleven a side, or the paper's two with no offside and faster recovery. A draw stands.
    pub fn new(two_a_side: bool) -> Self {
        let mut rules = Rules::league();
        let server = &mut rules.server;
        if two_a_side {
            server.use_offside = false;
            server.stamina_inc_max *= PAPER_RECOVERY_FACTOR;
            server.stamina_capacity = -1.0;
        }
        Self { rules, two_a_side }
    }

    /// The halves of the first team and of the second. They change ends with each seed.
    pub fn sides(seed: u64) -> [Side; 2] {
        if seed.is_multiple_of(2) { [Side::Right, Side::Left] } else { Side::BOTH }
    }

    /// Plays a game, and shows it to `watch` after each cycle, while the field still marks its kicks.
    pub fn watch(
        &self,
        teams: [&Team; 2],
        seed: u64,
        mut watch: impl FnMut(&Game),
    ) -> anyhow::Result<[u32; 2]> {
        self.rules.check_ends()?;
        let lineups = Self::sides(seed).map(|side| {
            let mut lineup = teams[side.index()].lineup();
            if self.two_a_side {
                (lineup.seats, lineup.coach) = ([Seat::Empty; TEAM_SIZE], false);
                PAPER_SHIRTS.iter().for_each(|shirt| lineup.seats[shirt - 1] = Seat::Playing);
            }
            lineup
        });
        let mut game = Game::new(lineups, &self.rules, seed)?;
        while !game.is_over() {
            game.step();
            watch(&game);
        }
        let score = game.result().score;
        Ok(Self::sides(seed).map(|side| score[side.index()]))
    }

    pub fn goals(&self, teams: [&Team; 2], seed: u64) -> anyhow::Result<[u32; 2]> {
        self.watch(teams, seed, |_| {})
    }

    pub fn tallies(&self, teams: [&Team; 2], seed: u64) -> anyhow::Result<[Tally; 2]> {
        let mut observer = Observer::new(&self.rules.server);
        let (mut by_side, mut running) = ([Tally::default(); 2], [None; PlayerId::COUNT]);
        let goals = self.watch(teams, seed, |game| {
            observer.watch(&frame_of(game.field()));
            if let Some(owner) = observer.owner().filter(|_| game.field().mode == PlayMode::PlayOn)
            {
                by_side[owner.index()].possession += 1;
            }
            for id in PlayerId::all() {
                let brain = game.player(id).and_then(|player| player.brain());
                if let Some(&module) = brain.and_then(|brain| brain.activation().chosen().first()) {
                    let before = running[id.index()].replace(module);
                    by_side[id.side().index()].switches +=
                        u32::from(before.is_some_and(|before| before != module));
                }
            }
        })?;
        for shot in observer.report().events.shots {
            by_side[shot.from.side.index()].shots += 1;
        }
        Ok([0, 1]
            .map(|team| Tally { goals: goals[team], ..by_side[Self::sides(seed)[team].index()] }))
    }
}
