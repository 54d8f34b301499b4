//! Where, near its place, a player can best be passed to.

use super::{Situation, ramp};
use crate::geometry::pitch::FIELD;
use crate::geometry::{Angle, Point, Polar, Vector};

/// Spots are tried in this many directions, at half and at the whole of the radius.
const DIRECTIONS: u32 = 8;
/// A spot that no pass reaches now keeps this share of its value, as the ball will move.
const COVERED_SHARE: f64 = 0.4;
/// A spot on top of a teammate loses this share of its value.
const CROWDING_COST: f64 = 0.5;
/// No pass is followed for longer.
const LONGEST_PASS_CYCLES: usize = 20;

impl Situation<'_> {
    /// The best spot's openness, and its offset from the player's place in the formation.
    pub fn free_spot(&self) -> (f64, Vector) {
        let home = self.home();
        let radius = self.tuning.shape.free_radius_m;
        let rays =
            Angle::evenly_spaced(DIRECTIONS).map(|direction| Vector::polar(radius, direction));
        let standing = (self.world.me.position - home).with_max_length(radius);
        let offsets = rays.flat_map(|ray| [ray / 2.0, ray]).chain([Vector::zero(), standing]);
        let rated = offsets.map(|offset| (self.openness(self.legal_place(home + offset)), offset));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// What a pass to a spot would be worth, less the cost of getting there.
    pub fn openness(&self, spot: Point) -> f64 {
        let (world, tuning, pass) = (self.world, &self.tuning.shape, &self.tuning.pass);
        if !FIELD.inflate(-pass.line_margin_m, -pass.line_margin_m).contains(spot) {
            return 0.0;
        }
        let ball = self.race().meeting_place();
        let way = spot - ball;
        let slowing = way.length() * (1.0 - self.server.ball_decay);
        let speed = (pass.arrival_speed + slowing).min(pass.usual_speed);
        let mean_speed = (speed - slowing / 2.0).max(speed / 2.0);
        let cycles = ((way.length() / mean_speed).ceil() as usize).min(LONGEST_PASS_CYCLES);
        let safety = self.rivals().lane(ball, way.resized(speed), cycles, 0.0).safety;
        let nearest = world
            .teammates
            .iter()
            .map(|track| track.position.distance_to(spot))
            .fold(way.length(), f64::min);
        self.ground_value(spot)
            * self.composure(spot, cycles / 2)
            * (COVERED_SHARE + (1.0 - COVERED_SHARE) * safety)
            * (1.0 - CROWDING_COST * ramp(nearest, tuning.free_spacing_m, 0.0))
            * (1.0 - tuning.free_run_cost * world.me.position.distance_to(spot)).max(0.0)
    }
}
