//! Where and how a team connects.

use std::path::PathBuf;
use std::time::Duration;

use reasm_rules::protocol::{STRONGEST_COMPRESSION, Unum};

/// The server's coach port is this far above its players' port unless it is set otherwise.
const COACH_PORT_OFFSET: u16 = 2;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct Connection {
    /// The server's name or address
    #[arg(long, env = "REASM_HOST", default_value = "localhost")]
    pub host: String,
    /// The server's port for players
    #[arg(long, env = "REASM_PORT", default_value_t = 6000,
        value_parser = clap::value_parser!(u16).range(1..))]
    pub port: u16,
    /// The server's port for online coaches [default: the players' port + 2]
    #[arg(long, value_name = "PORT", value_parser = clap::value_parser!(u16).range(1..))]
    pub coach_port: Option<u16>,
    /// Write each agent's recording into this directory
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// The seed of the players' own random choices
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How long to wait for a server that is not up yet
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    pub wait: u64,
    /// If the server goes away during the match, wait for it and join anew
    #[arg(long)]
    pub rejoin: bool,
    /// Have the datagrams compressed at this level of zlib, 1 to 9
    #[arg(long, value_name = "LEVEL",
        value_parser = clap::value_parser!(u8).range(1..=i64::from(STRONGEST_COMPRESSION)))]
    pub compression: Option<u8>,
    /// The number that a lone player takes back.
    #[arg(skip)]
    pub reconnect: Option<Unum>,
    /// The team's path, if its files are to be followed.
    #[arg(skip)]
    pub watched: Option<PathBuf>,
}

impl Connection {
    pub fn port_for_coach(&self) -> Option<u16> {
        self.coach_port.or(self.port.checked_add(COACH_PORT_OFFSET))
    }
}

/// How long a request may go unanswered before it is sent again.
pub const RETRY: Duration = Duration::from_millis(500);

/// The oldest protocol that the team is known to play on.
pub const OLDEST_VERSION: u32 = 15;
