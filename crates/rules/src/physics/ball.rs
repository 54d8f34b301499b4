//! The ball's flight.

use reasm_base::geometry::Vector;

use super::motion::accelerated;
use crate::protocol::ServerParams;

/// The factor on the velocity of a ball or player that collides with another.
pub const COLLISION_REBOUND: f64 = -0.1;

/// The velocity with which the ball leaves the foot, before noise.
#[inline]
pub fn after_push(server: &ServerParams, velocity: Vector, push: Vector) -> Vector {
    accelerated(velocity, push, server.ball_accel_max, server.ball_speed_max)
}
