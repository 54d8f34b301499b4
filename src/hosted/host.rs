//! What the games of a series on an outside server have in common, and how one can fail.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use reasm_rules::protocol::Side;

use super::Agreed;
use crate::series::Fixture;

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
/// A server and two teams keep about this many cores busy.
pub const CORES_PER_GAME: usize = 2;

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
    /// The absolute path of an rcssserver. Without one, `reasm serve` is the server.
    pub server: Option<PathBuf>,
    /// Of which our own server plays a trial in place of a match.
    pub scenario: Option<PathBuf>,
    pub entrants: [Entrant; 2],
    pub agreed: Agreed,
    pub real_time: bool,
    /// How long the server may take to answer, and each team to connect.
    pub connect_timeout: Duration,
    /// Whether the games are on the machine's network, and not each on a private one.
    pub open_network: bool,
}

impl Host {
    /// Matches on our own server, in synch mode and on a private network.
    pub fn new(entrants: [Entrant; 2], agreed: Agreed) -> anyhow::Result<Self> {
        Ok(Self {
            reasm: reasm_base::files::program_command()
                .context("cannot find this program's file")?,
            server: None,
            scenario: None,
            entrants,
            agreed,
            real_time: false,
            connect_timeout: USUAL_TIMEOUT,
            open_network: false,
        })
    }

    pub(super) fn entrant_on(&self, fixture: Fixture, side: Side) -> &Entrant {
        &self.entrants[named_side(fixture, side).index()]
    }
}

/// Why a game has no result.
pub enum Trouble {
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
pub fn is_swapped(fixture: Fixture) -> bool {
    fixture.number.is_multiple_of(2)
}

/// Turns a side of the pitch into the series' name for the team on it, and back.
pub fn named_side(fixture: Fixture, side: Side) -> Side {
    if is_swapped(fixture) { side.other() } else { side }
}
