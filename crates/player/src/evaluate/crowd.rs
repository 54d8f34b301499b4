//! Where the other players stand as seen from a place, laid out for vector instructions.

use arrayvec::ArrayVec;
use reasm_base::geometry::Point;
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::ground_value;
use crate::belief::World;
use crate::predict::{Column, LANES, NOWHERE, least, logistic_f32, most, ramp};
use crate::tuning::ValueTuning;

/// A player this far from a place adds half as much to its density as one on it.
const DENSITY_RANGE_M: f32 = 6.0;
/// An opponent cuts out a later pass within this of its line, and further for each metre of flight.
const CUT_OUT_M: f32 = 0.8;
const CUT_OUT_PER_M: f32 = 0.3;
/// The doubt about that.
const CUT_OUT_SPREAD_M: f32 = 0.8;
/// A later pass is worth less and less from the first length to the second.
const LATER_PASS_M: (f64, f64) = (20.0, 38.0);

/// The places of one team's field players.
pub struct Crowd {
    x: Column,
    y: Column,
}

/// A teammate to whom the next holder of the ball could pass.
struct Outlet {
    unum: Unum,
    place: Point,
    value: f64,
}

pub struct Crowds {
    /// With this player.
    pub ours: Crowd,
    pub theirs: Crowd,
    outlets: ArrayVec<Outlet, TEAM_SIZE>,
}

impl Crowd {
    fn new(places: impl Iterator<Item = Point>) -> Self {
        let mut crowd = Self { x: [NOWHERE; LANES], y: [NOWHERE; LANES] };
        for (lane, place) in places.take(LANES).enumerate() {
            (crowd.x[lane], crowd.y[lane]) = place.to_f32().to_tuple();
        }
        crowd
    }

    fn squared_gaps(&self, place: Point) -> Column {
        let place = place.to_f32();
        std::array::from_fn(|lane| {
            let (dx, dy) = (self.x[lane] - place.x, self.y[lane] - place.y);
            dx * dx + dy * dy
        })
    }

    /// The distances of the nearest and the second nearest.
    pub fn nearest_two_m(&self, place: Point) -> [f64; 2] {
        let nearer =
            |[first, second]: [f32; 2], gap| [least(first, gap), least(second, most(first, gap))];
        self.squared_gaps(place).into_iter().fold([NOWHERE; 2], nearer).map(|it| it.sqrt().into())
    }

    pub fn nearest_m(&self, place: Point) -> f64 {
        self.squared_gaps(place).into_iter().fold(NOWHERE, least).sqrt().into()
    }

    /// About how many stand round a place.
    pub fn density(&self, place: Point) -> f64 {
        let range = DENSITY_RANGE_M * DENSITY_RANGE_M;
        let shares = self.squared_gaps(place).map(|gap| 1.0 / (1.0 + gap * gap / (range * range)));
        shares.into_iter().sum::<f32>().into()
    }

    /// How many are nearer to a goal than a place is.
    pub fn nearer_to(&self, goal: Point, place: Point) -> f64 {
        let limit = (goal - place).square_length() as f32;
        self.squared_gaps(goal).into_iter().filter(|gap| *gap < limit).count() as f64
    }

    pub fn least_x(&self) -> f64 {
        self.x.into_iter().fold(0.0, least).into()
    }

    /// A rough chance that none of them cuts a pass out.
    fn lets_through(&self, from: Point, to: Point) -> f64 {
        let (from, way) = (from.to_f32(), (to - from).to_f32());
        let length = way.length() + f32::EPSILON;
        let along = way / length;
        let margins: Column = std::array::from_fn(|lane| {
            let (dx, dy) = (self.x[lane] - from.x, self.y[lane] - from.y);
            let flight = least(most(dx * along.x + dy * along.y, 0.0), length);
            let (dx, dy) = (dx - flight * along.x, dy - flight * along.y);
            (dx * dx + dy * dy).sqrt() - CUT_OUT_M - CUT_OUT_PER_M * flight
        });
        logistic_f32(margins.into_iter().fold(NOWHERE, least) / CUT_OUT_SPREAD_M).into()
    }
}

impl Crowds {
    pub fn new(world: &World, tuning: &ValueTuning) -> Self {
        let teammates = world.teammates.iter().filter(|track| !track.goalie);
        let me = (world.identity.unum, world.me.position);
        let ours = teammates.map(|track| (track.unum, track.position)).chain([me]);
        let theirs = world.opponents.iter().filter(|track| !track.goalie);
        let outlet = |(unum, place)| Outlet { unum, place, value: ground_value(tuning, place) };
        Self {
            ours: Crowd::new(ours.clone().map(|(_, place)| place)),
            theirs: Crowd::new(theirs.map(|track| track.position)),
            outlets: ours.take(TEAM_SIZE).map(outlet).collect(),
        }
    }

    /// One pass further on: the best value that a holder at a place could pass to, and about how
    /// many teammates it could reach.
    pub fn next_pass(&self, holder: Unum, place: Point, offside_x: f64) -> (f64, f64) {
        let (mut best, mut open) = (0.0, 0.0);
        for outlet in self.outlets.iter().filter(|outlet| outlet.unum != holder) {
            let in_range = ramp(outlet.place.distance_to(place), LATER_PASS_M.1, LATER_PASS_M.0);
            if in_range > 0.0 && outlet.place.x <= offside_x.max(place.x) {
                let chance = in_range * self.theirs.lets_through(place, outlet.place);
                (best, open) = (f64::max(best, chance * outlet.value), open + chance);
            }
        }
        (best, open)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_near_the_line_of_a_pass_cuts_it_out_and_one_behind_it_does_not() {
        let passes = |x, y| {
            Crowd::new([Point::new(x, y)].into_iter())
                .lets_through(Point::origin(), Point::new(15.0, 0.0))
        };
        assert!(passes(10.0, 1.0) < 0.05 && passes(-4.0, 0.0) > 0.95 && passes(5.0, 6.0) > 0.95);
    }

    #[test]
    fn the_two_nearest_are_found_in_any_order() {
        let crowd = Crowd::new([9.0, 2.0, 5.0, 7.0].map(|x| Point::new(x, 0.0)).into_iter());
        assert_eq!(crowd.nearest_two_m(Point::origin()), [2.0, 5.0]);
        assert_eq!(crowd.nearer_to(Point::origin(), Point::new(0.0, 6.0)), 2.0);
    }
}
