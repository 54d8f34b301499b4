//! The field as a frame of a game log.

use reasm_rules::logs::{Frame, PlayerFlags, ShownPlayer, TeamScore};
use reasm_rules::protocol::{Card, ServerParams, TrueBall};

use super::{Attempt, Field, Player};

/// The field as a log or a monitor shows it. Right after a step, it holds that step's marks.
pub fn frame_of(field: &Field) -> Frame {
    Frame {
        time: field.clock.cycle,
        stoppage: field.clock.stoppage,
        mode: field.mode,
        teams: field.squads.map(|squad| TeamScore {
            name: squad.name.unwrap_or_default(),
            goals: squad.goals,
            penalties_scored: squad.penalties_scored,
            penalties_missed: squad.penalties_missed,
        }),
        ball: TrueBall { position: field.ball.position, velocity: field.ball.velocity },
        players: field.players.each_ref().map(|player| shown(&field.server, player)),
    }
}

fn shown(server: &ServerParams, player: &Player) -> ShownPlayer {
    ShownPlayer {
        side: player.side(),
        unum: player.id.unum(),
        kind: player.kind.id,
        flags: flags_of(player),
        position: player.position,
        velocity: player.velocity,
        body: player.body,
        neck: player.neck,
        pointing_at: player.pointing_at(server),
        high_quality: true,
        view_angle: player.view_angle(server),
        focus_distance: player.focus_distance,
        focus_direction: player.focus_direction,
        stamina: player.stamina.level,
        effort: player.stamina.effort,
        recovery: player.stamina.recovery,
        stamina_capacity: player.stamina.capacity,
        attention: player.attention.map(|id| (id.side(), id.unum())),
        counts: player.counts,
    }
}

fn flags_of(player: &Player) -> PlayerFlags {
    type F = PlayerFlags;
    let (marks, red) = (player.marks, player.card == Some(Card::Red));
    let failed = |attempt: Option<Attempt>| attempt.is_some_and(|it| it != Attempt::Succeeded);
    let booking = [(F::YELLOW_CARD, player.card == Some(Card::Yellow)), (F::RED_CARD, red)];
    let doings = [
        (F::STAND, true),
        (F::GOALIE, player.goalie),
        (F::KICK, marks.kick.is_some()),
        (F::KICK_FAULT, failed(marks.kick)),
        (F::CATCH, marks.catch.is_some()),
        (F::CATCH_FAULT, failed(marks.catch)),
        (F::TACKLE, marks.tackle.is_some_and(|tackle| tackle != Attempt::Futile)),
        (F::TACKLE_FAULT, failed(marks.tackle)),
        (F::BALL_COLLIDE, marks.collisions.ball),
        (F::PLAYER_COLLIDE, marks.collisions.player),
        (F::POST_COLLIDE, marks.collisions.post),
        (F::BACK_PASS, marks.back_pass),
        (F::FREE_KICK_FAULT, marks.free_kick_fault),
        (F::ILLEGAL_DEFENSE, marks.illegal_defence),
        (F::FOUL_CHARGED, marks.fouled),
    ];
    let doings = doings.into_iter().filter(|_| player.on_pitch);
    doings.chain(booking).filter_map(|(flag, set)| set.then_some(flag)).collect()
}
