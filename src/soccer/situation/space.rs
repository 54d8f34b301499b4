//! Where, near its place, a player can best be passed to.

use super::{Kick, Manner, Situation, ramp};
use crate::geometry::pitch::FIELD;
use crate::geometry::{Angle, Point, Polar, Vector};
use crate::soccer::models::Subject;

/// Spots are tried in this many directions, at half and at the whole of the radius.
const DIRECTIONS: u32 = 8;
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
        let value = if self.models.of(Subject::Kept).is_some() {
            let pass = Kick::new(Manner::Pass, spot, way.resized(speed), cycles / 2);
            self.value_kept(&Kick { prospect: self.prospect(spot, pass.cycles), ..pass })
        } else {
            self.ground_value(spot) * self.composure(spot, cycles / 2)
        };
        value
            * (tuning.covered_share + (1.0 - tuning.covered_share) * safety)
            * (1.0 - CROWDING_COST * ramp(nearest, tuning.free_spacing_m, 0.0))
            * (1.0 - tuning.free_run_cost * world.me.position.distance_to(spot)).max(0.0)
    }
}
