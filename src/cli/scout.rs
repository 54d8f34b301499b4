//! `reasm scout`

use std::collections::BTreeSet;
use std::path::PathBuf;

use reasm_rules::logs::RcgReader;
use serde_json::json;

use super::listing::game_logs;
use super::rules::RuleArgs;
use super::study::{Jobs, MAX_GAMES, cells, columns, contest};
use super::{Force, Output, UsageError};
use crate::studies::scout::{Dossier, GAMES_IN_A_ROUND, Likeness, tuning_text};
use crate::team::Team;

/// Make a sparring team that plays as another team's logs show
///
/// The copy takes the rival's shape in each phase from the logs. It then plays some games, and its
/// tuning is moved until its line, pressing, marking, passes and runs are the rival's too.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm scout results --name HELIOS_base --out sparring.toml")]
pub struct Args {
    /// Game logs, or directories of them
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// The team's name in the logs [default: the only one that does not begin with `reasm`]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The team file. Its formation goes beside it, as NAME-formation.toml
    #[arg(long, value_name = "TEAM")]
    out: PathBuf,
    /// Whom the copy plays while it is tuned; best the team that the rival played in the logs
    #[arg(long, value_name = "TEAM", default_value = "default")]
    opponent: PathBuf,
    /// Games of that tuning
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// The first seed
    #[arg(long, default_value_t = 4_000_001)]
    seed: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let (opponent, contest) = (Team::load(&self.opponent)?, contest(false, &self.rules)?);
        let formation_name =
            format!("{}-formation.toml", self.out.file_stem().unwrap_or_default().display());
        let (claim, formation_path) = (self.force.once(), self.out.with_file_name(&formation_name));
        [&self.out, &formation_path].into_iter().try_for_each(|path| claim.check(path))?;
        let (logs, mut dossier) = (game_logs(&self.logs)?, Dossier::default());
        let name = self.name.map_or_else(|| only_rival(&logs), Ok)?;
        logs.iter().try_for_each(|log| dossier.read(log, &name))?;
        let too_short = || {
            UsageError(format!(
                "the logs show too little of `{name}` attacking and defending with eleven players"
            ))
        };
        let formation = dossier.formation().ok_or_else(too_short)?;
        let rounds = self.games.div_ceil(GAMES_IN_A_ROUND);
        let (settings, likeness) = self
            .jobs
            .run(|| dossier.imitate(&formation, &opponent, &contest, rounds, self.seed))?;
        let team = format!(
            "# Written by `reasm scout`.\nversion = 1\nname = \"sparring\"\nformation = {}\n\n{}",
            toml_edit::Value::from(formation_name),
            tuning_text(&settings)
        );
        claim.write(&formation_path, formation.as_bytes())?;
        claim.write(&self.out, team.as_bytes())?;
        let path = self.out.display().to_string();
        output.report(&json!({ "path": path, "name": name, "habits": likeness }), || {
            let lines: Vec<_> = [cells(["", &name, "the copy"])]
                .into_iter()
                .chain(likeness.iter().map(line))
                .collect();
            format!("{}\nwrote {path}", columns(&lines, 1))
        })
    }
}

fn only_rival(logs: &[PathBuf]) -> anyhow::Result<String> {
    let mut names = BTreeSet::new();
    for log in logs {
        let mut reader = RcgReader::open(log)?;
        while let Some(frame) = reader.next_frame()? {
            if frame.teams.iter().all(|team| !team.name.is_empty()) {
                names.extend(frame.teams.map(|team| team.name.to_string()));
                break;
            }
        }
    }
    match Vec::from_iter(names.iter().filter(|name| !name.starts_with("reasm")))[..] {
        [name] => Ok(name.clone()),
        _ => Err(UsageError(format!(
            "say with --name which of these teams to scout: {}",
            Vec::from_iter(names).join(", ")
        ))
        .into()),
    }
}

fn line(likeness: &Likeness) -> Vec<String> {
    let figure = |figure: Option<f64>| figure.map_or("-".into(), |it| format!("{it:.2}"));
    vec![likeness.habit.into(), figure(likeness.rival), figure(likeness.copy)]
}
