//! What a learnt policy sees and does, as numbers.
//!
//! A seat in training and a policy in a team go through these same functions, so a policy plays on
//! exactly what it was trained on. Trained policies depend on every order, count and scale here, and
//! `tests/formats/policy` holds them to it. A new layout needs a new name.

mod actions;
mod commands;
mod observations;
mod senses;
mod sheet;

use std::fmt::Debug;
use std::sync::Arc;

pub use actions::{ActionKind, SKILLS, Skill};
pub use commands::{BODY_COMMANDS, COMMAND_FIELDS, commands_of};
pub use observations::ObservationKind;
pub use sheet::{FAR_M, NEAR_M, Names, Numbers, Sheet};

use crate::situation::Situation;

/// A trained function from one list of numbers to another.
pub trait Model: Debug + Send + Sync {
    /// `None` if it fails.
    fn run(&self, inputs: &[f32]) -> Option<Vec<f32>>;
}

/// A model that a team file has named.
#[derive(Clone, Debug)]
pub struct Policy {
    pub name: &'static str,
    pub observations: ObservationKind,
    /// `None` for one that serves as a feature.
    pub actions: Option<ActionKind>,
    pub model: Arc<dyn Model>,
}

impl Policy {
    /// What the model makes of the situation, unless that holds a NaN.
    pub fn outputs(&self, situation: &Situation) -> Option<Vec<f32>> {
        let mut seen = vec![0.0; self.observations.names().len()];
        self.observations.write(situation, &mut Numbers::new(&mut seen));
        let outputs = self.model.run(&seen)?;
        outputs.iter().all(|output| !output.is_nan()).then_some(outputs)
    }

    /// Of the choices that are allowed, the one with the highest output.
    pub fn choose(&self, situation: &Situation, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let outputs = self.outputs(situation)?;
        let choices = (0..outputs.len()).filter(|&choice| allowed(choice));
        choices.min_by(|&a, &b| outputs[b].total_cmp(&outputs[a]))
    }
}
