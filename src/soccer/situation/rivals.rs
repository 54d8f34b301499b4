//! How soon the opponents can be at a place or on a ball's path.
//!
//! The searches ask this hundreds of times a cycle, so the opponents are laid out one array per
//! quantity, in single precision, and every loop over them compiles to vector instructions.

use super::logistic;
use crate::geometry::pitch::{
    CENTRE_CIRCLE_RADIUS, GOAL_AREA_LENGTH, PENALTY_AREA_LENGTH, RIGHT_GOAL,
};
use crate::geometry::{Point, Polar, Vector};
use crate::soccer::tuning::RivalsTuning;
use crate::world::{Play, World};

/// Eleven opponents, padded to a whole number of vectors.
const LANES: usize = 12;
/// Where the unused lanes stand.
const NOWHERE_M: f32 = 1e4;
/// An opponent unseen for longer is no nearer for it, only less certain.
const UNSEEN_STEPS: u32 = 6;
/// A run starts to need a turn at this cosine to the body, and needs a whole one a quarter lower.
const STRAIGHT_COSINE: f32 = 0.97;
const TURN_PER_COSINE: f32 = 4.0;
/// The cycles that a turn is taken to cost when the body's direction is not known.
const UNKNOWN_TURN: f32 = 0.5;

type Column = [f32; LANES];

pub struct Rivals {
    x: Column,
    y: Column,
    heading_x: Column,
    heading_y: Column,
    /// The most that a turn costs.
    turn: Column,
    reach: Column,
    cycles_per_push: Column,
    cycles_per_metre: Column,
    start_lag: Column,
    delay: Column,
    spread: Column,
    spread_per_cycle: f32,
    reaction: f32,
    ball_decay: f32,
}

/// How a ball's path fares against the opponents.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    /// The chance that none of them gets to it.
    pub safety: f64,
    /// Where it is most likely to be lost.
    pub weak_spot: Point,
}

/// Unlike `f32::min`, this is one instruction.
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn share(value: f32) -> f32 {
    least(if value > 0.0 { value } else { 0.0 }, 1.0)
}

impl Rivals {
    pub fn new(world: &World, tuning: &RivalsTuning) -> Self {
        let mut rivals = Self {
            x: [NOWHERE_M; LANES],
            y: [NOWHERE_M; LANES],
            heading_x: [0.0; LANES],
            heading_y: [0.0; LANES],
            turn: [UNKNOWN_TURN; LANES],
            reach: [0.0; LANES],
            cycles_per_push: [1.0; LANES],
            cycles_per_metre: [1.0; LANES],
            start_lag: [0.0; LANES],
            delay: [0.0; LANES],
            spread: [1.0; LANES],
            spread_per_cycle: tuning.spread_per_cycle as f32,
            reaction: tuning.reaction_cycles as f32,
            ball_decay: world.rules.server.ball_decay as f32,
        };
        // In a shoot-out, those who wait in the centre circle take no part.
        let shoot_out = matches!(world.game.play, Play::Penalty { .. });
        for (lane, track) in world
            .opponents
            .iter()
            .filter(|track| {
                !shoot_out || track.position.to_vector().length() > CENTRE_CIRCLE_RADIUS
            })
            .enumerate()
        {
            let sprinter = world.sprint(track);
            let build = sprinter.build;
            let reach = if track.goalie {
                build.catchable + tuning.goalie_extra_reach_m
            } else {
                build.kickable + tuning.extra_reach_m
            };
            (rivals.x[lane], rivals.y[lane]) = sprinter.start.to_f32().to_tuple();
            if let Some(heading) = sprinter.heading {
                (rivals.heading_x[lane], rivals.heading_y[lane]) = heading.to_f32().to_tuple();
                rivals.turn[lane] = 1.0;
            }
            rivals.reach[lane] =
                (reach + tuning.unseen_run_m * f64::from(track.age.min(UNSEEN_STEPS))) as f32;
            rivals.cycles_per_push[lane] = build.push.recip() as f32;
            rivals.cycles_per_metre[lane] = build.top_speed.recip() as f32;
            rivals.start_lag[lane] = build.start_lag() as f32;
            rivals.delay[lane] = sprinter.delay as f32;
            rivals.spread[lane] =
                (tuning.spread_cycles + tuning.spread_per_age * f64::from(track.age)) as f32;
        }
        if world.opponents.goalie().is_none() {
            rivals.suppose_goalie(world, tuning);
        }
        rivals
    }

    /// A goalie that has not been seen is taken to stand between the ball and its goal.
    fn suppose_goalie(&mut self, world: &World, tuning: &RivalsTuning) {
        let (lane, build) = (LANES - 1, world.rules.build(None));
        let place = RIGHT_GOAL
            + (world.ball.position() - RIGHT_GOAL).with_max_length(GOAL_AREA_LENGTH / 2.0);
        // From close by it would have been noticed, so the goal is empty.
        if world.compass.age((place - world.me.position).direction()) <= 1
            && world.me.position.distance_to(place) < PENALTY_AREA_LENGTH
        {
            return;
        }
        (self.x[lane], self.y[lane]) = place.to_f32().to_tuple();
        self.reach[lane] = (build.catchable + tuning.goalie_extra_reach_m) as f32;
        self.start_lag[lane] = build.start_lag() as f32;
    }

    /// Each opponent's cycles to a place; negative for one that is within reach of it already.
    #[inline(always)]
    fn cycles_to(&self, x: f32, y: f32) -> Column {
        let mut cycles = [0.0; LANES];
        for (lane, cycles) in cycles.iter_mut().enumerate() {
            let (dx, dy) = (x - self.x[lane], y - self.y[lane]);
            let distance = (dx * dx + dy * dy + f32::EPSILON).sqrt();
            let run = distance - self.reach[lane];
            let first_dashes = run * self.cycles_per_push[lane];
            let dashes =
                least(first_dashes, run * self.cycles_per_metre[lane] + self.start_lag[lane]);
            let cosine = (self.heading_x[lane] * dx + self.heading_y[lane] * dy) / distance;
            let turn = self.turn[lane]
                * share((STRAIGHT_COSINE - cosine) * TURN_PER_COSINE)
                * share(first_dashes);
            *cycles = self.delay[lane] + dashes + turn;
        }
        cycles
    }

    /// The cycles until the quickest opponent can be at a place.
    pub fn soonest(&self, place: Point) -> f64 {
        f64::from(self.cycles_to(place.x as f32, place.y as f32).into_iter().fold(NOWHERE_M, least))
    }

    /// Follows a ball for so many cycles, against opponents who start `head_start` cycles early.
    pub fn lane(&self, from: Point, velocity: Vector, cycles: usize, head_start: f64) -> Lane {
        let (mut ball, mut step) = (from.to_f32(), velocity.to_f32());
        let mut margins = [NOWHERE_M; LANES];
        let (mut weak_x, mut weak_y) = ([ball.x; LANES], [ball.y; LANES]);
        for cycle in 1..=cycles {
            ball += step;
            step *= self.ball_decay;
            let available = (cycle as f32 - self.reaction + head_start as f32).max(0.0);
            let flight_spread = self.spread_per_cycle * cycle as f32;
            let needed = self.cycles_to(ball.x, ball.y);
            for lane in 0..LANES {
                let margin = (needed[lane] - available) / (self.spread[lane] + flight_spread);
                // An opponent takes the ball at its first chance, not at its best.
                let weaker = margin < margins[lane] && margins[lane] > 0.0;
                weak_x[lane] = if weaker { ball.x } else { weak_x[lane] };
                weak_y[lane] = if weaker { ball.y } else { weak_y[lane] };
                margins[lane] = least(margin, margins[lane]);
            }
        }
        let weakest = (1..LANES)
            .fold(0, |best, lane| if margins[lane] < margins[best] { lane } else { best });
        Lane {
            safety: margins.into_iter().map(|margin| logistic(f64::from(margin))).product(),
            weak_spot: Point::new(f64::from(weak_x[weakest]), f64::from(weak_y[weakest])),
        }
    }
}
