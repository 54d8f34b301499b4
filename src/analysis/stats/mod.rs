//! What happened in a match, worked out from its frames.

mod alertness;
mod events;
mod flow;
mod observer;
mod report;
mod stamina;
mod tables;
#[cfg(test)]
mod tests;
mod totals;
mod touch;

pub use events::Goal;
pub use observer::Observer;
pub use report::Report;
pub use tables::Table;
pub use totals::Totals;
pub use touch::{Touch, TouchKind};
