//! A RoboCup 2D soccer team whose decisions come from a behavior network in TOML.

mod geometry;

mod mind;

mod protocol;

mod physics;

mod world;

mod soccer;

mod team;

mod logs;

mod files;

mod cli;
pub use cli::run_command_line;

mod agent;

mod client;

mod lab;

mod sim;

mod server;

/// The behavior network on its own, for agents of any kind.
pub mod network {
    pub use crate::files::{FileError, Source};
    pub use crate::mind::network::{Activation, Features, Module, Network, Vocabulary};
}

/// What the benchmarks call. It is no part of the public interface.
#[doc(hidden)]
pub mod bench {
    pub use crate::lab::stages::stages;
    pub use crate::lab::study::feature_trace;
}

/// Adding features and behaviors to the soccer team, from a crate of your own.
pub mod extend {
    pub use crate::soccer::extension::{Action, Extensions, View};
}
