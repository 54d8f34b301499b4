//! The geometry of a shot at their goal.

use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::ServerParams;

use crate::predict::logistic;
use crate::tuning::Tuning;

/// The logistic curve of this many times a margin is close to the normal distribution's.
const LOGISTIC_PER_SIGMA: f64 = 1.7;
/// The whole ball must cross the line, and its flight is noisy.
const OVER_THE_LINE_M: f64 = 0.3;

/// How far a shot travels until it is surely over the line.
pub fn distance_into_goal(to_line: Vector) -> f64 {
    to_line.length() * (1.0 + OVER_THE_LINE_M / to_line.x.max(OVER_THE_LINE_M))
}

/// The chance that noise leaves a shot between the posts.
pub fn on_target(server: &ServerParams, tuning: &Tuning, from: Point, target: Point) -> f64 {
    let way = target - from;
    let half_goal = server.goal_width / 2.0;
    let scatter = tuning.shot.scatter * way.length();
    // From the side, the goal's mouth is narrower across the line of the shot.
    let squareness = way.resized(1.0).x.max(0.0);
    let inside =
        |gap: f64| logistic(LOGISTIC_PER_SIGMA * gap * squareness / (scatter + f64::EPSILON));
    (inside(half_goal - target.y) + inside(half_goal + target.y) - 1.0).max(0.0)
}
