//! Running a behavior that another crate has added.

use reasm_mind::goal_tree::Status;

use super::{Actor, plain};
use crate::extension::{Action, AddedBehavior, View};
use crate::predict::Pace;

pub fn run(actor: &mut Actor, behavior: AddedBehavior) -> Status {
    let finite = |place: [f64; 2]| place.iter().all(|part| part.is_finite());
    match View::show(actor.situation, behavior) {
        Some(Action::RunTo(place)) if finite(place) => {
            actor.act(actor.legs(Pace::Hurry).run_to(place.into()))
        }
        Some(Action::Face(place)) if finite(place) => {
            actor.act(actor.legs(Pace::Jog).face(place.into()))
        }
        Some(Action::Kick { toward, speed }) if finite(toward) && speed >= 0.0 => {
            plain::kick_within_limit(actor, toward.into(), speed)
        }
        _ => Status::Failed,
    }
}
