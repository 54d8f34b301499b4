//! The embedded server: rcssserver 19's physics, referee and sensors, with no I/O and no clock.
//!
//! [`Simulator`] is what drivers talk to. [`Play`] is its core without the sensors, which can also
//! be stepped with a given [`Luck`] to retrace a logged match.

mod actions;
mod collisions;
mod dice;
mod field;
mod frame;
mod luck;
mod outbox;
mod play;
mod player;
mod player_types;
mod quick;
mod referee;
mod roster;
mod rules;
mod senses;
mod settings;
mod simulator;
mod staff;
#[cfg(test)]
mod tests;
mod trainer;

pub use field::{Clock, Field};
pub use frame::frame_of;
pub use luck::{Luck, Mover, Wager};
pub use outbox::{Client, Outbox, Refusal};
pub use play::Play;
pub use player::{Attempt, Player, PlayerId};
pub use referee::{is_shoot_out, offender, taker};
pub use rules::{Rules, RulesError};
pub use senses::Onlooker;
pub use simulator::Simulator;
