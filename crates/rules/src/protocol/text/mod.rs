//! Parsers and printers. Each file holds both directions of one kind of text, and
//! `parse(print(x)) == x` for everything that the server or a client can say.

mod coach_command;
mod command;
mod hear;
mod message;
#[cfg(test)]
mod samples;
mod see;
mod sense_body;
#[cfg(test)]
mod tests;
mod truth;
mod wording;

pub use command::{Datagram, commands_in, is_sayable, parse_commands, switch_text};
pub use wording::{InVersion, Recipient};

/// The client protocol that our players and coach speak, and that `Display` prints.
pub const PROTOCOL_VERSION: u32 = 19;
/// The size of the server's buffers, so the longest datagram in either direction, in bytes.
pub const LONGEST_DATAGRAM: usize = 8192;
/// The first protocol with a focus point.
pub const FOCUS_VERSION: u32 = 18;
