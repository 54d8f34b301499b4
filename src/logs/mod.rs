//! The files that a match leaves behind.

mod damage;
mod faults;
mod frame;
mod ocl;
mod rcg;
mod rcl;
mod recording;

pub use faults::{CommandFaults, TeamFaults};
pub use frame::*;
pub use ocl::ocl_identity;
#[cfg(test)]
pub use rcg::{JSON_LOG, TEXT_LOG};
pub use rcg::{LoggedParams, RcgReader, RcgVersion, RcgWriter, read_show};
pub use rcl::{RclEntry, RclLine, RclReader, RclWriter, Sender};
pub use recording::{
    AgentKind, Event, EventKind, RecordingHeader, RecordingReader, RecordingWriter,
};
