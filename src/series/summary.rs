//! What a series adds up to.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Failure, Finished, Played, Sprt, SprtState, Verdict};
use crate::analysis::Estimate;

/// The games of a series in their order, and the totals from its first team's point of view.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub games: Vec<Finished>,
    /// These count in none of the figures.
    pub failures: Vec<Failure>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub goals: [u32; 2],
    pub goal_difference: Estimate,
    pub threat_difference: Estimate,
    pub sprt: Option<SprtState>,
}

impl Summary {
    pub(super) fn new(sprt: Option<Sprt>) -> Self {
        Self { sprt: sprt.map(|test| test.judge(&Estimate::default())), ..Self::default() }
    }

    pub(super) fn add(&mut self, played: Played) {
        let game = match played {
            Ok(game) => game,
            Err(failure) => return self.failures.push(failure),
        };
        match game.result() {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
        self.goals = [0, 1].map(|team| self.goals[team].saturating_add(game.score[team]));
        self.goal_difference.add(game.goal_difference());
        game.threat
            .into_iter()
            .for_each(|[ours, theirs]| self.threat_difference.add(ours - theirs));
        let differences = [&self.goal_difference, &self.threat_difference];
        self.sprt =
            self.sprt.map(|SprtState { test, .. }| test.judge(differences[test.measure as usize]));
        self.games.push(game);
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|state| state.verdict != Verdict::Undecided)
    }

    /// How many games have failed since the last one that finished.
    pub(super) fn failures_in_a_row(&self) -> usize {
        let last_finished = self.games.last().map_or(0, |game| game.fixture.number);
        self.failures
            .iter()
            .rev()
            .take_while(|failure| failure.fixture.number > last_finished)
            .count()
    }
}
