//! The command line. Each command is a file with its `Args` and a `run`.

mod beliefs;
mod bench;
mod browser;
mod check;
mod completions;
mod conform;
mod edit;
mod experiment;
mod explain;
mod fit;
mod graph;
mod import;
mod init;
mod learn;
mod listing;
mod live;
mod matches;
mod modules;
mod output;
mod package;
mod play;
mod replay;
mod rules;
mod scenario;
mod scout;
mod serve;
mod stats;
mod study;
mod supervise;
mod tune;
mod usage;
mod view;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use output::Output;
use reasm_base::files::FileError;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;
use usage::{Force, UsageError};

use crate::interrupt;

/// A RoboCup 2D soccer team whose decisions come from a behavior network in TOML.
#[derive(Parser)]
#[command(name = "reasm", version, after_help = EXAMPLE)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document on standard output, and nothing else
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

const EXAMPLE: &str = "\
Example:
  reasm match --games 4

`reasm COMMAND --help` says more. Everywhere, --team is your team and --opponent the other.
A TEAM is the path of a team file, or a shipped name such as `default`.
RUST_LOG (error, warn, info, debug, trace) sets how much is logged to standard error.
Exit status: 0 done, 1 failed, 2 bad usage or a bad input file.";

const GROUPS: [(&str, &[&str]); 6] = [
    ("Play on the simulator", &["match", "play", "scenario"]),
    ("See what happened", &["view", "explain", "stats", "replay"]),
    ("Change a team", &["init", "check", "edit", "graph", "import"]),
    ("Improve it by playing", &["tune", "learn", "fit", "scout", "experiment"]),
    ("Play over the network", &["team", "player", "coach", "serve", "package"]),
    ("Check and set up", &["bench", "conform", "completions"]),
];

#[derive(Subcommand)]
enum Command {
    Team(live::TeamArgs),
    Player(live::PlayerArgs),
    Coach(live::CoachArgs),
    Package(package::Args),
    Match(Box<matches::Args>),
    Scenario(scenario::Args),
    Stats(stats::Args),
    Conform(conform::Args),
    #[command(name = crate::hosted::SUPERVISOR_COMMAND)]
    Supervise(supervise::Args),
    /// Hold a network namespace open until standard input, a Unix socket, closes
    #[command(name = crate::hosted::NAMESPACE_COMMAND, hide = true)]
    #[command(after_help = "Example:\n  reasm match --server rcssserver  # runs reasm namespace")]
    Namespace,
    Serve(serve::Args),
    Replay(replay::Args),
    View(view::Args),
    Explain(explain::Args),
    Play(play::Args),
    Edit(edit::Args),
    Check(check::Args),
    Graph(graph::Args),
    Init(init::Args),
    Import(import::Args),
    Experiment(experiment::Args),
    Tune(tune::Args),
    Learn(learn::Args),
    Fit(fit::Args),
    Scout(scout::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, output: Output) -> anyhow::Result<()> {
        match self {
            Self::Match(args) => matches::run(*args, output),
            Self::Scenario(args) => scenario::run(args, output),
            Self::Stats(args) => stats::run(args, output),
            Self::Conform(args) => conform::run(args, output),
            Self::Supervise(args) => supervise::run(args),
            Self::Namespace => crate::hosted::hold_namespace(),
            Self::Serve(args) => args.run(output),
            Self::Team(args) => args.run(output),
            Self::Player(args) => args.run(output),
            Self::Coach(args) => args.run(output),
            Self::Package(args) => args.run(output),
            Self::Replay(args) => args.run(output),
            Self::View(args) => args.run(output),
            Self::Explain(args) => args.run(output),
            Self::Play(args) => args.run(output),
            Self::Edit(args) => args.run(output),
            Self::Check(args) => args.run(output),
            Self::Graph(args) => args.run(output),
            Self::Init(args) => args.run(output),
            Self::Import(args) => args.run(output),
            Self::Experiment(args) => args.run(output),
            Self::Tune(args) => args.run(output),
            Self::Learn(args) => args.run(output),
            Self::Scout(args) => args.run(output),
            Self::Fit(args) => args.run(output),
            Self::Bench(args) => args.run(output),
            Self::Completions(args) => args.run(CommandLine::command(), output),
        }
    }
}

const BAD_INPUT: u8 = 2;

/// Runs the `reasm` program on this process's arguments, and gives its exit status.
pub fn run_command_line() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// The first argument is the program's name.
pub fn run(arguments: Vec<std::ffi::OsString>) -> u8 {
    let result = match parse(arguments) {
        Ok(CommandLine { command, json }) => {
            start_logging();
            // A process can change its user namespace only while it has a single thread.
            let is_helper = matches!(command, Command::Supervise(_) | Command::Namespace);
            let watching = if is_helper { Ok(()) } else { interrupt::watch() };
            watching.map_err(Into::into).and_then(|()| command.run(Output { json }))
        }
        Err(bad_usage) if bad_usage.use_stderr() => bad_usage.exit(),
        Err(help) => output::print(|| help.print()),
    };
    let Err(error) = result else {
        return 0;
    };
    let bad_file = error.chain().find_map(|cause| cause.downcast_ref::<FileError>());
    let report = bad_file.map_or_else(|| format!("error: {error:#}"), FileError::report);
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{report}");
    if bad_file.is_some() || error.is::<UsageError>() { BAD_INPUT } else { 1 }
}

fn parse(arguments: Vec<std::ffi::OsString>) -> Result<CommandLine, clap::Error> {
    let command = CommandLine::command();
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}Options:\n{{options}}{{after-help}}",
        grouped(&command)
    );
    CommandLine::from_arg_matches(&command.help_template(template).try_get_matches_from(arguments)?)
}

/// The commands with their summaries, under the headings of [`GROUPS`].
fn grouped(program: &clap::Command) -> String {
    let line = |name: &&str| {
        let about = program.find_subcommand(name).and_then(|command| command.get_about());
        format!("  {name:<12} {}\n", about.map(ToString::to_string).unwrap_or_default())
    };
    GROUPS
        .map(|(heading, names)| {
            format!("{heading}:\n{}\n", String::from_iter(names.iter().map(line)))
        })
        .concat()
}

fn start_logging() {
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        .log_internal_errors(false)
        .init();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_is_in_one_group() {
        let program = CommandLine::command();
        let shown = program.get_subcommands().filter(|command| !command.is_hide_set());
        let mut names = Vec::from_iter(shown.map(|command| command.get_name()));
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        names.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, names);
    }

    #[test]
    fn the_same_flags_name_the_teams_and_the_jobs_wherever_games_are_played() {
        for (command, flags) in [
            ("match", "--team a --opponent b --jobs 2"),
            ("scenario run", "--team a --opponent b --jobs 2"),
            ("tune", "--team a --opponent b --jobs 2"),
            ("learn", "--team a --opponent b --jobs 2"),
            ("fit", "--team a --jobs 2"),
            ("experiment masm", "--team a --jobs 2"),
            ("scout log --out c", "--opponent b --jobs 2"),
            ("play", "--team a --opponent b"),
        ] {
            let line = format!("reasm {command} {flags}");
            assert!(parse(line.split(' ').map(Into::into).collect()).is_ok(), "{line}");
        }
    }

    #[test]
    fn every_command_has_help_with_an_example() {
        CommandLine::command().debug_assert();
        for command in CommandLine::command().get_subcommands_mut() {
            let help = command.render_long_help().to_string();
            assert!(
                help.contains("Example") && help.contains(&format!("reasm {}", command.get_name())),
                "{help}"
            );
        }
    }
}
