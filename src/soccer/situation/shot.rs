//! The search for the best shot.

use super::kicker::Kicker;
use super::{Kick, Manner, Situation, logistic};
use crate::geometry::pitch::{HALF_LENGTH, RIGHT_GOAL};
use crate::geometry::{Point, Polar, Vector};
use crate::world::{Party, Play, Restart};

/// The logistic curve of this many times a margin is close to the normal distribution's.
const LOGISTIC_PER_SIGMA: f64 = 1.7;
/// The whole ball must cross the line, and its flight is noisy.
const OVER_THE_LINE_M: f64 = 0.3;
/// Where a later shot is taken to be aimed, in half goal widths.
const LATER_AIMS: [f64; 2] = [-0.82, 0.82];
/// The speed of a later shot, as a share of the ball's fastest.
const LATER_SPEED_SHARE: f64 = 0.85;

pub fn search(situation: &Situation, kicker: &Kicker) -> Option<Kick> {
    let (world, tuning) = (situation.world, &situation.tuning.shot);
    let indirect = world.game.restart() == Some((Restart::IndirectFreeKick, Party::Us))
        || world.own_restart.is_some_and(|restart| restart.kind == Restart::IndirectFreeKick);
    let only_chance = matches!(world.game.play, Play::Penalty { .. }) && !kicker.may_touch_twice;
    if indirect || (kicker.ball.distance_to(RIGHT_GOAL) > tuning.range_m && !only_chance) {
        return None;
    }
    let mut best = None;
    for index in 0..tuning.targets {
        let across = (f64::from(index) + 0.5) / f64::from(tuning.targets) - 0.5;
        let target = Point::new(HALF_LENGTH, across * situation.server.goal_width);
        let way = target - kicker.ball;
        let along = way.resized(1.0);
        let at_once = kicker.top_speed(along);
        let set_up = situation.set_up_speed(along);
        for (speed, needs_set_up) in [(at_once, false), (set_up, true)] {
            if needs_set_up && set_up <= at_once {
                continue;
            }
            let Some(cycles) = kicker.flight_cycles(distance_into_goal(way), speed) else {
                continue;
            };
            let (head_start, kept) = situation.set_up_cost(needs_set_up);
            let lane = situation.rivals().lane(
                kicker.ball,
                along * speed,
                cycles - 1,
                head_start + situation.tuning.rivals.alert_cycles,
            );
            let kick = Kick {
                needs_set_up,
                lane,
                guess: lane.safety * on_target(situation, kicker.ball, target),
                ..Kick::new(Manner::Shot, target, along * speed, cycles)
            };
            situation.keep_better(&mut best, situation.appraised(kick, kept, 1.0));
        }
    }
    best
}

/// How far a shot travels until it is surely over the line.
fn distance_into_goal(to_line: Vector) -> f64 {
    to_line.length() * (1.0 + OVER_THE_LINE_M / to_line.x.max(OVER_THE_LINE_M))
}

/// The chance that noise leaves a shot between the posts.
pub fn on_target(situation: &Situation, from: Point, target: Point) -> f64 {
    let way = target - from;
    let half_goal = situation.server.goal_width / 2.0;
    let scatter = situation.tuning.shot.scatter * way.length();
    // From the side, the goal's mouth is narrower across the line of the shot.
    let squareness = way.resized(1.0).x.max(0.0);
    let inside =
        |gap: f64| logistic(LOGISTIC_PER_SIGMA * gap * squareness / (scatter + f64::EPSILON));
    (inside(half_goal - target.y) + inside(half_goal + target.y) - 1.0).max(0.0)
}

/// The chance of scoring from a place later on, when the opponents have had cycles to close in.
pub fn chance_from(situation: &Situation, place: Point, closing_cycles: f64) -> f64 {
    let server = situation.server;
    let speed = LATER_SPEED_SHARE * server.ball_speed_max;
    let chance = |aim: f64| {
        let target = Point::new(HALF_LENGTH, aim * server.goal_width / 2.0);
        let way = target - place;
        let (mut left, mut step, mut cycles) = (distance_into_goal(way) - speed, speed, 0);
        while left > 0.0 && cycles < super::kicker::LONGEST_FLIGHT {
            step *= server.ball_decay;
            left -= step;
            cycles += 1;
        }
        let lane = situation.rivals().lane(
            place,
            way.resized(speed),
            cycles,
            closing_cycles + situation.tuning.rivals.alert_cycles,
        );
        lane.safety * on_target(situation, place, target)
    };
    LATER_AIMS.into_iter().map(chance).fold(0.0, f64::max)
}
