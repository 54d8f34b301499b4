//! Games on an installed rcssserver, between teams that run as processes of their own.

mod agreed;
mod keeper;
mod launch;
mod lookout;
mod network;
mod ports;
mod session;
mod verdict;
mod workshop;

use std::path::PathBuf;
use std::time::Duration;

pub use agreed::{Agreed, is_managed};
pub use keeper::{KEEPER_COMMAND, keep};
pub use network::{NAMESPACE_COMMAND, enter_namespace, hold_namespace};

use super::series::{Cancel, Cause, Failure, Fixture, Played, Staging};
use crate::protocol::Side;
use session::Session;
use workshop::Workshop;

/// A team, and how to start it.
#[derive(Clone, Debug)]
pub enum Entrant {
    /// `reasm team` with this team file and under this name.
    Ours { team: String, name: String },
    /// A shell command, in which `{host}`, `{port}` and `{coach_port}` are filled in.
    Command(String),
}

/// All that the games of a series on an outside server have in common.
pub struct Host {
    /// This program.
    pub reasm: PathBuf,
    /// An absolute path, or a name to look up in `PATH`.
    pub server: PathBuf,
    pub entrants: [Entrant; 2],
    pub agreed: Agreed,
    pub real_time: bool,
    /// How long the server may take to answer, and each team to connect.
    pub connect_timeout: Duration,
    /// Whether the games are on the machine's network, and not each on a private one.
    pub open_network: bool,
}

/// Why a game has no result.
enum Trouble {
    Absent(Side, String),
    Crashed(Side, String),
    Server(String),
    /// A fault of ours, which ends the series.
    Fatal(anyhow::Error),
}

impl<Error: Into<anyhow::Error>> From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Fatal(error.into())
    }
}

/// The teams change ends in the games with even numbers.
fn is_swapped(fixture: Fixture) -> bool {
    fixture.number.is_multiple_of(2)
}

/// Turns a side of the pitch into the series' name for the team on it, and back.
fn named_side(fixture: Fixture, side: Side) -> Side {
    if is_swapped(fixture) { side.other() } else { side }
}

impl Host {
    /// Plays one game. When it returns, no process of that game is left.
    pub fn play(
        &self,
        fixture: Fixture,
        files: Option<&Staging>,
        cancel: &Cancel,
    ) -> anyhow::Result<Played> {
        let workshop = Workshop::new(files)?;
        let judged = Session::run(self, fixture, &workshop, cancel)
            .and_then(|gone| verdict::judge(fixture, &workshop, gone));
        let team = |side, causes: [Cause; 2], what: String| {
            let named = named_side(fixture, side).index();
            let label = match &self.entrants[named] {
                Entrant::Ours { name, .. } => name.clone(),
                Entrant::Command(command) => format!("`{command}`"),
            };
            (causes[named], format!("{label} {what}"), Some(side))
        };
        let (cause, mut message, culprit) = match judged {
            Ok(game) => {
                workshop.deliver()?;
                return Ok(Ok(game));
            }
            Err(Trouble::Fatal(error)) => return Err(error),
            Err(Trouble::Absent(side, what)) => {
                team(side, [Cause::LeftAbsent, Cause::RightAbsent], what)
            }
            Err(Trouble::Crashed(side, what)) => {
                team(side, [Cause::LeftCrashed, Cause::RightCrashed], what)
            }
            Err(Trouble::Server(what)) => (Cause::ServerFailed, format!("the server {what}"), None),
        };
        for line in workshop.last_words(culprit) {
            message += &format!("\n  | {line}");
        }
        workshop.keep_as_failed()?;
        Ok(Err(Failure { fixture, cause, message }))
    }

    fn entrant_on(&self, fixture: Fixture, side: Side) -> &Entrant {
        &self.entrants[named_side(fixture, side).index()]
    }
}
