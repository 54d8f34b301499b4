//! Where, near its place, a player can best be passed to.

use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Angle, Point, Polar, Vector};

use crate::evaluate::{FieldEvaluator, Kick, KickType, Positioning, ground_value, value_kept};
use crate::models::Subject;
use crate::predict::{Race, ramp};

/// Spots are tried in this many directions, at half and at the whole of the radius.
const DIRECTIONS: u32 = 8;
/// A spot on top of a teammate loses this share of its value.
const CROWDING_COST: f64 = 0.5;
/// No pass is followed for longer.
const LONGEST_PASS_CYCLES: usize = 20;

/// The best spot's openness, and its offset from the player's place in the formation.
pub fn free_spot(
    evaluator: &FieldEvaluator,
    positioning: &Positioning,
    race: &Race,
) -> (f64, Vector) {
    let home = positioning.home();
    let radius = evaluator.tuning.shape.free_radius_m;
    let rays = Angle::evenly_spaced(DIRECTIONS).map(|direction| Vector::polar(radius, direction));
    let standing = (evaluator.world.me.position - home).with_max_length(radius);
    let offsets = rays.flat_map(|ray| [ray / 2.0, ray]).chain([Vector::zero(), standing]);
    let rated = offsets
        .map(|offset| (openness(evaluator, race, positioning.legal_place(home + offset)), offset));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

/// What a pass to a spot would be worth, less the cost of getting there.
pub fn openness(evaluator: &FieldEvaluator, race: &Race, spot: Point) -> f64 {
    let (world, tuning, pass) = (evaluator.world, &evaluator.tuning.shape, &evaluator.tuning.pass);
    if !FIELD.inflate(-pass.line_margin_m, -pass.line_margin_m).contains(spot) {
        return 0.0;
    }
    let ball = race.meeting_place();
    let way = spot - ball;
    let slowing = way.length() * (1.0 - evaluator.server.ball_decay);
    let speed = (pass.arrival_speed + slowing).min(pass.usual_speed);
    let mean_speed = (speed - slowing / 2.0).max(speed / 2.0);
    let cycles = ((way.length() / mean_speed).ceil() as usize).min(LONGEST_PASS_CYCLES);
    let safety = evaluator.opponents.lane(ball, way.resized(speed), cycles, 0.0).safety;
    let nearest = world.teammates.distance_to(spot).map_or(way.length(), |it| it.min(way.length()));
    let value = if evaluator.models.of(Subject::Kept).is_some() {
        let pass = Kick::new(KickType::Pass, spot, way.resized(speed), cycles / 2);
        value_kept(evaluator, &Kick { prospect: evaluator.prospect(spot, pass.cycles), ..pass })
            .ours
    } else {
        ground_value(&evaluator.tuning.value, spot) * evaluator.composure(spot, cycles / 2)
    };
    value
        * (tuning.covered_share + (1.0 - tuning.covered_share) * safety)
        * (1.0 - CROWDING_COST * ramp(nearest, tuning.free_spacing_m, 0.0))
        * (1.0 - tuning.free_run_cost * world.me.position.distance_to(spot)).max(0.0)
}
