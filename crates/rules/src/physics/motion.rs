//! Moving, dashing and turning.

use reasm_base::geometry::{Angle, Polar, Vector, nearest_whole};

use crate::protocol::{PlayerType, ServerParams, Stride};

/// The velocity with which an object moves in this step, before noise and decay.
/// The speed limit holds only in a step with an acceleration.
#[inline]
pub fn accelerated(velocity: Vector, push: Vector, accel_max: f64, speed_max: f64) -> Vector {
    if push == Vector::zero() {
        return velocity;
    }
    (velocity + push.with_max_length(accel_max)).with_max_length(speed_max)
}

/// How far a speed of 1 carries a coasting object in so many cycles.
#[inline]
pub fn coasting_factor(decay: f64, cycles: u32) -> f64 {
    if decay == 1.0 {
        return f64::from(cycles);
    }
    (1.0 - decay_after(decay, cycles)) / (1.0 - decay)
}

/// The share of its speed that a coasting object keeps after so many cycles.
#[inline]
pub fn decay_after(decay: f64, cycles: u32) -> f64 {
    // Squaring by hand, as `powi` may round differently from one platform to the next.
    let (mut kept, mut square, mut bits) = (1.0, decay, cycles);
    loop {
        // Five bits at a time and with no branch, so that the usual counts all take the same way.
        for _ in 0..5 {
            kept *= [1.0, square][bits as usize & 1];
            square *= square;
            bits >>= 1;
        }
        if bits == 0 {
            return kept;
        }
    }
}

/// The share of a dash's power that takes effect in a direction relative to the body.
#[inline]
pub fn dash_direction_rate(server: &ServerParams, direction: Angle) -> f64 {
    let quarters = direction.abs().to_degrees() / Angle::RIGHT.to_degrees();
    let side = server.side_dash_rate;
    let rate = if quarters <= 1.0 {
        1.0 + (side - 1.0) * quarters
    } else {
        side + (server.back_dash_rate - side) * (quarters - 1.0)
    };
    rate.clamp(0.0, 1.0)
}

/// A stride as the server takes it: within its limits, and on its grid of directions.
#[inline]
pub fn legal_stride(server: &ServerParams, stride: Stride) -> Stride {
    let step = server.dash_angle_step;
    let degrees = stride.direction.to_degrees();
    let degrees = degrees.max(server.min_dash_angle).min(server.max_dash_angle);
    Stride {
        power: stride.power.max(server.min_dash_power).min(server.max_dash_power),
        direction: Angle::degrees(if step > 0.0 {
            step * nearest_whole(degrees / step)
        } else {
            degrees
        }),
    }
}

/// What a dash needs to know of the player.
#[derive(Clone, Copy, Debug)]
pub struct Runner<'a> {
    pub kind: &'a PlayerType,
    pub body: Angle,
    pub stamina: f64,
    pub effort: f64,
}

/// The outcome of a dash.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DashEffect {
    pub push: Vector,
    /// How far uneven legs turn the body, before noise.
    pub turn: Angle,
    pub stamina_spent: f64,
}

/// A dash with both legs, left first. The plain dash is the same stride twice.
pub fn dash(server: &ServerParams, runner: Runner, legs: [Stride; 2]) -> DashEffect {
    // A backward stride costs twice as much as a forward one, and each leg bears half.
    let cost_per_power = |leg: Stride| if leg.power < 0.0 { -1.0 } else { 0.5 };
    let (left, right) = (legal_stride(server, legs[0]), legal_stride(server, legs[1]));
    let (left_cost, right_cost) =
        (left.power * cost_per_power(left), right.power * cost_per_power(right));
    let wanted = left_cost + right_cost;
    if wanted <= 0.0 {
        return DashEffect::default();
    }
    let spent = wanted.min(runner.stamina + runner.kind.extra_stamina);
    // A tired player's legs are scaled one after the other, the right against the left's new share.
    let left_spent = spent * left_cost / wanted;
    let right_spent =
        if right_cost > 0.0 { spent * right_cost / (left_spent + right_cost) } else { 0.0 };
    let push_of = |leg: Stride, leg_spent: f64| -> Vector {
        let power =
            (leg_spent / cost_per_power(leg)).max(server.min_dash_power).min(server.max_dash_power);
        let rate = runner.effort
            * runner.kind.dash_power_rate
            * dash_direction_rate(server, leg.direction);
        Vector::polar(power * rate, leg.direction)
    };
    let (even, left) = ((left, left_spent) == (right, right_spent), push_of(left, left_spent));
    let right = if even { left } else { push_of(right, right_spent) };
    DashEffect {
        push: ((left + right) / 2.0).rotated(runner.body),
        turn: Angle::radians((left.x - right.x) / (2.0 * runner.kind.player_size)),
        stamina_spent: spent,
    }
}

/// The speed that a player settles at when it dashes straight on at full power.
pub fn top_speed(server: &ServerParams, kind: &PlayerType, effort: f64) -> f64 {
    let push = (server.max_dash_power * kind.dash_power_rate * effort).min(server.player_accel_max);
    (push / (1.0 - kind.player_decay)).min(kind.player_speed_max)
}

/// How far a `turn` turns a player at this speed, before noise.
#[inline]
pub fn turn(server: &ServerParams, kind: &PlayerType, moment: Angle, speed: f64) -> Angle {
    legal_moment(server, moment) / (1.0 + kind.inertia_moment * speed)
}

/// The moment that comes nearest to turning a player by `wanted`.
#[inline]
pub fn moment_for(server: &ServerParams, kind: &PlayerType, wanted: Angle, speed: f64) -> Angle {
    legal_moment(server, wanted * (1.0 + kind.inertia_moment * speed))
}

/// The angle of a turn, kick or tackle within the server's limits.
#[inline]
pub fn legal_moment(server: &ServerParams, moment: Angle) -> Angle {
    moment.clamp(Angle::degrees(server.minmoment), Angle::degrees(server.maxmoment))
}

/// The neck's angle after a `turn_neck`.
#[inline]
pub fn turn_neck(server: &ServerParams, neck: Angle, moment: Angle) -> Angle {
    let moment =
        moment.clamp(Angle::degrees(server.minneckmoment), Angle::degrees(server.maxneckmoment));
    (neck + moment).clamp(Angle::degrees(server.minneckang), Angle::degrees(server.maxneckang))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dash_with(stamina: f64, legs: [(f64, f64); 2]) -> DashEffect {
        let kind = PlayerType::default();
        let runner = Runner { kind: &kind, body: Angle::RIGHT, stamina, effort: 1.0 };
        let legs =
            legs.map(|(power, degrees)| Stride { power, direction: Angle::degrees(degrees) });
        dash(&ServerParams::default(), runner, legs)
    }

    #[test]
    fn a_full_dash_pushes_along_the_body() {
        let effect = dash_with(8000.0, [(100.0, 0.0); 2]);
        assert!((effect.push - Vector::new(0.0, 0.6)).length() < 1e-12);
        assert_eq!((effect.turn, effect.stamina_spent), (Angle::ZERO, 100.0));
    }

    #[test]
    fn the_left_leg_alone_turns_the_body_right_by_one_radian() {
        let effect = dash_with(8000.0, [(100.0, 0.0), (0.0, 0.0)]);
        assert!((effect.turn.to_radians() - 1.0).abs() < 1e-12);
        assert!((effect.push.length() - 0.3).abs() < 1e-12);
    }

    #[test]
    fn an_exhausted_player_spends_only_its_extra_stamina() {
        assert_eq!(dash_with(0.0, [(100.0, 0.0); 2]).stamina_spent, 50.0);
    }

    #[test]
    fn sideways_and_backward_dashes_are_weaker() {
        let rate = |degrees| dash_direction_rate(&ServerParams::default(), Angle::degrees(degrees));
        for (degrees, expected) in [(0.0, 1.0), (-45.0, 0.7), (90.0, 0.4), (180.0, 0.7)] {
            assert!((rate(degrees) - expected).abs() < 1e-12);
        }
    }
}
