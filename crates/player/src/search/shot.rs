//! The search for the best shot.

use reasm_base::geometry::pitch::{HALF_LENGTH, RIGHT_GOAL};
use reasm_base::geometry::{Point, Polar};

use super::{Candidates, Hold, hold};
use crate::belief::{Party, Play, Restart};
use crate::evaluate::{FieldEvaluator, Kick, KickType, shooting};
use crate::predict::Kicker;

pub fn search(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    hold: Option<&Hold>,
    candidates: &mut Candidates,
) -> Option<Kick> {
    weigh_all(evaluator, kicker, hold, evaluator.tuning.shot.targets, candidates);
    candidates.take_best()
}

/// Offers the shots at so many places across the goal.
pub(super) fn weigh_all(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    hold: Option<&Hold>,
    targets: u32,
    candidates: &mut Candidates,
) {
    let (world, tuning) = (evaluator.world, &evaluator.tuning.shot);
    let indirect = world.game.restart() == Some((Restart::IndirectFreeKick, Party::Us))
        || world.own_restart.is_some_and(|restart| restart.kind == Restart::IndirectFreeKick);
    let only_chance = matches!(world.game.play, Play::Penalty { .. }) && !kicker.may_touch_twice;
    if (indirect && evaluator.state.cycles == 0)
        || (kicker.ball.distance_to(RIGHT_GOAL) > tuning.range_m && !only_chance)
    {
        return;
    }
    for index in 0..targets {
        let across = (f64::from(index) + 0.5) / f64::from(targets) - 0.5;
        let target = Point::new(HALF_LENGTH, across * evaluator.server.goal_width);
        let way = target - kicker.ball;
        let along = way.resized(1.0);
        let on_target =
            shooting::on_target(evaluator.server, evaluator.tuning, kicker.ball, target);
        let at_once = kicker.top_speed(along);
        let set_up = hold::set_up_speed(evaluator.server, hold, along);
        for (speed, needs_set_up) in [(at_once, false), (set_up, true)] {
            if needs_set_up && set_up <= at_once {
                continue;
            }
            let Some(cycles) = kicker.flight_cycles(shooting::distance_into_goal(way), speed)
            else {
                continue;
            };
            let (head_start, kept) = hold::set_up_cost(evaluator.tuning, hold, needs_set_up);
            let head_start = head_start + evaluator.tuning.rivals.alert_cycles;
            let lane = evaluator.opponents.lane(kicker.ball, along * speed, cycles - 1, head_start);
            let kick = Kick {
                needs_set_up,
                lane,
                guess: lane.safety * on_target,
                ..Kick::new(KickType::Shot, target, along * speed, cycles)
            };
            candidates.weigh(evaluator, kick, kept, 1.0);
        }
    }
}
