//! Which of the server's heterogeneous player types suits which role.

use reasm_base::geometry::{Angle, Vector};
use reasm_rules::physics::catch::catch_lengths;
use reasm_rules::physics::motion::{accelerated, moment_for, top_speed};
use reasm_rules::protocol::{PlayerType, ServerParams};

use crate::formation::Role;

/// Most races for the ball are decided within so many cycles.
const SPRINT_CYCLES: u32 = 10;

/// What a role asks of a body. Each weight multiplies a quality's logarithm, so that a weight says
/// what a gain of one per cent in that quality is worth.
struct Needs {
    /// The distance covered in a short sprint from standing.
    burst: f64,
    /// The speed that can be kept up without tiring.
    endurance: f64,
    /// How far a turn at full speed goes.
    agility: f64,
    /// The reach of a kick, or of a goalie's catch.
    reach: f64,
}

/// What a coach looks for, beyond each role's needs.
#[derive(Clone, Copy, Debug, Default)]
pub enum Taste {
    #[default]
    Balanced,
    Sprinters,
    Stayers,
}

/// The order in which roles choose: a slow goalie, centre back or striker costs goals at once.
pub fn priority(role: Role) -> u8 {
    match role {
        Role::Goalie => 0,
        Role::Striker => 1,
        Role::CentreBack => 2,
        Role::Winger => 3,
        Role::SideBack => 4,
        Role::DefensiveMidfielder => 5,
        Role::AttackingMidfielder => 6,
    }
}

fn needs(role: Role) -> Needs {
    match role {
        Role::Goalie => Needs { burst: 1.0, endurance: 0.0, agility: 0.1, reach: 1.0 },
        Role::Striker | Role::CentreBack => {
            Needs { burst: 1.0, endurance: 0.1, agility: 0.1, reach: 0.3 }
        }
        Role::Winger | Role::SideBack => {
            Needs { burst: 1.0, endurance: 0.5, agility: 0.1, reach: 0.2 }
        }
        Role::DefensiveMidfielder | Role::AttackingMidfielder => {
            Needs { burst: 1.0, endurance: 1.0, agility: 0.1, reach: 0.3 }
        }
    }
}

/// How well a type suits a role. Only differences between types mean anything.
pub fn suitability(server: &ServerParams, kind: &PlayerType, role: Role, taste: Taste) -> f64 {
    let mut needs = needs(role);
    needs.endurance *= match taste {
        Taste::Balanced => 1.0,
        Taste::Sprinters => 0.0,
        Taste::Stayers => 3.0,
    };
    let speed = top_speed(server, kind, kind.effort_max);
    let steady_push = lasting_recovery(server, kind) * kind.dash_power_rate * kind.effort_max;
    let turn_cost = moment_for(server, kind, Angle::degrees(1.0), speed).to_degrees();
    let reach = match role {
        // A catch at full stretch may fail, but can be tried where a shorter arm has no chance.
        Role::Goalie => {
            let (sure, possible) = catch_lengths(server, kind);
            (sure + 2.0 * possible) / 3.0
        }
        _ => kind.player_size + kind.kickable_margin,
    };
    [
        (needs.burst, sprint_distance(server, kind)),
        (needs.endurance, steady_push / (1.0 - kind.player_decay)),
        (needs.agility, turn_cost.recip()),
        (needs.reach, reach),
    ]
    .into_iter()
    .map(|(weight, quality)| weight * libm::log(quality.max(f64::MIN_POSITIVE)))
    .sum()
}

/// The stamina regained per cycle, as far as the capacity lasts for a half.
fn lasting_recovery(server: &ServerParams, kind: &PlayerType) -> f64 {
    match server.half_cycles().filter(|_| server.stamina_capacity >= 0.0) {
        Some(half) => kind
            .stamina_inc_max
            .min((server.stamina_capacity + server.stamina_max) / f64::from(half)),
        None => kind.stamina_inc_max,
    }
}

fn sprint_distance(server: &ServerParams, kind: &PlayerType) -> f64 {
    let push = Vector::new(server.max_dash_power * kind.dash_power_rate * kind.effort_max, 0.0);
    let (mut velocity, mut distance) = (Vector::zero(), 0.0);
    for _ in 0..SPRINT_CYCLES {
        velocity = accelerated(velocity, push, server.player_accel_max, kind.player_speed_max);
        distance += velocity.x;
        velocity *= kind.player_decay;
    }
    distance
}
