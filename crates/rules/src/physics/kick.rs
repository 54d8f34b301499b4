//! Kicks and tackles. `ball` is always the ball's place in the frame of the player's body.

use reasm_base::geometry::{Angle, Body, Polar, Vector};

use super::motion::legal_moment;
use crate::protocol::{PlayerType, ServerParams};

/// The greatest distance between centres at which a player can kick the ball.
#[inline]
pub fn kickable_distance(server: &ServerParams, kind: &PlayerType) -> f64 {
    kind.player_size + server.ball_size + kind.kickable_margin
}

/// How badly the ball lies: 0 touching the toes, 1 more for lying behind, 1 more at full stretch.
fn awkwardness(server: &ServerParams, kind: &PlayerType, ball: Vector<Body>) -> f64 {
    let gap = ball.length() - kind.player_size - server.ball_size;
    half_turns(ball.direction()) + gap / kind.kickable_margin
}

fn half_turns(angle: Angle) -> f64 {
    angle.abs().to_degrees() / Angle::HALF_TURN.to_degrees()
}

/// Noise grows with the ball's speed, from 0.5 at rest to 1 at its fastest.
fn speed_noise_share(server: &ServerParams, ball_speed: f64) -> f64 {
    0.5 + 0.5 * ball_speed / (server.ball_speed_max * server.ball_decay)
}

/// The ball's acceleration per unit of kick power.
pub fn kick_rate(server: &ServerParams, kind: &PlayerType, ball: Vector<Body>) -> f64 {
    kind.kick_power_rate * (1.0 - 0.25 * awkwardness(server, kind, ball))
}

/// A kick's power within the server's limits.
#[inline]
pub fn legal_kick_power(server: &ServerParams, power: f64) -> f64 {
    power.max(server.minpower).min(server.maxpower)
}

/// The greatest length of the noise on a kick's push. The length is uniform, as is the direction.
pub fn kick_noise_bound(
    server: &ServerParams,
    kind: &PlayerType,
    ball: Vector<Body>,
    ball_speed: f64,
    power: f64,
) -> f64 {
    let place_share = 0.5 + 0.25 * awkwardness(server, kind, ball);
    kind.kick_rand
        * (power / server.maxpower).abs()
        * (place_share + speed_noise_share(server, ball_speed))
}

/// The chance that a tackle reaches the ball. `foul` counts only if an opponent can kick the ball.
pub fn tackle_chance(server: &ServerParams, ball: Vector<Body>, foul: bool) -> f64 {
    let reach = if ball.x > 0.0 { server.tackle_dist } else { server.tackle_back_dist };
    if ball.x.abs() >= reach || ball.y.abs() >= server.tackle_width {
        return 0.0;
    }
    let exponent = if foul { server.foul_exponent } else { server.tackle_exponent };
    let miss = libm::pow(ball.x.abs() / reach, exponent)
        + libm::pow(ball.y.abs() / server.tackle_width, exponent);
    (1.0 - miss).max(0.0)
}

/// The length of the push that a successful tackle gives in a direction relative to the body.
pub fn tackle_push(server: &ServerParams, ball: Vector<Body>, direction: Angle) -> f64 {
    let backward = half_turns(legal_moment(server, direction));
    let power = server.max_tackle_power
        + (server.max_back_tackle_power - server.max_tackle_power) * backward;
    power * server.tackle_power_rate * (1.0 - 0.5 * half_turns(ball.direction()))
}

/// The greatest length of the noise on the push of a tackle that had this chance.
pub fn tackle_noise_bound(
    server: &ServerParams,
    kind: &PlayerType,
    chance: f64,
    ball_speed: f64,
) -> f64 {
    kind.kick_rand
        * server.tackle_rand_factor
        * (0.5 + 0.5 * chance + speed_noise_share(server, ball_speed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_behind_at_full_stretch_takes_half_the_power() {
        let (server, kind) = (ServerParams::default(), PlayerType::default());
        assert!((kick_rate(&server, &kind, Vector::new(0.385, 0.0)) - 0.027).abs() < 1e-12);
        assert!((kick_rate(&server, &kind, Vector::new(-1.085, 0.0)) - 0.0135).abs() < 1e-12);
    }

    #[test]
    fn a_tackle_reaches_ahead_and_never_behind() {
        let server = ServerParams::default();
        assert!((tackle_chance(&server, Vector::new(1.0, 0.0), false) - 63.0 / 64.0).abs() < 1e-12);
        assert_eq!(tackle_chance(&server, Vector::new(-0.5, 0.0), false), 0.0);
    }
}
