//! The true state, as coaches and players with `fullstate` get it.

use reasm_base::geometry::Polar;
use reasm_rules::protocol::{
    FullState, FullStatePlayer, GlobalPlayer, GlobalView, PlayMode, Side, TrueArm, TrueBall,
    TruePlayer,
};

use super::sight::rounded;
use crate::{Field, Player};

pub fn global_view(field: &Field) -> GlobalView {
    let seen = |player: &Player| GlobalPlayer {
        team: field.squads[player.side().index()].name.unwrap_or_default(),
        state: TruePlayer {
            body: rounded(player.body),
            neck: rounded(player.neck),
            ..truth(player)
        },
        arm: player
            .pointing_at(&field.server)
            .map(|at| rounded((at - player.position).direction())),
    };
    let mut players = Vec::with_capacity(field.players.len());
    players.extend(field.active().map(seen));
    GlobalView { cycle: field.clock.cycle, ball: ball(field), players }
}

pub(super) fn full_state(field: &Field, side: Side) -> FullState {
    let known = |player: &Player| FullStatePlayer {
        side: player.side(),
        player_type: player.kind.id,
        state: truth(player),
        arm: player.pointing_at(&field.server).map(|target| {
            let arm = (target - player.position).rotated(-player.face());
            let direction_radians = arm.direction().to_degrees().to_radians();
            TrueArm { distance: arm.length(), direction_radians }
        }),
        focus_distance: player.focus_distance,
        focus_direction: player.focus_direction,
        stamina: player.stamina.level,
        effort: player.stamina.effort,
        recovery: player.stamina.recovery,
        stamina_capacity: player.stamina.capacity,
    };
    FullState {
        cycle: field.clock.cycle,
        mode: field.mode,
        ball_is_held: field.ball.holder.is_some() && matches!(field.mode, PlayMode::FreeKick(_)),
        score: [side, side.other()].map(|side| field.score()[side.index()]),
        ball: ball(field),
        players: field.active().map(known).collect(),
    }
}

fn ball(field: &Field) -> TrueBall {
    TrueBall { position: field.ball.position, velocity: field.ball.velocity }
}

fn truth(player: &Player) -> TruePlayer {
    TruePlayer {
        unum: player.id.unum(),
        goalie: player.goalie,
        position: player.position,
        velocity: player.velocity,
        body: player.body,
        neck: player.neck,
        mark: player.action_mark(),
        card: player.card,
    }
}
