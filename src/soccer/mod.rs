//! The game as a player plays it.

mod behaviors;
pub mod extension;
pub(crate) mod features;
pub mod formation;
mod idle;
pub mod models;
#[cfg(test)]
mod reference;
mod script;
mod situation;
mod skills;
mod steering;
mod tuning;

pub use behaviors::{BEHAVIORS, Event, Order, Task, Turn, on_the_ground};
pub use idle::Idler;
pub use script::{Faults, Scripts};
pub use situation::{Kick, Manner, Situation, cues};
pub use skills::Orders;
pub use steering::{Helm, Job, SteeringProfiles};
pub use tuning::{Tuning, TuningKey};

use crate::files::{FileError, Source};
use crate::mind::idle::Habits;
use crate::mind::network::{Network, Vocabulary};
use crate::protocol::TEAM_SIZE;
use formation::Formation;
use models::Models;

/// What behaviors compete for, in the order in which they run.
pub const RESOURCES: [&str; 4] = ["body", "neck", "voice", "arm"];
pub const BODY: usize = 0;
pub const NECK: usize = 1;
pub const VOICE: usize = 2;

/// All that a team's players know before the match. They share it, and only read it.
#[derive(Clone, Debug)]
pub struct Playbook {
    /// The brain: a network, or evaluators in its place.
    pub network: Network,
    /// The names that the network was read with.
    pub vocabulary: Vocabulary,
    pub scripts: Scripts,
    /// Each player's personality, by number from 1.
    pub biases: [Vec<f64>; TEAM_SIZE],
    pub formation: Formation,
    pub models: Models,
    pub tuning: Tuning,
    pub steering: SteeringProfiles,
    pub habits: Habits,
}

/// Reads a network for the soccer team.
pub fn parse_network(source: &Source, vocabulary: &Vocabulary) -> Result<Network, FileError> {
    Network::parse_with_needs(source, vocabulary, &resource_of)
}

/// The resource that a behavior cannot run without.
pub fn resource_of(behavior: usize) -> Option<usize> {
    Some(Task::of(behavior).resource())
}

/// The names that a network may use, but for those of scripts.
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
    use super::*;

    #[test]
    fn a_module_uses_what_its_behavior_needs_and_may_not_leave_it_out() {
        let parse = |module: &str| {
            parse_network(
                &Source::new("n.toml", &format!("module = [{{ {module} }}]")),
                &vocabulary(),
            )
        };
        for (module, resource) in [
            ("name = 'look_around'", "neck"),
            ("name = 'talk'", "voice"),
            ("name = 'hold'", "body"),
        ] {
            assert_eq!(
                RESOURCES[parse(module).unwrap().module(0).uses.trailing_zeros() as usize],
                resource
            );
        }
        let error = parse("name = 'hold', uses = ['arm']").unwrap_err();
        assert!(error.message().contains("`hold` needs `body`"), "{error}");
    }

    #[test]
    fn features_serve_as_propositions_without_being_defined() {
        let text = "module = [{ name = 'shoot', when = 'ball_kickable & we_have_ball' }]";
        assert_eq!(
            parse_network(&Source::new("n.toml", text), &vocabulary()).unwrap().modules().len(),
            1
        );
    }
}
