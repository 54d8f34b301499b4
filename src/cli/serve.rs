//! `reasm serve`.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use reasm_arena::scenario::{Scenario, Trial};
use reasm_rules::protocol::{Cycle, ServerParams, TeamName};
use reasm_sim::{Rules, Simulator};
use serde::Serialize;

use super::listing::fresh_stem;
use super::rules::RuleArgs;
use super::{Output, UsageError};
use crate::interrupt;
use crate::records::GameLog;
use crate::server::{
    CLIENT_VERSIONS, Director, Listeners, MONITOR_VERSIONS, Outcome, Stadium, serve,
};
use crate::team::Kind;

const HELP: &str = "\
Example:
  reasm serve --synch --out logs --set server::half_time=60

Speaks protocols 15 to 19 with players, coaches and the trainer, and 4 and 5 with monitors.
Kicks off by itself unless server::auto_mode=false, and exits after the final whistle.";

/// Serve one match on the embedded simulator over UDP, for any client or monitor
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The address to listen on; 0.0.0.0 opens the server to other machines
    #[arg(long, env = "REASM_HOST", default_value = "127.0.0.1", value_parser = address_of)]
    host: IpAddr,
    /// The port for players and monitors; the trainer's and the coaches' are the next two. 0 takes
    /// any three that are free [default: 6000]
    #[arg(long, env = "REASM_PORT", value_parser = clap::value_parser!(u16).range(..=65533))]
    port: Option<u16>,
    /// Begin each cycle as soon as every client is done with the last
    #[arg(long)]
    synch: bool,
    /// How long synch mode waits for a client, in milliseconds
    #[arg(long, default_value_t = 1250, value_name = "MS",
        value_parser = clap::value_parser!(u32).range(1..))]
    synch_wait: u32,
    /// Write the .rcg and .rcl into this directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed of the noise and the player types [default: from the clock]
    #[arg(long)]
    seed: Option<u64>,
    /// At the kick-off, play one trial of this scenario in place of the match
    #[arg(long, value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Served {
    teams: [Option<TeamName>; 2],
    score: [u32; 2],
    /// The goals of the shoot-out, if there was one.
    penalties: Option<[u32; 2]>,
    cycles: Cycle,
    ended: Outcome,
    /// With `--scenario`, if it was played to its end.
    trial: Option<Trial>,
    seed: u64,
    rcg: Option<String>,
    rcl: Option<String>,
}

/// A name stands for its IPv4 address if it has one, as most clients speak nothing else.
fn address_of(host: &str) -> std::io::Result<IpAddr> {
    let addresses = std::net::ToSocketAddrs::to_socket_addrs(&(host, 0))?;
    let first = addresses.map(|address| address.ip()).min_by_key(IpAddr::is_ipv6);
    first.ok_or_else(|| std::io::Error::other("the name has no address"))
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let load = |path| anyhow::Ok(Scenario::parse(&Kind::Scenario.find(path)?.0)?);
        let scenario = self.scenario.as_deref().map(load).transpose()?;
        let mut rules = self.rules(scenario.as_ref())?;
        let listeners = Listeners::bind(self.host, &mut rules.server)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let seed = self.seed.unwrap_or(now.as_micros() as u64);
        let simulator =
            Simulator::new(&rules, seed).map_err(|error| UsageError(error.to_string()))?;

        let stem = fresh_stem("game", rules.server.port);
        let paths =
            self.out.map(|out| ["rcg", "rcl"].map(|kind| out.join(format!("{stem}.{kind}"))));
        let log =
            paths.as_ref().map(|[rcg, rcl]| GameLog::create(rcg, rcl, &simulator)).transpose()?;
        interrupt::defer();
        announce(self.host, &rules.server);
        let synch_wait = Duration::from_millis(self.synch_wait.into());
        let director = scenario.map(|scenario| Director::new(scenario, seed));
        let stadium = Stadium::new(simulator, log).directed_by(director);
        let (ended, stadium) = serve(listeners, stadium, synch_wait)?;
        let (simulator, log, trial) = stadium.close();
        let logged = log.map(GameLog::finish).transpose();

        let field = simulator.field();
        let [rcg, rcl] = match paths.filter(|_| logged.is_ok()) {
            Some(paths) => paths.map(|path| Some(path.display().to_string())),
            None => [None, None],
        };
        let shot_out = field.squads.iter().any(|it| it.penalties_scored + it.penalties_missed > 0);
        let served = Served {
            teams: field.squads.map(|squad| squad.name),
            score: field.score(),
            penalties: shot_out.then(|| field.squads.map(|squad| squad.penalties_scored)),
            cycles: field.clock.cycle,
            ended,
            trial,
            seed,
            rcg,
            rcl,
        };
        output.report(&served, || describe(&served))?;
        logged?;
        (ended != Outcome::Abandoned).then_some(()).context("every player left before the end")
    }

    fn rules(&self, scenario: Option<&Scenario>) -> anyhow::Result<Rules> {
        let mut rules = scenario.map(|it| it.rules.clone()).unwrap_or_default();
        rules.server.auto_mode = true;
        let mut rules = self.rules.apply_to(rules)?;
        let server = &mut rules.server;
        server.synch_mode |= self.synch;
        if let Some(port) = self.port.map(i32::from) {
            [server.port, server.coach_port, server.olcoach_port] =
                if port == 0 { [0; 3] } else { [port, port + 1, port + 2] };
        }
        Ok(rules)
    }
}

fn announce(host: IpAddr, server: &ServerParams) {
    let ServerParams { port, coach_port, olcoach_port, .. } = server;
    tracing::info!(
        "listening on {host}: players {port}, trainer {coach_port}, coaches {olcoach_port}"
    );
    let [clients, monitors] =
        [CLIENT_VERSIONS, MONITOR_VERSIONS].map(|it| format!("{} to {}", it.start(), it.end()));
    tracing::info!("protocols: clients {clients}, monitors {monitors}");
    if !server.auto_mode {
        tracing::info!("server::auto_mode is off, so a monitor or the trainer must kick off");
    }
}

fn describe(served: &Served) -> String {
    let [left, right] = served.teams.each_ref().map(|name| name.as_deref().unwrap_or("(nobody)"));
    let mut text = format!("{left} {} - {} {right}", served.score[0], served.score[1]);
    if let Some([left, right]) = served.penalties {
        text += &format!(", {left} - {right} on penalties");
    }
    if served.ended != Outcome::TimeOver {
        text += &format!(", broken off in cycle {}", served.cycles);
    }
    if let Some(Trial { success, ending, .. }) = &served.trial {
        text += &format!("\nthe trial {} by {ending}", if *success { "succeeds" } else { "fails" });
    }
    served.rcg.iter().chain(&served.rcl).fold(text, |text, path| format!("{text}\n{path}"))
}
