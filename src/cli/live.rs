//! `reasm team`, `reasm player` and `reasm coach`.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use reasm_player::recording::AgentKind;
use reasm_rules::protocol::{STRONGEST_COMPRESSION, TEAM_SIZE, TeamName, Unum};

use super::{Output, UsageError};
use crate::client::{AgentReport, Connection, Ending, TeamReport, play};
use crate::team::Team;

/// The server's coach port is this far above its players' port unless it is set otherwise.
const COACH_PORT_OFFSET: u16 = 2;

/// Play a whole team against a live server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm team --host 10.0.0.5 --name Reds --record recordings")]
pub struct TeamArgs {
    #[command(flatten)]
    shared: SharedArgs,
    /// How many players join, the goalie first
    #[arg(long, default_value_t = TEAM_SIZE as u8, value_name = "N",
        value_parser = clap::value_parser!(u8).range(1..=TEAM_SIZE as i64))]
    players: u8,
    /// Play without the coach, so that the server picks the player types
    #[arg(long)]
    no_coach: bool,
}

/// Play one player against a live server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm player --goalie --name Reds")]
pub struct PlayerArgs {
    #[command(flatten)]
    shared: SharedArgs,
    /// Join as the goalie
    #[arg(long)]
    goalie: bool,
    /// Take back this number at the next stoppage, after the player's process was killed
    #[arg(long, value_name = "NUMBER",
        value_parser = clap::value_parser!(u8).range(1..=TEAM_SIZE as i64))]
    reconnect: Option<Unum>,
}

/// Coach a team on a live server
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm coach --name Reds")]
pub struct CoachArgs {
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(clap::Args)]
struct SharedArgs {
    /// The server's name or address
    #[arg(long, env = "REASM_HOST", default_value = "localhost")]
    host: String,
    /// The server's port for players
    #[arg(long, env = "REASM_PORT", default_value_t = 6000,
        value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// The server's port for online coaches [default: the players' port + 2]
    #[arg(long, value_name = "PORT", value_parser = clap::value_parser!(u16).range(1..))]
    coach_port: Option<u16>,
    /// The team's name on the server [default: the name in the team file]
    #[arg(long, env = "REASM_NAME", value_parser = crate::team::parse_name)]
    name: Option<TeamName>,
    /// A team file, or a shipped team's name
    #[arg(long, default_value = "default")]
    team: String,
    /// Write each agent's recording into this directory
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// The seed of the players' own random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long to wait for a server that is not up yet
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    wait: u64,
    /// If the server goes away during the match, wait for it and join anew
    #[arg(long)]
    rejoin: bool,
    /// Have the datagrams compressed at this level of zlib, 1 to 9
    #[arg(long, value_name = "LEVEL",
        value_parser = clap::value_parser!(u8).range(1..=i64::from(STRONGEST_COMPRESSION)))]
    compression: Option<u8>,
    /// Reload the team's files whenever they are saved
    #[arg(long)]
    watch: bool,
}

impl TeamArgs {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut agents = vec![AgentKind::Player; self.players.into()];
        agents[0] = AgentKind::Goalie;
        agents.extend((!self.no_coach).then_some(AgentKind::Coach));
        self.shared.run(&agents, None, output)
    }
}

impl PlayerArgs {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let kind = if self.goalie { AgentKind::Goalie } else { AgentKind::Player };
        self.shared.run(&[kind], self.reconnect, output)
    }
}

impl CoachArgs {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        self.shared.run(&[AgentKind::Coach], None, output)
    }
}

impl SharedArgs {
    fn run(
        self,
        agents: &[AgentKind],
        reconnect: Option<Unum>,
        output: Output,
    ) -> anyhow::Result<()> {
        let Self {
            host,
            port,
            coach_port,
            name,
            team,
            record,
            seed,
            wait,
            rejoin,
            compression,
            watch,
        } = self;
        let coach_port = match coach_port.or(port.checked_add(COACH_PORT_OFFSET)) {
            None if agents.contains(&AgentKind::Coach) => {
                return Err(UsageError(format!("port {port} needs a --coach-port")).into());
            }
            coach_port => coach_port.unwrap_or(port),
        };
        let watch = watch.then(|| PathBuf::from(&team));
        let mut team = Team::load(&team)?;
        team.name = name.unwrap_or(team.name);
        let patience = Duration::from_secs(wait);
        let connection = Connection {
            host,
            port,
            coach_port,
            patience,
            seed,
            record,
            reconnect,
            rejoin,
            compression,
            watch,
        };
        let report = play(&team, agents, &connection)?;
        output.report(&report, || table(&report))?;
        anyhow::ensure!(
            report.has_ended(Ending::TimeOver) || !report.has_ended(Ending::ServerGone),
            "the server is gone, and the match had not ended"
        );
        anyhow::ensure!(!report.has_ended(Ending::Crashed), "an agent kept panicking, and left");
        Ok(())
    }
}

fn table(report: &TeamReport) -> String {
    let mut text =
        "agent  cycles  missed  errors  unparsed  decision in µs: p50     p99     max\n".to_owned();
    for AgentReport { unum, tally, unparsed, decide_us, .. } in report.agents() {
        _ = writeln!(
            text,
            "{:>5} {:>7} {:>7} {:>7} {unparsed:>9} {:>20.0} {:>7.0} {:>7.0}",
            unum.map_or("coach".to_owned(), |unum| unum.to_string()),
            tally.cycles,
            tally.missed_cycles,
            tally.server_errors,
            decide_us.p50,
            decide_us.p99,
            decide_us.max,
        );
    }
    text
}
