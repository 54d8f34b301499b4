//! A team's files, loaded.

use reasm_mind::idle::Habits;
use reasm_mind::network::{Condition, Network};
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
    /// The first whose condition holds takes the main one's place.
    pub other_formations: Vec<(Condition, Formation)>,
    /// What the coach decides by.
    pub coach: Network,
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

    /// The formation that a player with this belief goes by.
    pub fn formation_of(&self, world: &World) -> &Formation {
        let other = world.formation.and_then(|number| self.other_formations.get(number));
        other.map_or(&self.formation, |(_, formation)| formation)
    }

    /// What a player with this belief decides from. A reference to it gives the network's features.
    #[inline]
    pub fn context<'a>(&'a self, world: &'a World) -> Context<'a> {
        let situation = Situation::new(world, &self.tuning, self.formation_of(world), &self.models);
        Context::new(situation, &self.catalog, &self.scripts)
    }
}
