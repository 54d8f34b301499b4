//! The search for the best clearance: as hard as one kick goes, to nobody in particular.

use reasm_base::geometry::pitch::HALF_LENGTH;
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::ServerParams;

use super::Candidates;
use crate::belief::Play;
use crate::evaluate::{
    FieldEvaluator, GETAWAY_CYCLES, Kick, KickType, POST_MARGIN_M, loose_ball, recovery_at,
};
use crate::predict::{BallPath, Kicker, LONGEST_FLIGHT};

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
        if !evaluator.models.know_both_sides() {
            candidates.offer(Kick { outlook, ..kick }, evaluator.tuning);
        } else if outlook.risk < 1.0 {
            candidates.weigh(
                evaluator,
                for_models(evaluator, kicker, kick, outlook.success),
                1.0,
                1.0,
            );
        }
    }
    candidates.take_best()
}

/// A clearance as the fitted models know it: it has come off if one of us plays the ball next.
fn for_models(evaluator: &FieldEvaluator, kicker: &Kicker, kick: Kick, gets_away: f64) -> Kick {
    let (target, speed) = (kick.target, kick.velocity.length());
    let cycles =
        kicker.flight_cycles(kicker.ball.distance_to(target), speed).unwrap_or(LONGEST_FLIGHT);
    let mut lane =
        evaluator.opponents.lane(kicker.ball, kick.velocity, cycles.min(GETAWAY_CYCLES), 0.0);
    lane.weak_spot = lane.weak_spot.lerp(target, gets_away);
    let guess = gets_away.max(f64::EPSILON) * recovery_at(evaluator, target, cycles);
    Kick { cycles, lane, guess, prospect: evaluator.prospect(target, cycles), ..kick }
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
