//! The simulator as a server: its logs, and its clients over UDP.

mod game_log;

pub use game_log::{GameLog, frame_of};
