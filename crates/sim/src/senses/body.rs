//! The `sense_body` message.

use reasm_base::geometry::{Angle, Polar};
use reasm_rules::physics::vision::{DIRECTION_CHANGE_STEP, DISTANCE_STEP, SPEED_STEP, quantise};
use reasm_rules::protocol::{SenseBody, SensedArm, ServerParams};

use crate::field::count;
use crate::{Field, Player, quick};

pub(super) fn sense(field: &Field, player: &Player) -> SenseBody {
    SenseBody {
        cycle: field.clock.cycle,
        view_width: player.view_width,
        stamina: player.stamina.level,
        effort: player.stamina.effort,
        stamina_capacity: player.stamina.capacity,
        speed: quantise(player.velocity.length(), SPEED_STEP),
        speed_direction: truncated(player.face().to(quick::direction(player.velocity))),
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
    let mut arm = SensedArm {
        cycles_until_movable: count(server.point_to_ban).saturating_sub(player.arm.age),
        cycles_until_expiry: count(server.point_to_duration).saturating_sub(player.arm.age),
        ..SensedArm::default()
    };
    if let Some(target) = player.pointing_at(server) {
        let target = (target - player.position).rotated(-player.face());
        let degrees = quantise(target.direction().to_degrees(), DIRECTION_CHANGE_STEP.to_degrees());
        arm.target_distance = quantise(target.length(), DISTANCE_STEP);
        arm.target_direction = truncated(Angle::degrees(degrees));
    }
    arm
}

/// Cut to whole degrees toward zero.
#[inline]
pub(super) fn truncated(angle: Angle) -> Angle {
    Angle::degrees(f64::from(angle.to_degrees() as i32))
}
