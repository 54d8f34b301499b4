//! The game as a player plays it.

pub mod formation;
