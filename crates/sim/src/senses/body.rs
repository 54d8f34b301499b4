//! The `sense_body` message.

use reasm_base::geometry::{Angle, Polar, Vector};
use reasm_rules::physics::vision::{DIRECTION_CHANGE_STEP, DISTANCE_STEP, SPEED_STEP, quantise};
use reasm_rules::protocol::{SenseBody, SensedArm, ServerParams};

use crate::field::count;
use crate::{Field, Player};

pub(super) fn sense(field: &Field, player: &Player) -> SenseBody {
    SenseBody {
        cycle: field.clock.cycle,
        view_width: player.view_width,
        stamina: player.stamina.level,
        effort: player.stamina.effort,
        stamina_capacity: player.stamina.capacity,
        speed: quantise(player.velocity.length(), SPEED_STEP),
        speed_direction: truncated(player.face().to(player.velocity.direction())),
        neck: truncated(player.neck),
        counts: player.counts,
        arm: arm(&field.server, player),
        attention: player.attention.map(|id| (id.side(), id.unum())),
        tackle_cycles_left: player.tackle_cycles_left,
        collisions: player.marks.collisions,
        fouled_cycles_left: player.fouled_cycles_left,
        card: player.card,
        focus_distance: player.focus_distance,
        focus_direction: player.focus_direction,
    }
}

fn arm(server: &ServerParams, player: &Player) -> SensedArm {
    let target = player.pointing_at(server).map(|target| target - player.position);
    let target = target.map_or(Vector::zero(), |target| target.rotated(-player.face()));
    let degrees = quantise(target.direction().to_degrees(), DIRECTION_CHANGE_STEP.to_degrees());
    SensedArm {
        cycles_until_movable: count(server.point_to_ban).saturating_sub(player.arm.age),
        cycles_until_expiry: count(server.point_to_duration).saturating_sub(player.arm.age),
        target_distance: quantise(target.length(), DISTANCE_STEP),
        target_direction: truncated(Angle::degrees(degrees)),
    }
}

/// Cut to whole degrees toward zero.
pub(super) fn truncated(angle: Angle) -> Angle {
    Angle::degrees(f64::from(angle.to_degrees() as i32))
}
