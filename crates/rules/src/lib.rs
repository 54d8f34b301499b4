//! The laws and the words of the RoboCup 2D soccer server, written once for players and simulator alike.

pub mod logs;
pub mod physics;
pub mod protocol;
