//! What a ball promises that is sent to nobody, by a clearance or a tackle.

use reasm_base::geometry::pitch::{HALF_LENGTH, LEFT_GOAL};
use reasm_base::geometry::{Point, Vector};

use super::{FieldEvaluator, Outlook, danger, ground_value, shooting};
use crate::predict::{BallPath, logistic};

/// A clearance has done its job if it gets away for this many cycles.
pub const GETAWAY_CYCLES: usize = 6;
/// A ball over our goal line this near a post counts as in, for its noise.
pub const POST_MARGIN_M: f64 = 2.5;
/// The doubt about a race for a ball that nobody has called.
const LOOSE_BALL_SPREAD_CYCLES: f64 = 2.0;

/// Where a ball that is sent off with this velocity is next played, and what that promises.
pub fn loose_ball(evaluator: &FieldEvaluator, velocity: Vector) -> (Point, Outlook) {
    let FieldEvaluator { world, server, tuning, opponents, .. } = evaluator;
    let (ball, danger_at) = (world.ball.position(), |place| danger(&tuning.value, place));
    let path = BallPath::new(ball, velocity, server.ball_decay);
    let on_pitch = path.places.len() - 1;
    let lane = opponents.lane(ball, velocity, on_pitch.min(GETAWAY_CYCLES), 0.0);
    let taken = (GETAWAY_CYCLES..=on_pitch)
        .find(|cycle| opponents.soonest(path.places[*cycle]) < *cycle as f64);
    let end = path.places[taken.unwrap_or(on_pitch)];
    let own_goal_mouth = server.goal_width / 2.0 + POST_MARGIN_M;
    let (gain, risk) = match path.exit {
        Some(exit) if exit.x < LEFT_GOAL.x && exit.y.abs() < own_goal_mouth => (0.0, 1.0),
        Some(exit) if exit.x > HALF_LENGTH && ball.distance_to(exit) < tuning.shot.range_m => {
            let unsaved = evaluator.watched_lane(ball, velocity, on_pitch).safety;
            let on_line = ball.lerp(exit, (HALF_LENGTH - ball.x) / (exit.x - ball.x));
            (unsaved * shooting::on_target(server, tuning, ball, on_line), danger_at(exit))
        }
        // They get a corner or a kick-in, but our defence has time to form.
        Some(exit) if taken.is_none() => {
            (0.0, danger_at(exit) * (1.0 - tuning.dribble.clear_recovery))
        }
        _ => {
            let recovery = recovery_at(evaluator, end, taken.unwrap_or(on_pitch));
            (recovery * ground_value(&tuning.value, end), (1.0 - recovery) * danger_at(end))
        }
    };
    let success = lane.safety;
    let blocked = (1.0 - success) * danger_at(lane.weak_spot).max(risk);
    (end, Outlook { success, gain: success * gain, risk: success * risk + blocked })
}

/// The chance that we win a loose ball that the opponents reach at a place in so many cycles.
/// The player who sent it there does not count, as it is left behind or lies on the ground.
pub fn recovery_at(evaluator: &FieldEvaluator, place: Point, cycles: usize) -> f64 {
    let (world, tuning) = (evaluator.world, &evaluator.tuning.dribble);
    let onside = world.teammates.iter().filter(|it| it.position.x <= evaluator.offside_line);
    let gap_m = onside.map(|it| it.position.distance_to(place)).fold(f64::INFINITY, f64::min);
    let lead_cycles = cycles as f64 - gap_m / evaluator.server.player_speed_max;
    let won = logistic(lead_cycles / LOOSE_BALL_SPREAD_CYCLES - 1.0);
    tuning.clear_recovery + tuning.clear_support * (won - tuning.clear_recovery)
}
