//! Studying a team by playing it: scenarios, the papers' experiments, tuning, learning and benchmarks.

mod ablation;
mod arbitration;
mod contest;
mod crowd;
pub mod experiment;
mod findings;
pub mod fit;
mod journal;
mod knob;
pub mod learn;
mod opponent;
pub mod plot;
mod room;
mod row;
pub mod scout;
mod setting;
pub mod signature;
pub mod stages;
mod tally;
mod trace;
pub mod trials;
pub mod tune;
mod tyrrell;

pub use contest::Contest;
pub use findings::{Findings, Ranking};
pub use journal::Journal;
pub use knob::Knobs;
pub use opponent::Opponent;
pub use row::Row;
pub use setting::Setting;
pub use trace::feature_trace;
