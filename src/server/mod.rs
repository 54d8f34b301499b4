//! The simulator as a server: its logs, and its clients over UDP.

mod game_log;
mod monitors;
mod pacing;
mod post;
mod sockets;
mod stadium;
#[cfg(test)]
mod tests;

pub use game_log::{GameLog, frame_of};
pub use monitors::MONITOR_VERSIONS;
pub use pacing::{Outcome, serve};
pub use sockets::Listeners;
pub use stadium::CLIENT_VERSIONS;
