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
mod threat;
mod threat_fit;
mod totals;
mod touch;

pub use events::Goal;
pub use observer::Observer;
pub use report::Report;
pub use tables::Table;
pub use threat::Threat;
pub use threat_fit::fit_threat;
pub use totals::Totals;
pub use touch::{Touch, TouchKind};
