//! The games of a series on the embedded simulator.

use std::path::Path;

use super::{Cancel, Fixture, Game, LogFiles, Played};
use crate::lab::embedded::{self, GameResult, Lineup, Outputs};
use crate::sim::Rules;
use crate::team::Team;

/// What the games have in common. The first team always plays on the left, so that a game depends
/// on its seed and not on its number.
pub struct Embedded<'a> {
    pub lineups: [Lineup<'a>; 2],
    pub rules: &'a Rules,
    pub logs: Option<LogFiles>,
    /// Where each game gets a directory of recordings.
    pub recordings: Option<&'a Path>,
}

impl<'a> Embedded<'a> {
    /// Full teams, and no files.
    pub fn new(teams: [&'a Team; 2], rules: &'a Rules) -> Self {
        Self { lineups: teams.map(Lineup::full), rules, logs: None, recordings: None }
    }

    /// Plays one game, for [`super::Series::play`].
    pub fn play(&self, fixture: Fixture, cancel: &Cancel) -> anyhow::Result<Played> {
        self.rules.check_ends()?;
        let outputs = Outputs {
            logs: self
                .logs
                .as_ref()
                .map(|logs| ["rcg", "rcl"].map(|kind| logs.path(fixture, kind))),
            recordings: self.recordings.map(|it| it.join(format!("{}.record", fixture.stem()))),
        };
        let mut game = embedded::Game::new(self.lineups, self.rules, fixture.seed, &outputs)?;
        while !game.is_over() {
            cancel.check()?;
            game.step();
        }
        let GameResult { teams, score, penalties, cycles } = game.finish()?;
        let teams = teams.map(|name| name.to_string());
        Ok(Ok(Game { fixture, teams, score, cycles, penalties, swapped: false, faults: None }))
    }
}
