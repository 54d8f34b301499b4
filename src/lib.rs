//! A RoboCup 2D soccer team whose decisions come from a behavior network in TOML.

mod geometry;

mod mind;

mod protocol;

mod physics;

mod player;

mod team;

mod logs;

mod files;

mod cli;
pub use cli::run_command_line;

mod client;

mod lab;

mod sim;

mod server;

mod viewer;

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

/// What the targets in `fuzz/` call.
#[cfg(fuzzing)]
pub use lab::stress::fuzz;

/// Adding features and behaviors to the soccer team, from a crate of your own.
pub mod extend {
    pub use crate::player::extension::{Action, View};
    pub use crate::team::Extensions;
}

/// Taking players of a match over, and giving them orders.
///
/// ```
/// use reasm::control::{Match, Order};
///
/// let mut game = Match::new("standing", "standing", 1)?;
/// let mut nine = game.left(9).unwrap();
/// nine.possess();
/// nine.queue(Order::GoTo([-20.0, 10.0]))?;
/// nine.queue(Order::GoTo([-20.0, 0.0]))?;
/// while game.left(9).unwrap().orders().len() > 0 {
///     game.step();
/// }
/// let mut nine = game.left(9).unwrap();
/// let [x, y] = nine.position();
/// assert!((x + 20.0).hypot(y) < 2.0);
/// nine.hand_back();
/// # Ok::<(), reasm::control::Error>(())
/// ```
pub mod control {
    pub use crate::lab::control::{Controller, Error, Match};
    pub use crate::player::Order;
}
