//! Behavior networks: Dorer's REASM, and Maes' MASM as a baseline.
//!
//! A [`Network`] is read from TOML and never changes. Each agent keeps an [`Activation`] of its own.

mod activation;
mod atoms;
mod condition;
mod dead;
mod definition;
mod evaluators;
mod experience;
mod flow;
mod formula;
mod graph;
mod lacks;
mod load;
mod masm;
mod parameters;
mod picture;
mod pool;
mod reasm;
mod selection;
mod trace;
mod truth;
mod warnings;

#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

pub use activation::Activation;
pub use condition::Condition;
pub use dead::Bounds;
pub use definition::{Definition, Shape};
pub use experience::{Experience, Outcomes};
pub use flow::Flow;
pub use formula::{Formula, Literal};
pub use graph::{Atom, Effect, Features, Goal, Link, Module, Network, Vocabulary};
pub use lacks::{Lack, Lacks};
pub use parameters::Parameters;
pub use picture::Picture;
pub use trace::Trace;
