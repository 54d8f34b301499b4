//! Where the simulator's messages go.

use std::fmt;

use reasm_rules::protocol::{CommandError, Cycle, Message, RefereeCall, Side};

use super::{Clock, PlayerId};

/// Somebody whom the simulator talks to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Client {
    Player(PlayerId),
    Coach(Side),
    Trainer,
}

/// Takes messages in the order in which the server would send them. A message is only lent: the
/// simulator fills the same buffer for the next client.
pub trait Outbox {
    fn send(&mut self, to: Client, message: &Message);

    /// Told once of each call, before the clients are. For the text log.
    fn note_call(&mut self, _at: Clock, _call: &RefereeCall) {}

    /// A line for the message board of every monitor.
    fn tell_monitors(&mut self, _cycle: Cycle, _line: fmt::Arguments<'_>) {}
}

/// Why a request was turned down, in the server's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Warning(&'static str),
    #[error("{0}")]
    Error(&'static str),
}

impl From<CommandError> for Refusal {
    fn from(error: CommandError) -> Self {
        Self::Error(error.name())
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Warning(text) => Self::Warning(text.to_owned()),
            Refusal::Error(text) => Self::Error(text.to_owned()),
        }
    }
}
