//! Reading files as people really save them, writing them safely, and saying where they are wrong.

mod claim;
mod edit;
mod error;
mod gzip;
mod heir;
mod lines;
mod names;
mod paths;
mod program;
mod read;
mod settings;
mod survey;
mod toml;
mod unfinished;
mod write;

pub use claim::{Claim, contents_of, fingerprint, program_fingerprint};
pub use edit::{set_value, spelling};
pub use error::FileError;
pub use heir::{HEIR_KEYS, inherit};
pub use lines::Lines;
pub use names::{LONGEST_NAME, find_name, nearest_name, suggestion};
pub use paths::{beside, directory_of, existing, files_in, has_extension};
pub use program::{declare_program, program_command};
pub use read::{Source, open};
pub use survey::{Demand, Survey};
pub use unfinished::abandon_writes;
pub use write::{AtomicFile, WriteError, create_directory, write_atomic, write_new};

pub use self::toml::{Document, Table, Value};
