//! `reasm scenario`

use std::num::NonZero;
use std::path::{Path, PathBuf};

use reasm_arena::distinct;
use reasm_arena::scenario::{Scenario, cut, cut_goals};
use reasm_rules::protocol::Cycle;
use serde::Serialize;
use serde_json::json;

use super::listing::game_logs;
use super::rules::RuleArgs;
use super::study::seeds;
use super::{Force, Output};
use crate::hosted::{Agreed, CORES_PER_GAME, Entrant, Host};
use crate::series::Runner;
use crate::studies::trials::{TrialLogs, Trials};
use crate::team::{Kind, Team};

const USUAL: [&str; 5] = ["one-on-one", "through-ball", "corner", "penalty", "goalie-grid"];

/// Play a set scene over many seeds, or cut one from a game log
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reasm scenario run one-on-one --trials 200\n  \
                        reasm scenario cut game.rcg --cycle 1234 --out counter.toml")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Run(Run),
    Cut(Cut),
    Conceded(Conceded),
}

/// Play scenarios, and print how often each succeeds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm scenario run corner counter.toml --left my-team.toml")]
struct Run {
    /// Paths, or shipped names [default: one-on-one through-ball corner penalty goalie-grid]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// The team on the left
    #[arg(long, visible_alias = "team", value_name = "TEAM", default_value = "default")]
    left: PathBuf,
    /// The team on the right
    #[arg(long, visible_alias = "opponent", value_name = "TEAM", default_value = "default")]
    right: PathBuf,
    /// A shell command that starts the team on the left, as in `match`
    #[arg(long, visible_alias = "team-command", value_name = "CMD", conflicts_with = "left")]
    left_command: Option<String>,
    /// The same for the team on the right
    #[arg(long, visible_alias = "opponent-command", value_name = "CMD", conflicts_with = "right")]
    right_command: Option<String>,
    /// Trials at a time [default: one for each core; with a command, for every two]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// How many seeds to play
    #[arg(long, value_name = "N", default_value = "100")]
    trials: NonZero<u32>,
    /// The seed of the first trial; each later one has the next number
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Leave each trial's .rcg and .rcl here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also keep a recording of each player, so that `view` and `explain` know its mind
    #[arg(long, requires = "out", conflicts_with_all = ["left_command", "right_command"])]
    record: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Make a scenario of one cycle of a game log
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm scenario cut game.rcg --cycle 1234 --out counter.toml")]
struct Cut {
    /// A game log
    #[arg(value_name = "GAME.rcg")]
    log: PathBuf,
    /// The cycle to start from
    #[arg(long, value_name = "N")]
    cycle: Cycle,
    /// Write the scenario here instead of printing it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// Make a scenario of each goal that a team has conceded, with that team on the left
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm scenario conceded results --name reasm --out goals")]
struct Conceded {
    /// Game logs, or directories of them
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// The team's name in the logs
    #[arg(long, value_name = "NAME", default_value = "reasm")]
    name: String,
    /// Where the scenarios go, each named after its log's place in the list and the goal's cycle
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Conceded {
    fn run(self, output: Output) -> anyhow::Result<()> {
        let (claim, mut files) = (self.force.once(), Vec::new());
        for (number, log) in (1..).zip(game_logs(&self.logs)?) {
            let named =
                |(cycle, text)| (self.out.join(format!("game-{number:04}-{cycle:04}.toml")), text);
            files.extend(cut_goals(&log, &self.name)?.into_iter().map(named));
        }
        files.iter().try_for_each(|(path, _)| claim.check(path))?;
        files
            .iter()
            .try_for_each(|(path, text): &(_, String)| claim.write(path, text.as_bytes()))?;
        let paths = Vec::from_iter(files.iter().map(|(path, _)| path.display().to_string()));
        output.report(&json!({ "scenarios": paths }), || {
            format!("wrote {} scenarios to {}", paths.len(), self.out.display())
        })
    }
}

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    played: Trials,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    match args.action {
        Action::Run(run) => run.run(output),
        Action::Conceded(conceded) => conceded.run(output),
        Action::Cut(Cut { log, cycle, out, force }) => {
            let claim = force.once();
            out.iter().try_for_each(|path| claim.check(path))?;
            let text = cut(&log, cycle)?;
            out.iter().try_for_each(|path| claim.write(path, text.as_bytes()))?;
            let summary = out.map_or(text.clone(), |path| format!("wrote {}", path.display()));
            output.report(&json!({ "scenario": text }), || summary)
        }
    }
}

impl Run {
    fn commands(&self) -> [&Option<String>; 2] {
        [&self.left_command, &self.right_command]
    }

    /// Where the trials are played if a command starts a team.
    fn host(
        &self,
        path: &Path,
        scenario: &Scenario,
        teams: [&Team; 2],
    ) -> anyhow::Result<Option<Host>> {
        if self.commands() == [&None; 2] {
            return Ok(None);
        }
        let names = distinct(teams.map(|team| team.name));
        let entrants = [(0, &self.left), (1, &self.right)].map(|(side, team)| {
            let ours =
                Entrant::Ours { team: team.display().to_string(), name: names[side].to_string() };
            self.commands()[side].clone().map_or(ours, Entrant::Command)
        });
        let (rules, said) = self.rules.read(scenario.rules.clone())?;
        // The server works in a directory of its own.
        let is_shipped = Kind::Scenario.find(path)?.1.is_none();
        let scenario = Some(if is_shipped { path.into() } else { std::path::absolute(path)? });
        Ok(Some(Host { scenario, ..Host::new(entrants, Agreed { rules, said })? }))
    }

    fn run(mut self, output: Output) -> anyhow::Result<()> {
        if self.scenarios.is_empty() {
            self.scenarios = USUAL.map(PathBuf::from).into();
        }
        let teams = [&Team::load(&self.left)?, &Team::load(&self.right)?];
        let mut loaded: Vec<(String, _, _)> = Vec::new();
        for path in &self.scenarios {
            let mut scenario = Scenario::parse(&Kind::Scenario.find(path)?.0)?;
            scenario.rules = self.rules.apply_to(scenario.rules)?;
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let is_taken = loaded.iter().any(|(name, ..)| *name == stem);
            let name = if is_taken { format!("{stem}-{}", loaded.len() + 1) } else { stem };
            let host = self.host(path, &scenario, teams)?;
            loaded.push((name, scenario, host));
        }
        let seeds = || seeds(self.seed, self.trials.get()).into_iter();
        let mut plays = Vec::new();
        for (name, scenario, host) in loaded {
            let mut logs = None;
            if let Some(directory) = &self.out {
                let settings = (&scenario, teams.map(|team| &team.files), self.commands());
                let claim = self.force.claim_with("scenario", settings)?;
                logs.insert(TrialLogs { stem: directory.join(&name), claim, records: self.record })
                    .check(seeds())?;
            }
            plays.push((name, scenario, host, logs));
        }
        let mut rows = Vec::new();
        let cores = if self.commands() == [&None; 2] { 1 } else { CORES_PER_GAME };
        let runner = Runner::new(self.jobs.or(Some(Runner::games_at_a_time(cores))))?;
        for (name, scenario, host, logs) in plays {
            let played = match host {
                Some(host) => Trials::host(&host, seeds(), logs.as_ref(), &runner),
                None => Trials::play(&scenario, teams, seeds(), logs.as_ref(), &runner),
            }?;
            rows.push(Row { played, name });
        }
        output
            .report(&json!({ "scenarios": rows }), || String::from_iter(rows.iter().map(Row::text)))
    }
}

impl Row {
    fn text(&self) -> String {
        let Trials { successes, success_rate, ci95: [low, high], endings, trials } = &self.played;
        let mut endings: Vec<_> = endings.iter().collect();
        endings.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let endings: Vec<_> =
            endings.iter().map(|(name, count)| format!("{name} {count}")).collect();
        let [rate, low, high] = [success_rate, low, high].map(|share| 100.0 * share);
        format!(
            "{}: {successes} of {} succeed, {rate:.0}% (95% interval {low:.0}% to {high:.0}%)\n  ended by: {}\n",
            self.name,
            trials.len(),
            endings.join(", ")
        )
    }
}
