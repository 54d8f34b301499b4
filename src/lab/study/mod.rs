//! Studying networks by playing them: the paper's experiments, tuning and learning.

mod arena;
pub mod experiment;
mod journal;
mod knob;
pub mod learn;
pub mod plot;
mod row;
mod trace;
pub mod tune;
mod tyrrell;

pub use arena::Arena;
pub use journal::Journal;
pub use knob::Knobs;
pub use row::Row;
pub use trace::feature_trace;
