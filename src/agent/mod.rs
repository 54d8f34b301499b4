//! The player and the coach, as state machines that read no clock and open no socket.

mod brain;

pub use crate::world::Identity;
pub use brain::Brain;

use std::fmt::Display;
use std::time::Duration;

use crate::protocol::Message;

/// A client of the server. Messages and wake-ups go in, commands and the next wake-up come out.
///
/// `now` is the time since the agent started. After each call a driver takes the commands and
/// sends them; the very first, which waits from the start, is the `init`. A driver without a clock
/// may pass any `now`, never wake the agent, and end each cycle's messages with `Think`.
pub trait Agent {
    type Command: Display;

    fn receive(&mut self, now: Duration, message: &Message);

    /// Called when the time that [`Agent::next_wake`] asked for has come.
    fn wake(&mut self, now: Duration);

    fn next_wake(&self) -> Option<Duration>;

    /// Moves the commands that wait to be sent to the end of `commands`.
    fn take_commands(&mut self, commands: &mut Vec<Self::Command>);
}
