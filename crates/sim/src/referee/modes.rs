//! What the referee needs to know about each play mode.

use reasm_rules::protocol::{PlayMode, Side};

use super::places::in_penalty_area;
use crate::Field;

/// Whether the fault being waited out is a back pass, or a foul in the offender's penalty area.
pub fn leads_to_indirect_kick(field: &Field) -> bool {
    match field.mode {
        PlayMode::BackPass(_) => true,
        PlayMode::FoulCharge(side) | PlayMode::FoulPush(side) => {
            in_penalty_area(&field.server, side, field.ball.position)
        }
        _ => false,
    }
}

/// The side at fault, in the pause before a free kick.
pub fn offender(mode: PlayMode) -> Option<Side> {
    use PlayMode::*;
    match mode {
        Offside(side) | FoulCharge(side) | FoulPush(side) | BackPass(side)
        | FreeKickFault(side) | CatchFault(side) | IllegalDefense(side) => Some(side),
        _ => None,
    }
}

/// The side that puts the ball back in play.
pub fn taker(mode: PlayMode) -> Option<Side> {
    use PlayMode::*;
    match mode {
        KickOff(side)
        | KickIn(side)
        | FreeKick(side)
        | IndirectFreeKick(side)
        | CornerKick(side)
        | GoalKick(side) => Some(side),
        _ => None,
    }
}

/// Whether this is the pause after a goal or a fault.
pub fn stops_the_clock(mode: PlayMode) -> bool {
    matches!(mode, PlayMode::AfterGoal(_)) || offender(mode).is_some()
}

/// The side whose kick of the shoot-out this is.
pub fn penalty_turn(mode: PlayMode) -> Option<Side> {
    use PlayMode::*;
    match mode {
        PenaltySetup(side) | PenaltyReady(side) | PenaltyTaken(side) | PenaltyMiss(side)
        | PenaltyScore(side) => Some(side),
        _ => None,
    }
}

pub fn is_shoot_out(mode: PlayMode) -> bool {
    penalty_turn(mode).is_some()
}
