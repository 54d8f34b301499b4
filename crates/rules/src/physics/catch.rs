//! The goalie's catch: a rectangle that it swings toward the ball.

use reasm_base::geometry::{Angle, Body, Polar, Vector};

use crate::protocol::{PlayerType, ServerParams};

/// The lengths of the rectangle within which a catch is sure, and within which it is possible.
pub fn catch_lengths(server: &ServerParams, kind: &PlayerType) -> (f64, f64) {
    let stretch = server.catchable_area_l * (kind.catchable_area_l_stretch - 1.0);
    (server.catchable_area_l - stretch, server.catchable_area_l + stretch)
}

/// A catch's direction within the server's limits.
pub fn legal_catch_direction(server: &ServerParams, direction: Angle) -> Angle {
    direction.clamp(Angle::degrees(server.min_catch_angle), Angle::degrees(server.max_catch_angle))
}

/// The chance that a catch holds the ball, or `None` if it does not touch it.
pub fn catch_chance(
    server: &ServerParams,
    kind: &PlayerType,
    ball: Vector<Body>,
    direction: Angle,
) -> Option<f64> {
    let along = ball.rotated(-legal_catch_direction(server, direction));
    let (sure, possible) = catch_lengths(server, kind);
    if along.x < 0.0 || along.x > possible || along.y.abs() > server.catchable_area_w / 2.0 {
        return None;
    }
    let overreach = if along.x <= sure { 0.0 } else { (along.x - sure) / (possible - sure) };
    Some(server.catch_probability * (1.0 - overreach))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_armed_goalie_is_less_sure_at_the_usual_reach() {
        let server = ServerParams::default();
        let kind = PlayerType { catchable_area_l_stretch: 1.25, ..PlayerType::default() };
        let chance = |x| catch_chance(&server, &kind, Vector::new(x, 0.0), Angle::ZERO);
        assert_eq!(chance(0.8), Some(1.0));
        assert!((chance(1.2).unwrap() - 0.5).abs() < 1e-12);
        assert_eq!(chance(1.6), None);
    }
}
