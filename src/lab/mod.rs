//! Matches, series of them, and what can be learnt from their logs.

mod estimate;
pub mod series;

pub use estimate::Estimate;
