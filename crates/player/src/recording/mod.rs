//! Recordings of all that one agent was given and sent, from which its match can be replayed.

mod file;
mod ocl;

pub use file::{
    AgentKind, EventKind, RecordedEvent, RecordingHeader, RecordingReader, RecordingWriter,
};
pub use ocl::ocl_identity;
