//! A team's files, loaded.

use reasm_mind::idle::Habits;
use reasm_mind::network::Network;
use reasm_rules::protocol::TEAM_SIZE;

use crate::behaviors::Catalog;
use crate::belief::World;
use crate::formation::Formation;
use crate::models::Models;
use crate::scripts::{Context, Scripts};
use crate::situation::Situation;
use crate::skills::SteeringProfiles;
use crate::tuning::Tuning;

/// All that a team's players know before the match. They share it, and only read it.
#[derive(Clone, Debug)]
pub struct Playbook {
    /// The brain: a network, or evaluators in its place.
    pub network: Network,
    /// The features and behaviors that the network was read with.
    pub catalog: Catalog,
    pub scripts: Scripts,
    /// Each player's personality, by number from 1.
    pub biases: [Vec<f64>; TEAM_SIZE],
    pub formation: Formation,
    pub models: Models,
    pub tuning: Tuning,
    pub steering: SteeringProfiles,
    pub habits: Habits,
}

impl Playbook {
    /// The modules among which a policy can choose: those for the body that are no policies themselves.
    pub fn body_modules(&self) -> impl Iterator<Item = usize> {
        self.catalog.body_modules(&self.network)
    }

    /// What a player with this belief decides from. A reference to it gives the network's features.
    #[inline]
    pub fn context<'a>(&'a self, world: &'a World) -> Context<'a> {
        let situation = Situation::new(world, &self.tuning, &self.formation, &self.models);
        Context::new(situation, &self.catalog, &self.scripts)
    }
}
