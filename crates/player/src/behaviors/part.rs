//! Carrying out a part in a set play, one step at a time.

use reasm_base::geometry::pitch::FIELD;
use reasm_mind::goal_tree::{Status, Subgoals};

use super::{Actor, Delivery, Hurdle, Route, Task, moving, on_ball, stand_ready};
use crate::belief::Stage;
use crate::evaluate::restart;
use crate::set_play::{PlayStep, SetPlay};

const NEXT_STEP: Task = Task::Reflex("next step", |actor| {
    actor.actions.steps_done += 1;
    Status::Completed
});

/// Plans the next step, or acts for one cycle where the player has only to wait.
pub fn activate(
    play: usize,
    plays: &[SetPlay],
    actor: &Actor,
    subgoals: &mut Subgoals<Task>,
) -> Status {
    let (situation, roles) = (actor.situation, &plays[play].roles);
    let world = situation.world;
    let Some(part) = world.part.filter(|part| part.play == play && part.stage != Stage::Over)
    else {
        return Status::Failed;
    };
    let (role, place) = (&roles[part.role], |at| part.place(at).clamp(FIELD.min, FIELD.max));
    let mut for_a_cycle = |name, act| {
        subgoals.push(Task::Briefly { name, act, cycles_left: 1 });
        Status::Active
    };
    if part.stage == Stage::SettingUp {
        return match role.at {
            Some(at) => {
                let place = situation.positioning().legal_place(place(at));
                subgoals.push(Task::WaitAt { place, cycles_left: 1 });
                Status::Active
            }
            None if world.ball_is_running() => for_a_cycle("hold", on_ball::hold),
            None if restart::taker_is_set(world, true) => {
                for_a_cycle("wait for the others", moving::stand)
            }
            // Another module walks the taker to the ball.
            None => Status::Failed,
        };
    }
    let is_mine = world
        .called_pass
        .is_some_and(|it| it.kicked && it.receiver == world.identity.unum)
        || world.ball_is_running() && situation.race().mine <= situation.race().teammate_cycles();
    let task = match role.steps.get(part.steps_done + actor.actions.steps_done) {
        None => return Status::Completed,
        Some(PlayStep::Receive) if situation.kicker().is_some() => None,
        Some(PlayStep::Receive) if is_mine => return for_a_cycle("intercept", moving::intercept),
        Some(PlayStep::Receive) => {
            return for_a_cycle("wait for the ball", |it| stand_ready(it, None));
        }
        Some(&PlayStep::Wait(cycles_left)) => {
            Some(Task::Briefly { name: "wait", act: moving::stand, cycles_left })
        }
        Some(&PlayStep::GoTo(to)) => {
            let route = Route { hurdles: Hurdle::ALL, ..Route::to(place(to)) };
            Some(Task::Travel { route, cycles_left: Task::NO_LIMIT })
        }
        Some(&PlayStep::PassTo(role)) => Some(Task::Deliver(Delivery::To(part.cast[role]))),
        Some(PlayStep::PassIfSafe { .. }) if situation.kicker().is_none() => {
            return for_a_cycle("get to the ball", moving::intercept);
        }
        Some(PlayStep::PassIfSafe { roles, least_success }) => roles
            .iter()
            .map(|role| part.cast[*role])
            .find(|unum| {
                situation.pass_to(*unum).is_some_and(|it| it.outlook.success >= *least_success)
            })
            .map(|unum| Task::Deliver(Delivery::To(unum))),
        Some(&PlayStep::KickTo { place, speed }) => {
            Some(Task::Deliver(Delivery::Toward(part.place(place), speed)))
        }
        Some(&PlayStep::Behavior { behavior, cycles }) => {
            Some(Task::Timed { behavior, cycles_left: cycles.unwrap_or(Task::NO_LIMIT) })
        }
    };
    subgoals.offer(Some(1.0), |steps| steps.extend(task.into_iter().chain([NEXT_STEP])));
    // A step that cannot be done is left out.
    subgoals.offer(Some(0.0), |steps| steps.push(NEXT_STEP));
    Status::Active
}
