//! Where and how a team connects.

use std::path::PathBuf;
use std::time::Duration;

use reasm_rules::protocol::Unum;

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

/// How long a request may go unanswered before it is sent again.
pub const RETRY: Duration = Duration::from_millis(500);

/// The oldest protocol that the team is known to play on.
pub const OLDEST_VERSION: u32 = 15;
