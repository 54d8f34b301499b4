//! What one kick can do to the ball as it lies.

use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::physics::kick::kick_rate;
use reasm_rules::physics::motion::coasting_factor;
use reasm_rules::protocol::{BodyCommand, ServerParams};

use crate::belief::{Party, Play, World};

/// No kick is planned further ahead than this many cycles.
pub const LONGEST_FLIGHT: usize = 35;

/// A receiver is taken to give the ball this share of the strongest push there is.
const CONTROLLED_PUSH_SHARE: f64 = 0.9;

pub struct Kicker<'a> {
    server: &'a ServerParams,
    pub ball: Point,
    ball_velocity: Vector,
    body: Angle,
    /// The ball's acceleration per unit of power.
    rate: f64,
    strongest_push: f64,
    /// Whether the rules allow a touch before the kick proper, or a run after it.
    pub may_touch_twice: bool,
    /// How far a speed of 1 carries the ball in so many cycles.
    travel: [f64; LONGEST_FLIGHT + 1],
}

impl<'a> Kicker<'a> {
    #[inline]
    pub fn new(world: &'a World) -> Option<Self> {
        if !world.ball_is_kickable() {
            return None;
        }
        let single_kick = matches!(world.game.play, Play::Penalty { by: Party::Us, .. })
            && !world.rules.server.pen_allow_mult_kicks;
        let barred = world.own_restart.is_some_and(|restart| restart.dashed)
            || (single_kick && world.game.ball_is_live());
        if barred {
            return None;
        }
        let (server, ball) = (&world.rules.server, world.ball.position());
        let rate = kick_rate(server, &world.my_build().kind, world.me.relative(ball));
        Some(Self {
            ball,
            ball_velocity: world.ball.velocity(),
            body: world.me.body,
            rate,
            strongest_push: (rate * server.maxpower).min(server.ball_accel_max),
            may_touch_twice: world.game.restart().is_none()
                && world.own_restart.is_none()
                && !single_kick,
            ..Self::idle(server)
        })
    }

    /// What a later holder can do to a ball that it has under control at a place.
    pub fn later(&self, ball: Point) -> Self {
        let strongest_push = CONTROLLED_PUSH_SHARE * self.server.ball_accel_max;
        Self { ball, ball_velocity: Vector::zero(), strongest_push, may_touch_twice: true, ..*self }
    }

    /// One with no ball yet, for [`Self::later`].
    pub fn idle(server: &'a ServerParams) -> Self {
        Self {
            server,
            ball: Point::origin(),
            ball_velocity: Vector::zero(),
            body: Angle::ZERO,
            rate: server.kick_power_rate,
            strongest_push: 0.0,
            may_touch_twice: false,
            travel: std::array::from_fn(|cycles| coasting_factor(server.ball_decay, cycles as u32)),
        }
    }

    /// The greatest speed that one kick gives along a unit vector; 0 if it cannot go that way.
    #[inline]
    pub fn top_speed(&self, along: Vector) -> f64 {
        top_speed(self.server, self.ball_velocity, self.strongest_push, along)
    }

    #[inline]
    pub fn can_give(&self, velocity: Vector) -> bool {
        (velocity - self.ball_velocity).length() <= self.strongest_push
    }

    /// The kick that gives a velocity, or as much of it as can be had in the same direction.
    pub fn command(&self, velocity: Vector) -> (BodyCommand, Vector) {
        let along = velocity.resized(1.0);
        let possible = self.top_speed(along);
        let velocity = if self.can_give(velocity) || possible <= 0.0 {
            velocity
        } else {
            along * possible.min(velocity.length())
        };
        let push = (velocity - self.ball_velocity).with_max_length(self.strongest_push.abs());
        let kick = BodyCommand::Kick {
            power: push.length() / self.rate,
            direction: self.body.to(push.direction()),
        };
        (kick, self.ball_velocity + push)
    }

    /// How far a speed of 1 carries the ball in so many cycles.
    #[inline]
    pub fn travel(&self, cycles: usize) -> f64 {
        self.travel[cycles.min(LONGEST_FLIGHT)]
    }

    /// The cycles in which a ball of this speed has covered a distance, if it does.
    pub fn flight_cycles(&self, distance: f64, speed: f64) -> Option<usize> {
        let cycles = self.travel.partition_point(|travel| travel * speed < distance);
        (cycles <= LONGEST_FLIGHT).then_some(cycles.max(1))
    }
}

/// The greatest speed along a unit vector that a push of this length leaves a ball with.
#[inline]
pub fn top_speed(server: &ServerParams, velocity: Vector, push: f64, along: Vector) -> f64 {
    let sideways = velocity.cross(along);
    let spare = push * push - sideways * sideways;
    if spare < 0.0 {
        0.0
    } else {
        (velocity.dot(along) + spare.sqrt()).min(server.ball_speed_max).max(0.0)
    }
}
