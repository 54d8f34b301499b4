//! The flags of `reasm match`.

use std::num::NonZero;
use std::path::PathBuf;

use crate::cli::rules::RuleArgs;
use crate::series::{Logs, Measure, Shard, Sprt};

const SERIES: &str = "Series";
const SERVER: &str = "Outside server or teams";

/// Play a match or a series, on the embedded simulator or on an installed rcssserver
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("outside").multiple(true))]
#[command(after_help = "\
Examples:
  reasm match
  reasm match --left my/teams/default.toml --games 200 --out results
  reasm match --left my/teams/default.toml --sprt
  reasm match --server rcssserver --right-command './start.sh -p {port} -P {coach_port}' --games 10

Games end after normal time, so they can be drawn. For the server's own defaults add
  --set nr_extra_halfs=2 --set penalty_shoot_outs=true")]
pub struct Args {
    /// The first team, whose goals come first in every result
    #[arg(long, visible_alias = "team", value_name = "TEAM", default_value = "default")]
    pub left: String,
    /// The second team
    #[arg(long, visible_alias = "opponent", value_name = "TEAM", default_value = "default")]
    pub right: String,
    #[command(flatten)]
    pub rules: RuleArgs,

    /// How many games [default: 1; with --sprt, at most 10000]
    #[arg(long, value_name = "N", help_heading = SERIES)]
    pub games: Option<NonZero<u32>>,
    /// The first game's seed; each later game has the next number
    #[arg(long, value_name = "S", default_value_t = 1, help_heading = SERIES)]
    pub seed: u64,
    /// Games at a time [default: one for each core; with --server, for every two]
    #[arg(long, short, alias = "threads", value_name = "N", help_heading = SERIES)]
    pub jobs: Option<NonZero<usize>>,
    /// Keep results and logs here, and play only the games that it lacks
    #[arg(long, value_name = "DIR", help_heading = SERIES)]
    pub out: Option<PathBuf>,
    /// How to keep each game's .rcg and .rcl
    #[arg(long, value_enum, default_value_t = Logs::Plain, requires = "out", help_heading = SERIES)]
    pub logs: Logs,
    /// Also keep a recording of each of our players, for `replay`
    #[arg(long, requires = "out", help_heading = SERIES)]
    pub record: bool,
    /// Delete what another series, or anything else, has left in DIR under this series' names
    #[arg(long, requires = "out", help_heading = SERIES)]
    pub force: bool,
    /// Stop once it is clear whether --left gains LOW or HIGH goals a game
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, require_equals = true,
        default_missing_value = "0,0.25", value_parser = hypotheses, help_heading = SERIES)]
    sprt: Option<(f64, f64)>,
    /// The chance of each kind of wrong verdict
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt",
        value_parser = error_rate, help_heading = SERIES)]
    sprt_error: f64,
    /// What the test goes by
    #[arg(long, value_enum, default_value_t, requires = "sprt", help_heading = SERIES)]
    measure: Measure,
    /// Play only every N-th game, starting with game I
    #[arg(long, value_name = "I/N", requires = "out", conflicts_with = "sprt", help_heading = SERIES)]
    pub shard: Option<Shard>,
    /// Play nothing, and report on the series in these directories
    #[arg(long, value_name = "DIR", num_args = 1.., help_heading = SERIES,
        conflicts_with_all = ["left", "right", "set", "conf", "games", "seed", "jobs", "out", "outside"])]
    pub merge: Vec<PathBuf>,

    /// Play on this rcssserver, with the teams changing ends after each game
    #[arg(long, value_name = "PATH", group = "outside", help_heading = SERVER)]
    pub server: Option<PathBuf>,
    /// A shell command that starts the first team; {host}, {port} and {coach_port} are filled in.
    /// Without --server, the game is on our own server
    #[arg(long, visible_alias = "team-command", value_name = "CMD", group = "outside", conflicts_with = "left", help_heading = SERVER)]
    pub left_command: Option<String>,
    /// The same for the second team
    #[arg(long, visible_alias = "opponent-command", value_name = "CMD", group = "outside", conflicts_with = "right", help_heading = SERVER)]
    pub right_command: Option<String>,
    /// Play at ten cycles a second, not in synch mode
    #[arg(long, requires = "outside", help_heading = SERVER)]
    pub real_time: bool,
    /// Play on the machine's network, for teams or monitors that are elsewhere; anybody can then join
    #[arg(long, requires = "outside", help_heading = SERVER)]
    pub open_network: bool,
    /// How long the server may take to answer, and each team to connect
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "outside", help_heading = SERVER)]
    pub connect_timeout: NonZero<u32>,
}

impl Args {
    pub fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|(low, high)| Sprt {
            low,
            high,
            error_rate: self.sprt_error,
            measure: self.measure,
        })
    }
}

fn hypotheses(text: &str) -> Result<(f64, f64), &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let pair = text.split_once(',').and_then(|(low, high)| number(low).zip(number(high)));
    pair.filter(|(low, high)| low < high)
        .ok_or("expected two goal differences, the lower first, such as 0,0.25")
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| rate > 0.0 && rate < 0.5)
        .ok_or("expected a number above 0 and below 0.5")
}
