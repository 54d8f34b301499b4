//! What `experiment`, `tune` and `learn` share.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use reasm_base::files::Claim;

use super::rules::RuleArgs;
use crate::analysis::Estimate;
use crate::series::Runner;
use crate::studies::Contest;
use crate::team::shipped::DEFAULT;

pub const MAX_GAMES: i64 = 1_000_000;

/// The team that a study is about.
#[derive(clap::Args)]
pub struct TeamArgs {
    /// Short for --team
    #[arg(value_name = "TEAM", conflicts_with = "team")]
    bare_team: Option<PathBuf>,
    /// Your team [default: default]
    #[arg(long, value_name = "TEAM")]
    team: Option<PathBuf>,
}

impl TeamArgs {
    pub fn path(&self) -> &Path {
        self.team.as_deref().or(self.bare_team.as_deref()).unwrap_or(Path::new(DEFAULT))
    }
}

#[derive(clap::Args)]
pub struct Jobs {
    /// Games at a time [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

impl Jobs {
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce() -> anyhow::Result<T> + Send,
    ) -> anyhow::Result<T> {
        Runner::new(self.jobs)?.install(work)
    }
}

/// Where the plot of a result goes, beside the file that holds the result.
pub fn plot_beside(out: &Path) -> PathBuf {
    let plot = out.with_extension("svg");
    if plot == out { out.with_extension("plot.svg") } else { plot }
}

/// The kind of game that `tune` and `learn` play.
#[derive(clap::Args)]
pub struct ContestArgs {
    /// Play as the paper does: two against two, with no offside and faster recovery
    #[arg(long)]
    two_a_side: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl ContestArgs {
    pub fn contest(&self) -> anyhow::Result<Contest> {
        contest(self.two_a_side, &self.rules)
    }
}

pub fn contest(two_a_side: bool, rules: &RuleArgs) -> anyhow::Result<Contest> {
    let mut contest = Contest::new(two_a_side);
    contest.rules = rules.apply_to(contest.rules.clone())?;
    contest.rules.check_ends().map_err(|error| super::UsageError(error.to_string()))?;
    Ok(contest)
}

pub fn seeds(first: u64, games: u32) -> Vec<u64> {
    (0..games).map(|game| first.wrapping_add(game.into())).collect()
}

/// Lines up rows of cells: the first `names` columns to the left, the others to the right.
pub fn columns(rows: &[Vec<String>], names: usize) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let width = widths[column];
            if column < names { format!("{cell:width$}  ") } else { format!("{cell:>width$}  ") }
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn write_csv(claim: &Claim, path: &Path, rows: &[Vec<String>]) -> anyhow::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    claim.write(path, &writer.into_inner()?)
}

pub fn cells<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

/// A number for a CSV file; empty if there is none.
pub fn cell(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// The ends of the 95% interval, if there is one.
pub fn ends(estimate: &Estimate) -> [Option<f64>; 2] {
    estimate.ci95().map_or([None; 2], |ends| ends.map(Some))
}
