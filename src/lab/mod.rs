//! Matches, series of them, and what can be learnt from their logs.

mod estimate;
pub mod hosted;
pub mod series;
pub mod stats;

pub use estimate::Estimate;
