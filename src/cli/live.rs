//! `reasm team`, `reasm player` and `reasm coach`.

use std::fmt::Write;

use reasm_player::recording::AgentKind;
use reasm_rules::protocol::{TEAM_SIZE, TeamName, Unum};

use super::{Output, UsageError};
use crate::client::{AgentReport, Connection, Ending, TeamReport, play};
use crate::team::Team;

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
    /// The team's name on the server [default: the name in the team file]
    #[arg(long, env = "REASM_NAME", value_parser = crate::team::parse_name)]
    name: Option<TeamName>,
    /// A team file, or a shipped team's name
    #[arg(long, default_value = "default")]
    team: String,
    #[command(flatten)]
    connection: Connection,
    /// Reload the team's files whenever they are saved
    #[arg(long)]
    watch: bool,
}

impl TeamArgs {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut agents = vec![AgentKind::Player; self.players.into()];
        agents[0] = AgentKind::Goalie;
        agents.extend((!self.no_coach).then_some(AgentKind::Coach));
        self.shared.run(&agents, output)
    }
}

impl PlayerArgs {
    pub fn run(mut self, output: Output) -> anyhow::Result<()> {
        self.shared.connection.reconnect = self.reconnect;
        let kind = if self.goalie { AgentKind::Goalie } else { AgentKind::Player };
        self.shared.run(&[kind], output)
    }
}

impl CoachArgs {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        self.shared.run(&[AgentKind::Coach], output)
    }
}

impl SharedArgs {
    fn run(self, agents: &[AgentKind], output: Output) -> anyhow::Result<()> {
        let (mut connection, mut team) = (self.connection, Team::load(&self.team)?);
        let needs_coach_port =
            agents.contains(&AgentKind::Coach) && connection.port_for_coach().is_none();
        anyhow::ensure!(
            !needs_coach_port,
            UsageError(format!("port {} needs a --coach-port", connection.port))
        );
        connection.watched = self.watch.then(|| self.team.into());
        team.name = self.name.unwrap_or(team.name);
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
