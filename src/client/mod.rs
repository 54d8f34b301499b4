//! Plays on a live server over UDP: any number of a team's agents on one thread.

mod address;
mod bench;
mod briefing;
mod error;
mod gather;
mod handshake;
mod inbox;
mod lineup;
mod link;
mod nudge;
mod options;
mod progress;
mod recorder;
mod report;
mod seat;
mod session;

use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::LocalSet;

use crate::files::{create_directory, interrupt};
use crate::player::recording::AgentKind;
use crate::protocol::Unum;
use crate::team::{Team, Watch};
pub use error::ClientError;
use lineup::Lineup;
pub use recorder::Recorder;
pub use report::{AgentReport, Ending, Percentiles, TeamReport};
#[cfg(test)]
pub use seat::TRAP;

/// Where and how to play.
#[derive(Clone, Debug, Default)]
pub struct Connection {
    pub host: String,
    pub port: u16,
    pub coach_port: u16,
    /// How long to wait for a server that is not up yet.
    pub patience: Duration,
    pub seed: u64,
    /// The directory for recordings.
    pub record: Option<PathBuf>,
    /// The number that a lone player takes back.
    pub reconnect: Option<Unum>,
    /// Whether to join anew when the server is gone before the end of the match.
    pub rejoin: bool,
    /// zlib's level.
    pub compression: Option<u8>,
    /// The team's path, if its files are to be followed.
    pub watch: Option<PathBuf>,
}

/// Joins with these agents, one after the other so that the numbers come in order, and plays until
/// the match ends, the server is gone, or the program is interrupted.
pub fn play(team: &Team, agents: &[AgentKind], at: &Connection) -> Result<TeamReport, ClientError> {
    if let Some(directory) = &at.record {
        create_directory(directory)?;
    }
    let teams = follow(team, at.watch.as_ref());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = LocalSet::new().block_on(&runtime, async {
        let stop = watch::Sender::new(None);
        interrupt::defer();
        let on_signal = stop.clone();
        tokio::spawn(async move {
            interrupt::wait().await;
            on_signal.send_replace(Some(Ending::Stopped))
        });
        let mut at = at.clone();
        loop {
            let report = Lineup::new(&teams, &at, &stop).play(agents).await?;
            let is_over = stop.borrow().is_some() || report.has_ended(Ending::TimeOver);
            if is_over || !(at.rejoin && report.has_ended(Ending::ServerGone)) {
                return Ok(report);
            }
            tracing::warn!("the server is gone, and the match had not ended; joining anew");
            at.reconnect = None;
        }
    });
    // A name look-up that hangs must not hold up the exit.
    runtime.shutdown_background();
    report
}

/// The team as its files last gave it. They are read on a thread of their own, which delays no decision.
fn follow(team: &Team, path: Option<&PathBuf>) -> watch::Receiver<Team> {
    let (sender, teams) = watch::channel(team.clone());
    let Some(mut files) = path.map(|path| Watch::new(path, team)) else { return teams };
    let name = team.name;
    std::thread::spawn(move || {
        while !sender.is_closed() {
            std::thread::sleep(Watch::INTERVAL);
            match files.poll() {
                Some(Ok(team)) => {
                    sender.send_replace(Team { name, ..team });
                    tracing::info!("the team's files have changed, and are reloaded");
                }
                Some(Err(error)) => {
                    tracing::error!("the team plays on with its old files\n{}", error.report());
                }
                None => {}
            }
        }
    });
    teams
}
