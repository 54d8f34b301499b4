//! Writing what a game leaves behind: its two logs, and a recording of each agent.

mod game_log;
mod game_records;
mod recorder;

pub use game_log::GameLog;
pub use game_records::{Outputs, Records, finish, play_recorded};
pub use recorder::Recorder;
