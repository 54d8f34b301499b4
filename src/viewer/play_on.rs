//! What an edit leads to: a moment of a match is played on over many seeds, with it and without.

use std::path::Path;

use rayon::prelude::*;
use reasm_arena::scenario::{Scenario, cut};
use reasm_base::files::Source;
use reasm_rules::protocol::{Cycle, Side};
use serde::{Deserialize, Serialize};

use super::Minds;
use super::what_if::Edit;
use crate::analysis::Estimate;
use crate::team::Team;
use crate::team::shipped::DEFAULT;

const MOST_SEEDS: u64 = 1000;
const MOST_CYCLES: u32 = 1000;
/// The ball's way is drawn for so many seeds, with a place for every so many cycles.
const DRAWN_SEEDS: u64 = 40;
const DRAWN_PERIOD: u32 = 2;

#[derive(Deserialize)]
pub struct PlayOn {
    #[serde(flatten)]
    edit: Edit,
    cycle: Cycle,
    cycles: u32,
    seeds: u64,
}

#[derive(Serialize)]
pub struct Futures {
    /// False if the default team stands in for an opponent whose files are not known.
    knows_opponent: bool,
    /// As the team was, and as it is edited.
    outcomes: [Vec<Ending>; 2],
    /// What the edit gains, seed by seed.
    goals: Estimate,
    metres: Estimate,
}

#[derive(Serialize)]
struct Ending {
    /// 1 for a goal of the edited side, and -1 for one against it.
    goal: i8,
    /// How far toward the other side's goal the ball ended.
    ball_x: f64,
    /// In the log's frame.
    way: Vec<[f32; 2]>,
}

impl PlayOn {
    pub fn run(&self, minds: &Minds, log: &Path) -> anyhow::Result<Futures> {
        anyhow::ensure!(
            (2..=MOST_SEEDS).contains(&self.seeds),
            "play from 2 to {MOST_SEEDS} seeds"
        );
        anyhow::ensure!(
            (1..=MOST_CYCLES).contains(&self.cycles),
            "play from 1 to {MOST_CYCLES} cycles"
        );
        let scenario =
            Scenario::parse(&Source::new(log.display().to_string(), &cut(log, self.cycle)?))?;
        let side = self.edit.side();
        let team_on = |side| {
            minds.players().into_iter().find(|it| it.id.side() == side).map(|it| it.team.clone())
        };
        let (edited, known) = (self.edit.team(minds)?, team_on(side.other()));
        let opponent = known.clone().map_or_else(|| Team::shipped(DEFAULT), Ok)?;
        let play = |team: &Team| {
            let teams = if side == Side::Left { [team, &opponent] } else { [&opponent, team] };
            let endings =
                (1..=self.seeds).into_par_iter().map(|seed| self.ending(&scenario, teams, seed));
            endings.collect::<anyhow::Result<Vec<_>>>()
        };
        let outcomes = [play(self.edit.original(minds)?)?, play(&edited)?];
        let gains = |of: fn(&Ending) -> f64| {
            outcomes[0].iter().zip(&outcomes[1]).map(|(was, is)| of(is) - of(was)).collect()
        };
        let (goals, metres) = (gains(|it| it.goal.into()), gains(|it| it.ball_x));
        Ok(Futures { knows_opponent: known.is_some(), outcomes, goals, metres })
    }

    fn ending(&self, scenario: &Scenario, teams: [&Team; 2], seed: u64) -> anyhow::Result<Ending> {
        let (mut game, side) =
            (scenario.stage(teams.map(Team::lineup), seed, ())?, self.edit.side());
        let (start, mut ending) =
            (game.field().score(), Ending { goal: 0, ball_x: 0.0, way: Vec::new() });
        for cycle in 0..self.cycles {
            let ball = game.field().ball.position;
            ending.ball_x = ball.x * side.sign();
            if seed <= DRAWN_SEEDS && cycle % DRAWN_PERIOD == 0 {
                ending.way.push(ball.to_f32().to_array());
            }
            game.step();
            let scored =
                |side: Side| i8::from(game.field().score()[side.index()] > start[side.index()]);
            ending.goal = scored(side) - scored(side.other());
            if ending.goal != 0 || game.is_over() {
                break;
            }
        }
        Ok(ending)
    }
}
