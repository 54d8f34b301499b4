//! Decision machinery that knows no soccer.

pub mod goal_tree;
pub mod network;
