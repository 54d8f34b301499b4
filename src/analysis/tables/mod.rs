//! Logs and recordings as tables: one line of JSON for each row, which Arrow reads.

mod decisions;
mod log;
mod rows;

pub use decisions::decisions;
pub use log::{commands, log};
pub use rows::Rows;
