//! Matches, series of them, and what can be learnt from their logs.

mod conform;
pub mod control;
pub mod embedded;
mod estimate;
pub mod fit;
#[cfg(test)]
mod format_tests;
pub mod hosted;
pub mod replay;
pub mod scenario;
pub mod series;
pub mod signature;
pub mod stages;
pub mod stats;
#[cfg(any(test, fuzzing))]
pub mod stress;
pub mod study;
#[cfg(test)]
mod team_tests;

pub use conform::Conformance;
pub use estimate::Estimate;
