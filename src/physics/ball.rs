//! The ball's flight.

use super::motion::{accelerated, coasting_factor};
use crate::geometry::Vector;
use crate::protocol::ServerParams;

/// The factor on the velocity of a ball or player that collides with another.
pub const COLLISION_REBOUND: f64 = -0.1;

/// The velocity with which the ball leaves the foot, before noise.
pub fn after_push(server: &ServerParams, velocity: Vector, push: Vector) -> Vector {
    accelerated(velocity, push, server.ball_accel_max, server.ball_speed_max)
}

/// The first speed at which the ball covers a distance in so many cycles.
pub fn speed_to_cover(server: &ServerParams, distance: f64, cycles: u32) -> f64 {
    distance / coasting_factor(server.ball_decay, cycles.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_for_a_distance_covers_it_step_by_step() {
        let server = ServerParams::default();
        let (mut speed, mut covered) = (speed_to_cover(&server, 20.0, 11), 0.0);
        for _ in 0..11 {
            covered += speed;
            speed *= server.ball_decay;
        }
        assert!((covered - 20.0).abs() < 1e-9);
    }
}
