//! Where the other players stand as seen from a place, laid out for vector instructions.

use arrayvec::ArrayVec;
use reasm_base::bits::{mask, ones};
use reasm_base::geometry::Point;
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::ground_value;
use crate::belief::Track;
use crate::predict::{Column, LANES, NOWHERE, State, least, least_of, logistic_f32, most, ramp};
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

/// So many numbers fill a vector.
const VECTOR: usize = 4;

/// The places of one team's field players.
pub struct Crowd {
    /// Each one's place among the tracks that the crowd was made of.
    tracks: [u8; LANES],
    x: Column,
    y: Column,
    count: usize,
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
    pub fn new<'a>(tracks: impl Iterator<Item = &'a Track>) -> Self {
        let field_players = (0..).zip(tracks).filter(|(_, track)| !track.goalie);
        Self::at(field_players.map(|(index, track)| (index, track.position)))
    }

    fn at(places: impl Iterator<Item = (u8, Point)>) -> Self {
        let mut crowd =
            Self { tracks: [0; LANES], x: [NOWHERE; LANES], y: [NOWHERE; LANES], count: 0 };
        for (index, place) in places.take(LANES) {
            (crowd.x[crowd.count], crowd.y[crowd.count]) = place.to_f32().to_tuple();
            crowd.tracks[crowd.count] = index;
            crowd.count += 1;
        }
        crowd
    }

    /// The `N` who are nearest to a place, in order: each one's place among the tracks, and on the pitch.
    #[inline]
    pub fn nearest<const N: usize>(&self, place: Point) -> [Option<(usize, Point)>; N] {
        least_lanes(&self.squared_gaps(place)).map(|lane| {
            let place = Point::new(self.x[lane].into(), self.y[lane].into());
            (lane < self.count).then_some((self.tracks[lane].into(), place))
        })
    }

    #[inline(always)]
    fn squared_gaps(&self, place: Point) -> Column {
        self.squared_gaps_to(place.x as f32, place.y as f32)
    }

    /// Inlined into a sum or a search, this would no longer fill whole vectors.
    #[inline(never)]
    fn squared_gaps_to(&self, x: f32, y: f32) -> Column {
        let mut gaps = [0.0; LANES];
        for (lane, gap) in gaps.iter_mut().enumerate() {
            let (dx, dy) = (self.x[lane] - x, self.y[lane] - y);
            *gap = dx * dx + dy * dy;
        }
        gaps
    }

    /// The distances of the nearest and the second nearest.
    pub fn nearest_two_m(&self, place: Point) -> [f64; 2] {
        let nearer =
            |[first, second]: [f32; 2], gap| [least(first, gap), least(second, most(first, gap))];
        let [first, second] = self.squared_gaps(place).into_iter().fold([NOWHERE; 2], nearer);
        [first.sqrt().into(), second.sqrt().into()]
    }

    pub fn nearest_m(&self, place: Point) -> f64 {
        least_of(&self.squared_gaps(place)).sqrt().into()
    }

    /// About how many stand round a place.
    pub fn density(&self, place: Point) -> f64 {
        /// Kept apart from the sum, so that it divides whole vectors.
        #[inline(never)]
        fn shares(mut gaps: Column) -> Column {
            let range = DENSITY_RANGE_M * DENSITY_RANGE_M;
            gaps.iter_mut().for_each(|gap| *gap = 1.0 / (1.0 + *gap * *gap / (range * range)));
            gaps
        }
        shares(self.squared_gaps(place)).iter().sum::<f32>().into()
    }

    /// How many are nearer to a goal than a place is.
    pub fn nearer_to(&self, goal: Point, place: Point) -> f64 {
        let limit = (goal - place).square_length() as f32;
        self.squared_gaps(goal).iter().map(|gap| u32::from(*gap < limit)).sum::<u32>().into()
    }

    pub fn least_x(&self) -> f64 {
        self.x.into_iter().fold(0.0, least).into()
    }

    /// For the first `count` of some passes from one place, a rough chance that none of them cuts it out.
    #[inline(never)]
    fn lets_through(&self, from: Point, [way_x, way_y]: &[Column; 2], count: usize) -> Column {
        let from = from.to_f32();
        let [mut length, mut along_x, mut along_y] = [[0.0; LANES]; 3];
        for pass in 0..LANES {
            let (x, y) = (way_x[pass], way_y[pass]);
            length[pass] = (x * x + y * y).sqrt() + f32::EPSILON;
            (along_x[pass], along_y[pass]) = (x / length[pass], y / length[pass]);
        }
        let mut margins = [NOWHERE; LANES];
        let [length, along_x, along_y] = [&length, &along_x, &along_y].map(|it| it.as_chunks().0);
        let vectors = margins.as_chunks_mut().0.iter_mut().take(count.div_ceil(VECTOR));
        for (index, margins) in vectors.enumerate() {
            *margins = self.least_margins(
                from.to_tuple(),
                &length[index],
                &along_x[index],
                &along_y[index],
            );
        }
        margins.iter_mut().for_each(|margin| *margin = logistic_f32(*margin / CUT_OUT_SPREAD_M));
        margins
    }

    /// By how many metres the best placed of them misses each of a vector of passes.
    #[inline(never)]
    fn least_margins(
        &self,
        (from_x, from_y): (f32, f32),
        length: &[f32; VECTOR],
        along_x: &[f32; VECTOR],
        along_y: &[f32; VECTOR],
    ) -> [f32; VECTOR] {
        let mut margins = [NOWHERE; VECTOR];
        for (x, y) in self.x.iter().zip(&self.y).take(self.count) {
            let (dx, dy) = (x - from_x, y - from_y);
            for pass in 0..VECTOR {
                let flight =
                    least(most(dx * along_x[pass] + dy * along_y[pass], 0.0), length[pass]);
                let (dx, dy) = (dx - flight * along_x[pass], dy - flight * along_y[pass]);
                let margin = (dx * dx + dy * dy).sqrt() - CUT_OUT_M - CUT_OUT_PER_M * flight;
                margins[pass] = least(margins[pass], margin);
            }
        }
        margins
    }
}

/// The lanes of the `N` least of some numbers that are not negative, in order.
#[inline]
pub fn least_lanes<const N: usize>(values: &Column) -> [usize; N] {
    /// A number's last bits give way to its lane, so that no two are equal.
    const LANE_BITS: i32 = 15;
    let keys: [i32; LANES] =
        std::array::from_fn(|lane| values[lane].to_bits() as i32 & !LANE_BITS | lane as i32);
    // Counting the lesser ones takes no branch, unlike a sort.
    let mut ranks = [0; LANES];
    for other in keys {
        ranks.iter_mut().zip(&keys).for_each(|(rank, key)| *rank += u32::from(other < *key));
    }
    let mut order = [0; LANE_BITS as usize + 1];
    (0..LANES).for_each(|lane| order[ranks[lane] as usize & LANE_BITS as usize] = lane);
    std::array::from_fn(|rank| order[rank])
}

impl Crowds {
    pub fn new(state: &State, tuning: &ValueTuning) -> Self {
        // A goalie with the ball at its feet is one of the field players.
        let mut player = state.player;
        player.goalie = false;
        let ours = || state.teammates.iter().chain([&player]);
        let outlet = |it: &Track| Outlet {
            unum: it.unum,
            place: it.position,
            value: ground_value(tuning, it.position),
        };
        Self {
            ours: Crowd::new(ours()),
            theirs: Crowd::new(state.opponents.iter()),
            outlets: ours().filter(|track| !track.goalie).take(TEAM_SIZE).map(outlet).collect(),
        }
    }

    /// One pass further on: the best value that a holder at a place could pass to, and about how
    /// many teammates it could reach.
    pub fn next_pass(&self, holder: Unum, place: Point, offside_x: f64) -> (f64, f64) {
        let last_x = offside_x.max(place.x);
        let reachable = ones(mask(self.outlets.iter().map(|outlet| {
            let is_near = (outlet.place - place).square_length() < LATER_PASS_M.1 * LATER_PASS_M.1;
            is_near & (outlet.unum != holder) & (outlet.place.x <= last_x)
        })));
        let (mut ways, mut count) = ([[0.0; LANES]; 2], 0);
        let (mut shares, mut values) = ([0.0; LANES], [0.0; LANES]);
        for outlet in reachable.map(|index| &self.outlets[index]) {
            let way = outlet.place - place;
            (ways[0][count], ways[1][count]) = way.to_f32().to_tuple();
            shares[count] = ramp(way.length(), LATER_PASS_M.1, LATER_PASS_M.0);
            values[count] = outlet.value;
            count += 1;
        }
        let through = self.theirs.lets_through(place, &ways, count);
        let (mut best, mut open) = (0.0, 0.0);
        // A lane to spare has a share of nothing.
        for lane in 0..LANES {
            let chance = shares[lane] * f64::from(through[lane]);
            let value = chance * values[lane];
            (best, open) = (if value > best { value } else { best }, open + chance);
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
            Crowd::at((0..).zip([Point::new(x, y)])).lets_through(
                Point::origin(),
                &[[15.0; LANES], [0.0; LANES]],
                1,
            )[0]
        };
        assert!(passes(10.0, 1.0) < 0.05 && passes(-4.0, 0.0) > 0.95 && passes(5.0, 6.0) > 0.95);
    }

    #[test]
    fn the_two_nearest_are_found_in_any_order() {
        let crowd = Crowd::at((0..).zip([9.0, 2.0, 5.0, 7.0].map(|x| Point::new(x, 0.0))));
        let order = crowd.nearest::<5>(Point::origin()).map(|it| it.map(|(index, _)| index));
        assert_eq!(order, [Some(1), Some(2), Some(3), Some(0), None]);
        assert_eq!(crowd.nearest_two_m(Point::origin()), [2.0, 5.0]);
        assert_eq!(crowd.nearer_to(Point::origin(), Point::new(0.0, 6.0)), 2.0);
    }
}
