//! How soon each player of a team can be at a place.
//!
//! The race for the ball and the searches ask this hundreds of times a cycle, so a team is laid out
//! one array per quantity, in single precision, and every loop over it compiles to vector instructions.

use reasm_base::bits::{mask, ones};
use reasm_base::geometry::{Point, Polar, Vector};

use crate::belief::{Build, Track, World};

/// Eleven players, padded to a whole number of vectors.
pub const LANES: usize = 12;
/// Where the unused lanes stand, and so about the cycles that they need.
pub const NOWHERE: f32 = 1e4;
/// The share of a cycle that a turn is taken to cost when the body's direction is not known.
const UNKNOWN_TURN: f32 = 0.5;

/// One number for each lane.
pub type Column = [f32; LANES];

/// A player about to run.
#[derive(Clone, Copy, Debug)]
pub struct Sprinter<'a> {
    pub build: &'a Build,
    /// Where it drifts to if it does nothing.
    pub start: Point,
    /// A unit vector along its body, if that is known.
    pub heading: Option<Vector>,
    /// Cycles until it can move.
    pub delay: f64,
}

/// When a run needs a turn: from this cosine to the body on, and the more for each bit less.
#[derive(Clone, Copy, Debug)]
pub struct Turning {
    pub straight_cosine: f32,
    pub turns_per_cosine: f32,
}

/// `N` players, of whom some may be missing.
#[derive(Clone, Debug)]
pub struct Runners<const N: usize = LANES> {
    x: [f32; N],
    y: [f32; N],
    heading_x: [f32; N],
    heading_y: [f32; N],
    /// The most that a turn costs.
    turn: [f32; N],
    /// A runner is at a place when it is this near, in metres.
    pub reach: [f32; N],
    cycles_per_push: [f32; N],
    cycles_per_metre: [f32; N],
    start_lag: [f32; N],
    delay: [f32; N],
    turning: Turning,
}

/// Unlike `f32::min`, this is one instruction.
#[inline]
pub fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The least of some numbers, and at most [`NOWHERE`]. Four are compared at a time.
#[inline(always)]
pub fn least_of<const N: usize>(values: &[f32; N]) -> f32 {
    let (fours, rest) = values.as_chunks::<4>();
    let mut four = [NOWHERE; 4];
    for next in fours {
        (0..4).for_each(|lane| four[lane] = least(four[lane], next[lane]));
    }
    rest.iter().copied().fold(least(least(four[0], four[2]), least(four[1], four[3])), least)
}

/// The first lane that holds a value.
#[inline(always)]
pub fn lane_of<const N: usize>(values: &[f32; N], value: f32) -> Option<usize> {
    ones(mask(values.iter().map(|it| *it == value))).next()
}

#[inline]
fn share(value: f32) -> f32 {
    least(most(value, 0.0), 1.0)
}

impl<const N: usize> Runners<N> {
    #[inline]
    pub fn nobody(turning: Turning) -> Self {
        Self {
            x: [NOWHERE; N],
            y: [NOWHERE; N],
            heading_x: [0.0; N],
            heading_y: [0.0; N],
            turn: [UNKNOWN_TURN; N],
            reach: [0.0; N],
            cycles_per_push: [1.0; N],
            cycles_per_metre: [1.0; N],
            start_lag: [0.0; N],
            delay: [0.0; N],
            turning,
        }
    }

    #[inline]
    pub fn enter(&mut self, lane: usize, sprinter: &Sprinter, reach_m: f64) {
        (self.x[lane], self.y[lane]) = sprinter.start.to_f32().to_tuple();
        if let Some(heading) = sprinter.heading {
            (self.heading_x[lane], self.heading_y[lane]) = heading.to_f32().to_tuple();
            self.turn[lane] = 1.0;
        }
        self.reach[lane] = reach_m as f32;
        self.cycles_per_push[lane] = sprinter.build.cycles_per_push;
        self.cycles_per_metre[lane] = sprinter.build.cycles_per_metre;
        self.start_lag[lane] = sprinter.build.start_lag;
        self.delay[lane] = sprinter.delay as f32;
    }

    pub fn withdraw(&mut self, lane: usize) {
        self.delay[lane] = NOWHERE;
    }

    /// The most cycles that any of them needs for a metre at full speed.
    pub fn slowest_cycles_per_metre(&self) -> f32 {
        self.cycles_per_metre.into_iter().fold(0.0, most)
    }

    /// Each one's cycles to a place, with their fraction; negative for one that is within reach already.
    #[inline(always)]
    pub fn cycles_to(&self, x: f32, y: f32) -> [f32; N] {
        let Turning { straight_cosine, turns_per_cosine } = self.turning;
        let mut cycles = [0.0; N];
        for (lane, cycles) in cycles.iter_mut().enumerate() {
            let (dx, dy) = (x - self.x[lane], y - self.y[lane]);
            let distance = (dx * dx + dy * dy + f32::EPSILON).sqrt();
            let run = distance - self.reach[lane];
            let first_dashes = run * self.cycles_per_push[lane];
            let dashes =
                least(first_dashes, run * self.cycles_per_metre[lane] + self.start_lag[lane]);
            let cosine = (self.heading_x[lane] * dx + self.heading_y[lane] * dy) / distance;
            let turn = self.turn[lane]
                * share((straight_cosine - cosine) * turns_per_cosine)
                * share(first_dashes);
            *cycles = self.delay[lane] + dashes + turn;
        }
        cycles
    }

    /// The same, for those who must be able to move when they get there.
    #[inline(always)]
    pub fn arrivals_at(&self, place: Point) -> [f32; N] {
        let mut cycles = self.cycles_to(place.x as f32, place.y as f32);
        cycles
            .iter_mut()
            .zip(&self.delay)
            .for_each(|(cycles, delay)| *cycles = most(*cycles, *delay));
        cycles
    }
}

impl<'a> Sprinter<'a> {
    #[inline]
    pub fn new(
        build: &'a Build,
        position: Point,
        velocity: Vector,
        heading: Option<Vector>,
        delay: u32,
    ) -> Self {
        let start = position + velocity * build.drift;
        Self { build, start, heading, delay: f64::from(delay) }
    }

    #[inline]
    pub fn of(world: &'a World, other: &Track) -> Self {
        let build = world.rules.build(other.player_type);
        Self::new(build, other.position, other.velocity, other.heading(), other.down_steps)
    }

    pub fn me(world: &'a World) -> Self {
        let me = &world.me;
        let heading = Vector::polar(1.0, me.body);
        Self::new(world.my_build(), me.position, me.velocity, Some(heading), me.down_steps())
    }

    /// This one alone, in a race.
    pub fn alone(&self, reach_m: f64) -> Runners<1> {
        let mut alone = Runners::nobody(Turning::IN_A_RACE);
        alone.enter(0, self, reach_m);
        alone
    }
}

impl Turning {
    /// A run either needs a whole turn or none.
    pub const IN_A_RACE: Self = Self { straight_cosine: 0.92, turns_per_cosine: 1e6 };
}

impl Runners<1> {
    pub fn arrival_at(&self, place: Point) -> f64 {
        self.arrivals_at(place)[0].into()
    }
}
