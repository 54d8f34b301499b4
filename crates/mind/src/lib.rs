//! Decision machinery that knows no soccer.

pub mod arbitration;
pub mod assignment;
pub mod goal_tree;
pub mod idle;
pub mod network;
pub mod perceptron;
pub mod possession;
pub mod route;
pub mod steering;

pub use reasm_base::files::{FileError, Source};
