//! Running a behavior that another crate has added.

use super::{Turn, plain};
use crate::mind::goal_tree::Status;
use crate::soccer::extension::{Action, Extensions, View};
use crate::soccer::skills::run::Pace;

pub fn run(turn: &mut Turn, behavior: usize) -> Status {
    let finite = |place: [f64; 2]| place.iter().all(|part| part.is_finite());
    match View::show(turn.situation, Extensions::installed().behaviors[behavior].1) {
        Some(Action::RunTo(place)) if finite(place) => {
            turn.act(turn.legs(Pace::Hurry).run_to(place.into()))
        }
        Some(Action::Face(place)) if finite(place) => {
            turn.act(turn.legs(Pace::Jog).face(place.into()))
        }
        Some(Action::Kick { toward, speed }) if finite(toward) && speed >= 0.0 => {
            plain::kick_toward(turn, toward.into(), speed.min(turn.situation.server.ball_speed_max))
        }
        _ => Status::Failed,
    }
}
