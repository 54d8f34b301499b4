//! What rcssserver and its clients say to each other, as types and as text.
//!
//! Values are as they stand on the wire: nothing here is mirrored for the right team.

mod command;
mod game;
mod landmark;
mod message;
mod parameter_table;
mod params;
mod see;
mod sense_body;

pub use command::*;
pub use game::*;
pub use landmark::*;
pub use message::*;
pub use params::*;
pub use see::*;
pub use sense_body::*;
