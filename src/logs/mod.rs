//! The files that a match leaves behind.

mod frame;

pub use frame::*;
