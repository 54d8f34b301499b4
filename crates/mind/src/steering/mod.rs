//! Context steering, in the building blocks of Wagner, Olson and Dockhorn.
//!
//! ```text
//! perception ─► behaviors ─► aggregation ─► memory ─► decision ─► control
//! ```
//!
//! A [`Profile`] chooses each block and never changes. Each agent keeps a [`Steering`] of its own.

mod aggregation;
mod behavior;
mod control;
mod decision;
mod map;
mod memory;
mod profile;
#[cfg(test)]
mod tests;

use aggregation::Aggregate;
pub use aggregation::Aggregation;
use behavior::Objective;
pub use behavior::Percept;
pub use control::Heading;
pub use map::{MAX_DIRECTIONS, Map, Maps};
use memory::Memory;
pub use profile::Profile;
use reasm_base::geometry::{Point, Vector};

/// Room for so many is made at the start, so that a step allocates nothing.
const USUAL_PERCEPTS: usize = 64;

/// One agent's steering: what it remembers, and room to work in.
#[derive(Clone, Debug)]
pub struct Steering {
    percepts: Vec<Percept>,
    interest: Aggregate,
    danger: Aggregate,
    memory: Memory,
    maps: Maps,
    heading: Option<Heading>,
}

impl Default for Steering {
    fn default() -> Self {
        let (interest, danger, memory, maps) = Default::default();
        Self {
            percepts: Vec::with_capacity(USUAL_PERCEPTS),
            interest,
            danger,
            memory,
            maps,
            heading: None,
        }
    }
}

impl Steering {
    /// Takes one step's decision for an agent at `place`. There is none if no direction has interest.
    pub fn steer(
        &mut self,
        profile: &Profile,
        place: Point,
        percepts: impl Iterator<Item = Percept>,
    ) -> Option<Heading> {
        self.percepts.clear();
        percepts.for_each(|percept| self.percepts.push(percept));
        let mut classic = Vector::zero();
        self.interest.begin(profile.aggregation);
        self.danger.begin(profile.aggregation);
        for behavior in &profile.behaviors {
            let (aggregate, sign) = match behavior.objective() {
                Objective::Interest => (&mut self.interest, 1.0),
                Objective::Danger => (&mut self.danger, -1.0),
            };
            behavior.prefer(&profile.compass, place, &self.percepts, |preference| {
                classic += preference.peak * (sign * f64::from(preference.certainty));
                aggregate.add(preference);
            });
        }
        let now = Maps { interest: self.interest.finish(), danger: self.danger.finish() };
        self.maps = self.memory.blend(now, &profile.history);
        let last = self.heading.map(|heading| heading.direction);
        let wish = decision::decide(profile, &self.maps, classic, last);
        self.heading = wish.map(|wish| control::follow(profile, wish, last));
        self.heading
    }

    /// Starts afresh, as when the agent turns to another task.
    pub fn forget(&mut self) {
        self.memory.clear();
        self.heading = None;
    }

    /// The maps of the last decision, with their history blended in.
    pub fn maps(&self) -> &Maps {
        &self.maps
    }

    pub fn heading(&self) -> Option<Heading> {
        self.heading
    }
}
