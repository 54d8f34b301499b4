//! What can be learnt from the logs and recordings of matches.

mod conform;
mod estimate;
pub mod replay;
pub mod stats;
pub mod tables;

pub use conform::Conformance;
pub use estimate::Estimate;
