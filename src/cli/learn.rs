//! `reasm learn`

use std::path::PathBuf;

use serde_json::json;

use super::study::{ContestArgs, Jobs, MAX_GAMES, TeamArgs, cells, columns, plot_beside, seeds};
use super::{Force, Output};
use crate::progress::Progress;
use crate::studies::learn;
use crate::studies::learn::{DEFAULT_HORIZON, EffectReport, Status};
use crate::studies::plot;
use crate::team::Team;

/// Estimate a network's expectations from what follows each behavior
///
/// The games are simulated, or those of --recordings. The new network is the old file with other
/// numbers; the report gives each stated expectation beside the observed one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reasm learn paper --two-a-side --out learnt.toml
  reasm learn --out learnt.toml --recordings record/*")]
pub struct Args {
    #[command(flatten)]
    team: TeamArgs,
    /// Learn from these players' recordings, and the network that they hold
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["team", "bare_team", "opponent", "games", "seed", "two_a_side", "conf", "set"])]
    recordings: Vec<PathBuf>,
    /// The team to play against [default: TEAM]
    #[arg(long, value_name = "TEAM")]
    opponent: Option<PathBuf>,
    /// Games to learn from
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// The first seed; the default keeps clear of those that `match` and `experiment` start with
    #[arg(long, default_value_t = 2_000_001)]
    seed: u64,
    /// How long after a behavior has ended an effect still counts
    #[arg(long, value_name = "CYCLES", default_value_t = DEFAULT_HORIZON, value_parser = clap::value_parser!(u32).range(1..=6000))]
    horizon: u32,
    /// The new network. A plot goes beside it
    #[arg(long, value_name = "FILE", default_value = "learnt.toml")]
    out: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    contest: ContestArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let path = self.out.display().to_string();
        let claim = self.force.once();
        let (picture, picture_claim) = (plot_beside(&self.out), self.force.claim("learn"));
        claim.check(&self.out).and_then(|()| picture_claim.check(&picture))?;
        let learnt = if self.recordings.is_empty() {
            let team = Team::load(self.team.path())?;
            let opponent = Team::load(self.opponent.as_deref().unwrap_or(self.team.path()))?;
            let (contest, seeds) = (self.contest.contest()?, seeds(self.seed, self.games));
            let progress = &Progress::new(0);
            self.jobs.run(|| {
                learn::from_games(&team, &opponent, &contest, &seeds, self.horizon, progress)
            })?
        } else {
            self.jobs.run(|| learn::from_recordings(&self.recordings, self.horizon))?
        };
        claim.write(&self.out, learnt.network.as_bytes())?;

        let pair = |it: &EffectReport| {
            Some((format!("{}: {}", it.module, it.effect), [it.stated, it.observed?]))
        };
        let pairs = Vec::from_iter(learnt.effects.iter().filter_map(pair));
        let drawn = plot::before_and_after("Expectations", ["stated", "observed"], &pairs)?;
        picture_claim.write(&picture, drawn.as_bytes())?;
        let rows = learnt.effects.iter().map(|effect| {
            let measure = format!("{}: {}", effect.module, effect.effect);
            json!({
                "measure": measure, "a": effect.stated, "b": effect.observed, "p": null,
                "module": effect.module, "effect": effect.effect, "runs": effect.runs, "status": effect.status,
            })
        });
        output.report(&json!({ "network": path, "rows": rows.collect::<Vec<_>>() }), || {
            let mut lines = vec![cells(["module", "effect", "", "runs", "stated", "observed"])];
            lines.extend(learnt.effects.iter().map(line));
            format!("{}\nwrote {path}", columns(&lines, 3))
        })
    }
}

fn line(report: &EffectReport) -> Vec<String> {
    let status = match report.status {
        Status::Learnt => "learnt",
        Status::PriorLearnt => "prior learnt",
        Status::TooFewRuns => "kept: too few runs",
        Status::NotObservable => "kept: has no definition",
    };
    let stated = format!("{:.3}", report.stated);
    let observed = report.observed.map_or("-".into(), |share| format!("{share:.3}"));
    cells([&report.module, &report.effect, status, &report.runs.to_string(), &stated, &observed])
}
