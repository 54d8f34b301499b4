//! The speed of a seeded match, and a signature of every decision in it.

use std::fmt;
use std::fmt::Write;

use reasm_arena::Game;
use reasm_rules::protocol::Datagram;
use reasm_sim::{PlayerId, Rules};
use serde::Serialize;

use super::stages::timed;
use crate::team::Team;

#[derive(Debug, Serialize)]
pub struct Benchmark {
    /// Equal for two programs if all 22 players sent the same commands in every cycle.
    pub signature: String,
    pub score: [u32; 2],
    /// Stoppage cycles included.
    pub cycles: u64,
    pub decisions: u64,
    /// Of the players and the simulator together, without the signature's own work.
    pub cpu_seconds: f64,
}

/// The 64-bit FNV-1a hash of a text, which is the same on every platform and in every release.
struct Fingerprint(u64);

impl Fingerprint {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);
    const PRIME: u64 = 0x100_0000_01b3;
}

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        self.0 = text.bytes().fold(self.0, mix);
        Ok(())
    }
}

/// Plays a team against itself on one thread.
pub fn benchmark(team: &Team, rules: &Rules, seed: u64) -> anyhow::Result<Benchmark> {
    rules.check_ends()?;
    let mut game = Game::new([team.lineup(), team.lineup()], rules, seed)?;
    let (mut fingerprint, mut cycles, mut decisions) = (Fingerprint::EMPTY, 0, 0);
    let mut cpu_us = 0.0;
    while !game.is_over() {
        timed(&mut cpu_us, || game.think());
        for id in PlayerId::all() {
            if let Some(commands) = game.commands_mut(id).filter(|it| !it.is_empty()) {
                writeln!(fingerprint, "{} {}", id.index(), Datagram(commands))?;
                decisions += 1;
            }
        }
        timed(&mut cpu_us, || game.advance());
        cycles += 1;
    }
    let (signature, score) = (format!("{:016x}", fingerprint.0), game.result().score);
    Ok(Benchmark { signature, score, cycles, decisions, cpu_seconds: cpu_us / 1e6 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::team::Kind;

    #[test]
    fn the_fingerprint_is_fnv_1a() {
        let mut fingerprint = Fingerprint::EMPTY;
        write!(fingerprint, "foobar").unwrap();
        assert_eq!(fingerprint.0, 0x8594_4171_f739_67e8);
    }

    #[test]
    fn the_signature_changes_with_a_decision_and_with_nothing_else() {
        let rules = Rules::league().with(&["half_time=3", "kick_off_wait=10"]).unwrap();
        let signature = |lines: &str| {
            let team = Team::shipped("default").unwrap().with_file(Kind::Team, lines.into());
            benchmark(&team.unwrap(), &rules, 1).unwrap().signature
        };
        let default = signature("");
        assert_eq!(default, signature("name = 'other'"));
        assert_ne!(default, signature("tuning.run.tolerance_m = 0.9"));
    }
}
