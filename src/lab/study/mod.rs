//! Studying networks by playing them: the paper's experiments, tuning and learning.

mod ablation;
mod arbitration;
mod arena;
mod crowd;
pub mod experiment;
mod findings;
mod journal;
mod knob;
pub mod learn;
pub mod plot;
mod room;
mod row;
mod trace;
pub mod tune;
mod tyrrell;

pub use arena::Arena;
pub use findings::{Findings, Ranking};
pub use journal::Journal;
pub use knob::Knobs;
pub use row::Row;
pub use trace::feature_trace;
