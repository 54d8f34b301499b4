//! What rcssserver and its clients say to each other, as types and as text.
//!
//! Values are as they stand on the wire: nothing here is mirrored for the right team.
//! `str::parse` reads a message or a command, and `Display` prints it.

mod coach_command;
mod command;
mod compression;
mod game;
mod landmark;
mod message;
mod monitor;
mod names;
mod parameter_table;
mod params;
mod see;
mod sense_body;
pub mod sexpr;
mod text;

pub use coach_command::*;
pub use command::*;
pub use compression::*;
pub use game::*;
pub use landmark::*;
pub use message::*;
pub use monitor::MonitorCommand;
pub use parameter_table::{ParameterError, ParameterTable, ParameterValue};
pub use params::*;
pub use see::*;
pub use sense_body::*;
pub use sexpr::ParseError;
pub use text::*;

/// Words that are said or heard. Those of a usual length are held without an allocation.
pub type Speech = smol_str::SmolStr;
