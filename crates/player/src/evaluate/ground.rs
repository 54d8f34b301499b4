//! What having the ball at a place is worth, wherever the players stand.

use reasm_base::geometry::pitch::{HALF_LENGTH, RIGHT_GOAL};
use reasm_base::geometry::{Point, Vector};

use crate::predict::exp;
use crate::tuning::ValueTuning;

/// This near the middle of the goal, the angle hardly matters.
const SQUARE_WITHIN_M: f64 = 3.0;

/// About the chance that we score from having the ball at a place.
pub fn ground_value(tuning: &ValueTuning, place: Point) -> f64 {
    let way = RIGHT_GOAL - place;
    let distance = way.length();
    let narrowness = 1.0 - (way.x + SQUARE_WITHIN_M) / (distance + SQUARE_WITHIN_M);
    let threat = f64::from(exp((-distance / tuning.threat_range_m) as f32))
        * (1.0 - tuning.narrow_angle_cost * narrowness);
    let to_go = Vector::<()>::new(way.x, tuning.width_weight * way.y).length();
    (tuning.base + tuning.progress * (1.0 - to_go / HALF_LENGTH) + tuning.threat * threat)
        .clamp(0.0, 1.0)
}

/// The value to the opponents of having the ball at a place.
pub fn danger(tuning: &ValueTuning, place: Point) -> f64 {
    ground_value(tuning, -place)
}
