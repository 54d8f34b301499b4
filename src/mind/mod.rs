//! Decision machinery that knows no soccer.

pub mod network;
