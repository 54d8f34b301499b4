//! What decides a message's wording: who gets it, and in which protocol.

use crate::protocol::{Message, SenseBody, Side, Unum};

/// Who gets a message. A few are worded differently for each kind of client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    Player(Side, Unum),
    Coach,
    Trainer,
    /// Nobody in particular: a player's wording, without the player's own state.
    Anybody,
}

/// Prints a message as a client of some protocol version gets it.
pub struct InVersion<'a> {
    pub message: &'a Message,
    pub to: Recipient,
    pub version: u32,
    /// The receiver's last `sense_body`, parts of which `fullstate` repeats.
    pub body: &'a SenseBody,
}
