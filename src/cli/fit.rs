//! `reasm fit`

use std::path::PathBuf;

use reasm_base::files::contents_of;
use serde_json::json;

use super::listing::{game_logs, recordings_of};
use super::rules::RuleArgs;
use super::study::{Jobs, MAX_GAMES, TeamArgs, cells, columns, contest, plot_beside, seeds};
use super::{Force, Output};
use crate::progress::Progress;
use crate::studies::fit::{Evidence, Quality};
use crate::studies::plot;
use crate::team::{Kind, Team};

/// Fit the models of a team's chances and values to matches
///
/// In each round the team plays itself with the models so far, and its models of kicks are fitted to
/// the games of all rounds. Every tenth game is kept out, and the report gives the errors on those.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm fit my/teams/default.toml --out my/models/mine.toml")]
pub struct Args {
    #[command(flatten)]
    team: TeamArgs,
    /// Also fit to these game logs, or directories of them, from `match --record`
    #[arg(long, value_name = "LOG", num_args = 1..)]
    matches: Vec<PathBuf>,
    /// Games in each round
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// Rounds of playing and fitting
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The first seed; the default keeps clear of those that other commands start with
    #[arg(long, default_value_t = 3_000_001)]
    seed: u64,
    /// The models file; it is written after each round, and a plot beside it at the end
    #[arg(long, value_name = "FILE", default_value = "models.toml")]
    out: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let path = self.out.display().to_string();
        let (mut team, rules) = (Team::load(self.team.path())?, contest(false, &self.rules)?.rules);
        let logs = game_logs(&self.matches)?;
        let matches: Vec<_> = logs.iter().map(|log| contents_of(log).ok()).collect();
        let settings = (&team.files, &rules, matches, self.games, self.rounds, self.seed);
        let claim = self.force.claim_with("fit", settings)?;
        let picture = plot_beside(&self.out);
        [&self.out, &picture].into_iter().try_for_each(|path| claim.check(path))?;
        let (mut evidence, mut qualities) = (Evidence::default(), Vec::new());
        let start = team.playbook.models.clone();
        for log in logs {
            evidence.read(&log, &recordings_of(&log)?)?;
        }
        let progress = Progress::new(u64::from(self.games) * u64::from(self.rounds));
        for round in 0..self.rounds {
            let first_seed = self.seed.wrapping_add(u64::from(round) * u64::from(self.games));
            let text;
            (text, qualities) = self.jobs.run(|| {
                evidence.play(&team, &rules, &seeds(first_seed, self.games), &progress)?;
                evidence.fit(&start)
            })?;
            claim.write(&self.out, text.as_bytes())?;
            team = team.with_file(Kind::Models, text)?;
            progress.aside(|| tracing::info!("round {} of {} is fitted", round + 1, self.rounds));
        }
        drop(progress);
        let errors =
            |it: &Quality| Some((it.model.to_owned(), [it.hand_made_error?, it.fitted_error?]));
        let errors = Vec::from_iter(qualities.iter().filter_map(errors));
        let title = "Squared errors on the games that were kept out";
        claim.write(
            &picture,
            plot::before_and_after(title, ["hand-made", "fitted"], &errors)?.as_bytes(),
        )?;
        output.report(&json!({ "path": path, "models": qualities }), || {
            let head =
                cells(["model", "fitted on", "judged on", "hand-made error", "fitted error"]);
            let lines: Vec<_> = [head].into_iter().chain(qualities.iter().map(line)).collect();
            format!("{}\nwrote {path}", columns(&lines, 1))
        })
    }
}

fn line(quality: &Quality) -> Vec<String> {
    let error = |error: Option<f64>| error.map_or("-".into(), |error| format!("{error:.4}"));
    vec![
        quality.model.into(),
        quality.fitted_on.to_string(),
        quality.judged_on.to_string(),
        error(quality.hand_made_error),
        error(quality.fitted_error),
    ]
}
