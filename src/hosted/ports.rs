//! Finding three free ports for a game.

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener, UdpSocket};

use anyhow::Context;

/// Ports are taken from here on: above the league's 6000, and below those that the system hands
/// to clients, one of which could otherwise take a port before the server does.
const FIRST_PORT: u16 = 12_000;
const BLOCKS: u16 = 6_000;
const BLOCK_SIZE: u16 = 3;

/// Three ports in a row, as start scripts expect them.
pub struct Ports {
    pub player: u16,
    /// The server uses UDP only, so the TCP port of the same number serves as a lock. It keeps out
    /// other games, those of other `reasm` processes too, until the server has bound its ports.
    _lock: TcpListener,
}

impl Ports {
    pub fn reserve() -> anyhow::Result<Self> {
        let start = (RandomState::new().hash_one(()) % u64::from(BLOCKS)) as u16;
        let mut blocks = (0..BLOCKS).map(|step| FIRST_PORT + (start + step) % BLOCKS * BLOCK_SIZE);
        blocks.find_map(Self::reserve_at).context("no three free ports were found")
    }

    fn reserve_at(player: u16) -> Option<Self> {
        let lock = TcpListener::bind((Ipv4Addr::LOCALHOST, player)).ok()?;
        let is_free = |port| UdpSocket::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
        (player..player + BLOCK_SIZE).all(is_free).then_some(Self { player, _lock: lock })
    }

    pub fn trainer(&self) -> u16 {
        self.player + 1
    }

    pub fn coach(&self) -> u16 {
        self.player + 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reserved_ports_are_given_to_nobody_else() {
        let ports = Ports::reserve().unwrap();
        assert!(Ports::reserve_at(ports.player).is_none());
    }
}
