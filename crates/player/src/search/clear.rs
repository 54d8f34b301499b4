//! The search for the best clearance: as hard as one kick goes, to nobody in particular.

use reasm_base::geometry::pitch::HALF_LENGTH;
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::ServerParams;

use super::Candidates;
use crate::belief::Play;
use crate::evaluate::{FieldEvaluator, GETAWAY_CYCLES, Kick, KickType, POST_MARGIN_M, loose_ball};
use crate::predict::{BallPath, Kicker};

const DIRECTIONS: u32 = 24;

pub fn search(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    candidates: &mut Candidates,
) -> Option<Kick> {
    if matches!(evaluator.world.game.play, Play::Penalty { .. }) {
        return None;
    }
    for direction in Angle::evenly_spaced(DIRECTIONS) {
        let along = Vector::polar(1.0, direction);
        let velocity = along * kicker.top_speed(along);
        // A kick at their goal is a shot, and only the network may call for one.
        if is_on_target(evaluator.server, kicker.ball, velocity) {
            continue;
        }
        let (target, outlook) = loose_ball(evaluator, velocity);
        let kick = Kick::new(KickType::Clearance, target, velocity, GETAWAY_CYCLES);
        candidates.offer(Kick { outlook, ..kick }, evaluator.tuning);
    }
    candidates.take_best()
}

fn is_on_target(server: &ServerParams, ball: Point, velocity: Vector) -> bool {
    // Most kicks stop short of their goal line, and need not be followed.
    if velocity.x < (HALF_LENGTH - ball.x) * (1.0 - server.ball_decay) {
        return false;
    }
    let exit = BallPath::new(ball, velocity, server.ball_decay).exit;
    exit.is_some_and(|exit| {
        exit.x > HALF_LENGTH && exit.y.abs() < server.goal_width / 2.0 + POST_MARGIN_M
    })
}
