//! Where and with whom an experiment's games are played.

use reasm_base::files::FileError;

use super::tally::Measure;
use super::{Contest, Journal, Row, tally};
use crate::team::{Team, shipped};

pub struct Setting<'a> {
    pub contest: &'a Contest,
    /// In place of the paper's team.
    pub team: Option<&'a Team>,
    pub seeds: &'a [u64],
    pub journal: &'a Journal,
}

impl Setting<'_> {
    /// For an experiment that is not on the paper's team.
    pub fn team_or_default(&self) -> Result<Team, FileError> {
        self.team.map_or_else(|| Team::shipped(shipped::DEFAULT), |team| Ok(team.clone()))
    }

    /// Plays two teams against each other, and gives a row for each measure.
    pub fn compare(&self, teams: [&Team; 2], measures: &[Measure]) -> anyhow::Result<Vec<Row>> {
        let play = |seed| tally::play(self.contest, teams, seed);
        let games = self.journal.results(("tallies", self.contest, teams), self.seeds, play)?;
        let row = |(name, figure): &Measure| {
            Row::of(name, games.iter().map(|it| it.each_ref().map(figure)))
        };
        Ok(measures.iter().map(row).collect())
    }
}
