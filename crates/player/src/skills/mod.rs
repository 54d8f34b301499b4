//! How things are done: single commands worked out from the physics.

mod actions;
pub mod look;
mod steering;
pub mod talk;

pub use actions::{Actions, BODY, NECK, RESOURCES, VOICE};
pub use steering::{Job, SteeringProfiles, SteeringState};
