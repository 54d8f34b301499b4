//! A RoboCup 2D soccer team whose decisions come from a behavior network in TOML.

mod analysis;
mod cli;
mod client;
mod hosted;
mod interrupt;
mod progress;
mod records;
mod series;
mod server;
#[cfg(any(test, fuzzing))]
mod stress;
mod studies;
mod team;
#[cfg(test)]
mod tests;
mod viewer;

pub mod control;
#[doc(hidden)]
pub mod python;

pub use cli::run_command_line;

/// The behavior network on its own, for agents of any kind.
pub mod network {
    pub use reasm_base::files::{FileError, Source};
    pub use reasm_mind::network::{Activation, Features, Module, Network, Vocabulary};
}

/// What the benchmarks call. It is no part of the public interface.
#[doc(hidden)]
pub mod bench {
    pub use crate::studies::feature_trace;
    pub use crate::studies::stages::stages;
}

/// What the targets in `fuzz/` call.
#[cfg(fuzzing)]
pub use stress::fuzz;

/// Adding features and behaviors to the soccer team, from a crate of your own.
pub mod extend {
    pub use reasm_player::extension::{Action, View};

    pub use crate::team::Extensions;
}
