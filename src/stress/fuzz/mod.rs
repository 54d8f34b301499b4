//! What the targets in `fuzz/` call. An input's first byte chooses the parser for the rest.
//!
//! A parser may refuse anything. It must not panic, what it accepts must be safe to use, and what
//! has a printer must read back as it was printed.

mod files;
mod logs;
mod parser;
#[cfg(test)]
mod seeds;
mod wire;

use parser::{Parser, default_team, reported};

/// The parsers of one fuzz target.
pub struct Target(&'static [Parser]);

/// Messages, commands and what players say.
pub const WIRE: Target = Target(wire::PARSERS);
/// What matches and studies leave behind.
pub const LOGS: Target = Target(logs::PARSERS);
/// What users write.
pub const FILES: Target = Target(files::PARSERS);

impl Target {
    /// Whether the input was accepted.
    pub fn run(&self, input: &[u8]) -> bool {
        input
            .split_first()
            .is_some_and(|(&first, rest)| self.0[usize::from(first) % self.0.len()](rest))
    }
}
