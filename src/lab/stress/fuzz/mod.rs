//! What the targets in `fuzz/` call. An input's first byte chooses the parser for the rest.
//!
//! A parser may refuse anything. It must not panic, what it accepts must be safe to use, and what
//! has a printer must read back as it was printed.

mod files;
mod logs;
#[cfg(test)]
mod seeds;
mod wire;

use crate::files::FileError;
use crate::team::Team;

/// Gives an input to a parser, and says whether it was accepted.
type Parser = fn(&[u8]) -> bool;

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

fn default_team() -> &'static Team {
    static TEAM: std::sync::OnceLock<Team> = std::sync::OnceLock::new();
    TEAM.get_or_init(|| Team::shipped("default").unwrap())
}

/// The value, or else nothing once the error has been laid out as for a user.
fn reported<T>(result: Result<T, FileError>) -> Option<T> {
    result.inspect_err(|error| assert!(error.report().starts_with("error"))).ok()
}
