//! The files that a match leaves behind.

mod damage;
mod faults;
mod frame;
mod rcg;
mod rcl;

pub use faults::{CommandFaults, TeamFaults};
pub use frame::*;
pub use rcg::{LoggedParams, RcgReader, RcgVersion, RcgWriter, read_show};
pub use rcl::{RclEntry, RclLine, RclReader, RclWriter, Sender};
