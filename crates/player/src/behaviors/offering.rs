//! Offering for a pass: at a free spot, or by a run in behind their defence.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{GOAL_AREA_LENGTH, HALF_LENGTH};
use reasm_mind::goal_tree::{Status, Subgoals};

use super::{Actor, Hurdle, Route, Task, moving};
use crate::search::space;
use crate::situation::Situation;
use crate::skills::Job;

pub fn get_free(situation: &Situation, subgoals: &mut Subgoals<Task>) {
    let (evaluator, positioning) = (situation.evaluator(), situation.positioning());
    let (tuning, race) = (&situation.tuning.shape, situation.race());
    let (openness, offset) = space::free_spot(evaluator, positioning, race);
    let cycles_left = tuning.free_cycles;
    subgoals.offer(Some(openness), |steps| steps.push(Task::KeepOffset { offset, cycles_left }));

    // The run starts from the offside line, level with the free spot.
    let to =
        Point::new(situation.offside_line() + tuning.run_depth_m, (positioning.home() + offset).y);
    let start = positioning.legal_place(to);
    let is_on = situation.world.ball_is_running()
        && to.x < HALF_LENGTH - GOAL_AREA_LENGTH
        && start.distance_to(positioning.home()) <= tuning.free_radius_m
        && is_clear(situation, to);
    let merit = is_on.then(|| tuning.run_appeal * space::openness(evaluator, race, start));
    subgoals.offer(merit, |steps| steps.push(Task::RunInBehind { to, cycles_left }));
}

pub fn plan_run(actor: &Actor, to: Point, cycles_left: u32, subgoals: &mut Subgoals<Task>) {
    let pace = moving::pace_to(actor, actor.situation.positioning().legal_place(to));
    let route = Route { to, job: Job::GetFree, pace, hurdles: Hurdle::ALL };
    subgoals.push(Task::Travel { route, cycles_left });
}

/// The run fails once an opponent covers its end.
pub fn check_run(actor: &Actor, to: Point) -> Status {
    if is_clear(actor.situation, to) { Status::Active } else { Status::Failed }
}

fn is_clear(situation: &Situation, place: Point) -> bool {
    let room_m = situation.tuning.shape.run_depth_m;
    situation.world.opponents.iter().all(|track| track.position.distance_to(place) >= room_m)
}
