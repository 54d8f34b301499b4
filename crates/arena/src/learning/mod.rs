//! Games for learners: a task, the seats that the caller moves, and many episodes at once.

mod batch;
mod episode;
mod setup;
mod state;
mod task;

pub use batch::{Batch, Observed, Stepped};
pub use episode::{Episode, Outcome};
pub use setup::{Setup, Sight};
pub use task::Task;
