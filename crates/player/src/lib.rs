//! One agent: a player or a coach, from the server's messages to its own commands.
//!
//! Each module uses only those that are declared above it.

// What a team's files say.
pub mod formation;
pub mod models;
pub mod set_play;
pub mod signals;
mod tuning;

pub mod belief;

pub mod predict;

pub mod evaluate;

mod search;

mod situation;

pub mod features;

pub mod extension;

pub mod policy;

mod skills;

mod behaviors;

mod scripts;

mod playbook;

mod agent;

pub mod recording;

#[cfg(test)]
mod tests;

pub use agent::{
    Agent, Brain, Choice, Coach, Coaching, DecidedBy, Guidance, Insight, Intervention,
    MAX_SET_PLAYS, Player, Refusal, Reloaded, Tally, WeighedKick,
};
pub use behaviors::{Catalog, Order, kept_name, on_the_ground};
pub use playbook::Playbook;
pub use scripts::{Context, Scripts};
pub use skills::{BODY, Job, NECK, SteeringProfiles};
pub use tuning::{Tuning, TuningKey};
