//! The player and the coach, as state machines that read no clock and open no socket.

mod agreement;
mod brain;
mod coach;
mod coaching;
mod guided;
mod insight;
mod intervention;
mod plan;
mod player;
mod player_types;
mod recovery;
mod schedule;
mod scouting;
#[cfg(test)]
mod tests;

pub use guided::Guidance;
use std::fmt::Display;
use std::time::Duration;

pub use agreement::MAX_SET_PLAYS;
pub use brain::Brain;
pub use coach::Coach;
pub use coaching::Coaching;
pub use insight::{Choice, DecidedBy, Insight, WeighedKick};
pub use intervention::{Intervention, Refusal, Reloaded};
pub use plan::GoalLine;
pub use player::Player;
use reasm_rules::protocol::Message;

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

    fn tally(&self) -> Tally;

    /// Makes the agent believe that it sent this datagram instead of its last decision.
    fn assume_sent_text(&mut self, _datagram: &str) {}

    /// A player's, once the server has answered `init`.
    fn brain(&self) -> Option<&Brain> {
        None
    }

    /// Takes effect with the next decision. A driver that records keeps each one that is not refused.
    fn intervene(&mut self, intervention: &Intervention) -> Result<(), Refusal>;
}

/// How an agent has kept up with the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    /// The cycles that it was told of, stoppage cycles included.
    pub cycles: u64,
    /// Cycles without a decision, or whose dash or turn did not reach the server in time.
    pub missed_cycles: u64,
    /// `error` and `warning` messages.
    pub server_errors: u64,
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            cycles: self.cycles + other.cycles,
            missed_cycles: self.missed_cycles + other.missed_cycles,
            server_errors: self.server_errors + other.server_errors,
        }
    }
}

impl Tally {
    fn note(&mut self, message: &Message) {
        if let Message::Error(text) | Message::Warning(text) = message {
            tracing::warn!("the server complains: {}", text.escape_debug());
            self.server_errors += 1;
        }
    }
}
