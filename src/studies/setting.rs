//! Where and with whom an experiment's games are played, and what is counted in them.

use reasm_base::files::FileError;

use super::contest::Tally;
use super::{Contest, Journal, Row};
use crate::team::{Team, shipped};

/// Where and with whom the games are played.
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
}

type Measure = (&'static str, fn(&Tally) -> u32);

const MEASURES: [Measure; 4] = [
    ("score", |tally| tally.goals),
    ("shots", |tally| tally.shots),
    ("possession", |tally| tally.possession),
    ("behavior switches", |tally| tally.switches),
];

/// Plays two teams against each other, and gives a row for each of the paper's measures.
pub(super) fn tally_rows(setting: &Setting, teams: [&Team; 2]) -> anyhow::Result<Vec<Row>> {
    let Setting { contest, seeds, journal, .. } = *setting;
    let games =
        journal.results(("tallies", contest, teams), seeds, |seed| contest.tallies(teams, seed))?;
    let row = |(measure, count): Measure| {
        Row::of(measure, games.iter().map(|game| game.each_ref().map(count)))
    };
    Ok(MEASURES.map(row).into())
}
