//! The belief about the ball: rolled forward each step, corrected by what is seen and heard.

use arrayvec::ArrayVec;
use reasm_base::geometry::{Point, Vector};
use reasm_rules::physics::ball::{COLLISION_REBOUND, after_push};
use reasm_rules::physics::motion::{coasting_factor, decay_after};
use reasm_rules::physics::vision::{DIRECTION_CHANGE_STEP, DISTANCE_CHANGE_STEP};
use reasm_rules::protocol::ServerParams;

use super::NEVER;
use super::ball_filter::{BallFilter, Reading};
use super::localise::UNKNOWN_VARIANCE;
use super::ranging::{DIRECTION_VARIANCE, uniform_variance};
use super::sight::Located;

/// A reading further than this from the prediction means that somebody has played the ball.
const SURPRISE_SIGMAS: f64 = 3.3;
/// The variance per axis of a kick that nothing is known about.
const KICK_VARIANCE: f64 = 1.5 * 1.5;
/// The observer's own error, which every reading inherits.
const OWN_POSITION_VARIANCE: f64 = 0.01 * 0.01;
const OWN_VELOCITY_VARIANCE: f64 = 0.006 * 0.006;
/// The error of a teammate's report, rounding included.
const HEARD_POSITION_VARIANCE: f64 = 0.15 * 0.15;
const HEARD_VELOCITY_VARIANCE: f64 = 0.06 * 0.06;
/// How far off a ball may be after a collision, or after the referee has placed it.
const COLLISION_VARIANCE: f64 = 0.2 * 0.2;
const PLACED_VARIANCE: f64 = 3.0 * 3.0;
/// Only this near does a collision or a correction of our own position move the ball with it.
pub const AT_FEET_M: f64 = 3.0;

/// The variance per axis of the server's noise: a uniform length up to a bound, in any direction.
fn noise_variance(bound: f64) -> f64 {
    bound * bound / 6.0
}

#[derive(Clone, Debug)]
pub struct Ball {
    filter: BallFilter,
    /// Steps since it was last seen or reported.
    pub age: u32,
    /// Steps since this player last saw it.
    pub seen_age: u32,
    /// Steps since it was last found to have been played.
    pub kick_age: u32,
    /// The looks without it since, and with, the first that should have shown it.
    pub missed_looks: u32,
    /// Steps since that first look.
    pub missing_steps: u32,
    /// Where it was believed one step ago.
    pub previous: Point,
}

impl Default for Ball {
    fn default() -> Self {
        let (position, velocity) = (Point::origin(), Vector::zero());
        Self {
            filter: BallFilter::new(position, UNKNOWN_VARIANCE, velocity, KICK_VARIANCE),
            age: NEVER,
            seen_age: NEVER,
            kick_age: NEVER,
            missed_looks: 0,
            missing_steps: 0,
            previous: Point::origin(),
        }
    }
}

impl Ball {
    pub fn position(&self) -> Point {
        self.filter.position
    }

    pub fn velocity(&self) -> Vector {
        self.filter.velocity
    }

    /// The standard error of the position, if nobody has played the ball unseen.
    pub fn position_error(&self) -> f64 {
        self.filter.position_variance().max(0.0).sqrt()
    }

    /// The standard error of the velocity, likewise.
    pub fn velocity_error(&self) -> f64 {
        self.filter.velocity_variance().max(0.0).sqrt()
    }

    /// Applies the player's own kick, before the step.
    pub(super) fn push(&mut self, server: &ServerParams, push: Vector, noise_bound: f64) {
        self.filter.velocity = after_push(server, self.velocity(), push);
        // The kick's own noise, and as much again for our error about the ball's place.
        self.filter.admit_push(2.0 * noise_variance(noise_bound), 0.0, 1.0);
    }

    pub(super) fn step(&mut self, server: &ServerParams) {
        self.previous = self.position();
        let noise = noise_variance(server.ball_rand * self.velocity().length());
        self.filter.admit_push(noise, 0.0, 1.0);
        self.filter.roll(server.ball_decay);
        self.filter.admit_push(OWN_POSITION_VARIANCE, 1.0, 0.0);
        self.age = self.age.saturating_add(1);
        self.seen_age = self.seen_age.saturating_add(1);
        self.kick_age = self.kick_age.saturating_add(1);
        self.missing_steps = self.missing_steps.saturating_add(1);
    }

    /// The ball has hit the player and lies against it.
    pub(super) fn rebound(&mut self, place: Point) {
        let velocity = self.velocity() * COLLISION_REBOUND;
        self.filter = BallFilter::new(place, COLLISION_VARIANCE, velocity, HEARD_VELOCITY_VARIANCE);
    }

    /// The ball lies still, at about this place.
    pub(super) fn place(&mut self, place: Point) {
        self.filter = BallFilter::new(place, PLACED_VARIANCE, Vector::zero(), 0.0);
        self.missed_looks = 0;
    }

    pub(super) fn shift(&mut self, by: Vector) {
        self.filter.position += by;
    }

    /// Takes a sighting in. `kick_seen` says that a player beside the ball was seen kicking.
    /// Returns whether the ball has been played since the last sighting.
    pub(super) fn see(&mut self, server: &ServerParams, seen: &Located, kick_seen: bool) -> bool {
        let (along, distance) = (seen.ray, seen.range.distance);
        let across = Vector::new(-along.y, along.x);
        let sideways_variance = 2.0 * distance * distance * DIRECTION_VARIANCE;
        let mut readings: ArrayVec<Reading, 4> = ArrayVec::new();
        for (axis, variance) in [(along, seen.range.variance), (across, sideways_variance)] {
            readings.push(Reading::position(axis, seen.position, variance + OWN_POSITION_VARIANCE));
        }
        if let Some((velocity, relative)) = seen.velocity {
            // Both changes are sent per metre of distance, so they share the distance's error.
            let scale_variance = seen.range.variance / (distance * distance);
            for (axis, step) in
                [(along, DISTANCE_CHANGE_STEP), (across, DIRECTION_CHANGE_STEP.to_radians())]
            {
                let variance = uniform_variance(step * distance)
                    + scale_variance * relative.dot(axis) * relative.dot(axis)
                    + 2.0 * DIRECTION_VARIANCE * relative.square_length();
                readings.push(Reading::velocity(axis, velocity, variance + OWN_VELOCITY_VARIANCE));
            }
        }
        let played = self.correct(server, &readings, kick_seen);
        self.seen_age = 0;
        played
    }

    /// Takes a teammate's report in, unless the player's own sight is better.
    pub(super) fn hear(&mut self, server: &ServerParams, position: Point, velocity: Vector) {
        let axes = [Vector::new(1.0, 0.0), Vector::new(0.0, 1.0)];
        let [x, y] = axes.map(|axis| Reading::position(axis, position, HEARD_POSITION_VARIANCE));
        let [vx, vy] = axes.map(|axis| Reading::velocity(axis, velocity, HEARD_VELOCITY_VARIANCE));
        if self.seen_age > 0 || self.filter.position_variance() > HEARD_POSITION_VARIANCE {
            self.correct(server, &[x, y, vx, vy], false);
        }
    }

    fn correct(&mut self, server: &ServerParams, readings: &[Reading], kick_seen: bool) -> bool {
        let predicted = self.filter;
        let played = kick_seen || self.filter.read(readings) > SURPRISE_SIGMAS;
        if played {
            (self.filter, self.kick_age) = (predicted, 0);
            // The kick fell in the last step, or at any time since the ball was last known.
            for steps in [1, self.age.max(1)] {
                let travel = coasting_factor(server.ball_decay, steps);
                let kept = decay_after(server.ball_decay, steps);
                self.filter.admit_push(KICK_VARIANCE, travel, kept);
            }
            if self.filter.read(readings) > SURPRISE_SIGMAS {
                self.filter = Self::default().filter;
                self.filter.read(readings);
            }
        }
        if !(self.position().is_finite() && self.velocity().is_finite()) {
            self.filter = Self::default().filter;
        }
        self.filter.velocity = self.velocity().with_max_length(server.ball_speed_max.abs());
        (self.age, self.missed_looks) = (0, 0);
        played
    }

    pub(super) fn turn_frame(&mut self) {
        self.filter.position = -self.position();
        self.filter.velocity = -self.velocity();
    }
}
