//! Idle behaviors, after Souza and Velho: what an agent does with the resources that nothing claims.

mod controller;
mod habits;
mod look_at;
mod wander;

pub use controller::{Behaviors, Controller};
pub use habits::{Habit, Habits, Pastime};
pub use look_at::{Head, LookAt, Survey};
pub use wander::{Outlook, Stroll, Wander, WanderProfile};
