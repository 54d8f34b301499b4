//! The kind of game that a study plays.

use reasm_arena::{Game, Seat};
use reasm_rules::protocol::{Side, TEAM_SIZE};
use reasm_sim::{Rules, frame_of};

use crate::analysis::stats::Threat;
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

    /// The goals that each team's play deserved.
    pub fn threats(&self, teams: [&Team; 2], seed: u64) -> anyhow::Result<[f64; 2]> {
        let mut threat = Threat::default();
        self.watch(teams, seed, |game| threat.watch(&frame_of(game.field())))?;
        Ok(Self::sides(seed).map(|side| threat.0[side.index()]))
    }

    pub fn goals(&self, teams: [&Team; 2], seed: u64) -> anyhow::Result<[u32; 2]> {
        self.watch(teams, seed, |_| {})
    }
}
