//! The game as a player plays it.

mod behaviors;
pub mod extension;
mod features;
pub mod formation;
mod situation;
mod skills;
mod tuning;

pub use behaviors::{BEHAVIORS, Event, Task, Turn};
pub use situation::Situation;
pub use skills::Orders;
pub use tuning::{Tuning, TuningKey};

use crate::mind::network::{Network, Vocabulary};
use formation::Formation;

/// What behaviors compete for, in the order in which they run.
pub const RESOURCES: [&str; 4] = ["body", "neck", "voice", "arm"];

/// All that a team's players know before the match. They share it, and only read it.
#[derive(Clone, Debug)]
pub struct Playbook {
    pub network: Network,
    pub formation: Formation,
    pub tuning: Tuning,
}

/// The names that a network may use.
pub fn vocabulary() -> Vocabulary {
    let added = extension::Extensions::installed();
    Vocabulary {
        features: features::FEATURES
            .iter()
            .map(|own| own.0)
            .chain(added.features.iter().map(|new| new.0))
            .collect(),
        behaviors: BEHAVIORS
            .iter()
            .map(|own| own.0)
            .chain(added.behaviors.iter().map(|new| new.0))
            .collect(),
        resources: RESOURCES.to_vec(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_names_every_feature_and_behavior() {
        let manual = include_str!("../../docs/vocabulary.md");
        let vocabulary = super::vocabulary();
        for name in vocabulary.features.iter().chain(&vocabulary.behaviors) {
            assert!(manual.contains(&format!("`{name}`")), "docs/vocabulary.md lacks `{name}`");
        }
    }
}
