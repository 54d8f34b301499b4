//! Games as values: two teams on the embedded simulator, and set scenes for them.
//!
//! A [`Game`] can be cloned, reset and stepped, and writes no file. Logs, recordings and statistics
//! come from a [`Watcher`]. Each [`Seat`] is filled by one of our players or by the caller.

mod game;
pub mod learning;
mod lineup;
pub mod scenario;
mod seats;
mod watcher;

pub use game::{Game, GameResult};
pub use lineup::{Lineup, Seat, distinct, player_seed};
pub use seats::Clients;
pub use watcher::Watcher;
