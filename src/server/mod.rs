//! The simulator as a server: its clients over UDP, and its clock.

mod director;
mod monitors;
mod pacing;
mod post;
mod sockets;
mod stadium;
#[cfg(test)]
mod tests;

pub use director::Director;
pub use monitors::MONITOR_VERSIONS;
pub use pacing::{Outcome, serve};
pub use sockets::Listeners;
pub use stadium::{CLIENT_VERSIONS, Stadium};
