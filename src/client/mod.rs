//! Plays on a live server over UDP: any number of a team's agents on one thread.

mod address;
mod batch;
mod bench;
mod briefing;
mod connection;
mod error;
mod gather;
mod handshake;
mod inbox;
mod link;
mod nudge;
mod options;
mod progress;
mod report;
mod seat;
mod session;
mod team_session;

use std::path::PathBuf;

pub use connection::Connection;
pub use error::ClientError;
use reasm_base::files::create_directory;
use reasm_player::recording::AgentKind;
pub use report::{AgentReport, Ending, Percentiles, TeamReport};
#[cfg(test)]
pub use seat::TRAP;
use team_session::TeamSession;
use tokio::sync::watch;
use tokio::task::{JoinSet, LocalSet};

use crate::interrupt;
use crate::team::{Team, Watch};

/// Joins with these agents, one after the other so that the numbers come in order, and plays until
/// the match ends, the server is gone, or the program is interrupted.
pub fn play(team: &Team, agents: &[AgentKind], at: &Connection) -> Result<TeamReport, ClientError> {
    if let Some(directory) = &at.record {
        create_directory(directory)?;
    }
    let teams = follow(team, at.watched.as_ref());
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
            let session =
                TeamSession { teams: &teams, at: &at, stop: &stop, sessions: JoinSet::new() };
            let report = session.play(agents).await?;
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
