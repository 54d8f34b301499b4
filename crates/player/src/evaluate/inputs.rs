//! Measuring what the fitted models are told about a kick. `docs/reference/models.md` describes the models.
//!
//! Each input is divided by its usual size, so that all inputs are of about the same size.

use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH, LEFT_GOAL, RIGHT_GOAL};
use reasm_base::geometry::{Polar, Vector};
use reasm_mind::perceptron::log_odds;
use reasm_rules::protocol::TEAM_SIZE;

use super::{FieldEvaluator, Kick, KickType, danger};
use crate::models::{
    INPUT_LIMIT, Inputs, Keeping, LOG_ODDS, Losing, OF_KEEPING, OF_LOSING, OF_SUCCESS, Success,
};

/// The usual sizes.
const AT_HAND_M: f64 = 2.0;
const NEAR_M: f64 = 6.0;
const FAR_M: f64 = 20.0;
const SPEED: f64 = 2.0;
const CYCLES: f64 = 8.0;
const STEPS: f64 = 4.0;
const PLAYERS: f64 = TEAM_SIZE as f64 / 2.0;
const FEW_PLAYERS: f64 = 2.0;
const SPEED_ERROR: f64 = 0.1;

pub fn of_success(evaluator: &FieldEvaluator, kick: &Kick) -> Inputs<{ OF_SUCCESS.len() }> {
    let (world, theirs) = (evaluator.world, &evaluator.crowds.theirs);
    let (ball, decay) = (world.ball.position(), evaluator.server.ball_decay);
    let (way, lane) = (kick.target - ball, kick.lane);
    let receiver = kick.receiver.and_then(|unum| world.teammates.get(unum));
    let (runner, runner_age) = receiver.map_or((world.me.position, 0), |it| (it.position, it.age));
    let goalie = world.opponents.goalie();
    let (run, next) = (kick.target - runner, ball + kick.velocity);
    let inputs = Success {
        lane_margin: lane.margin / LOG_ODDS,
        lane_safety: lane.safety,
        weak_spot_distance: lane.weak_spot.distance_to(ball) / NEAR_M,
        weak_spot_doubt: lane.doubt_cycles,
        distance: way.length() / FAR_M,
        cycles: kick.cycles as f64 / CYCLES,
        speed: kick.velocity.length() / SPEED,
        arrival_speed: (kick.velocity.length() - way.length() * (1.0 - decay)) / SPEED,
        push: (kick.velocity - world.ball.velocity()).length() / SPEED,
        forwardness: way.resized(1.0).x,
        target_x: kick.target.x / HALF_LENGTH,
        target_width: kick.target.y.abs() / HALF_WIDTH,
        gap_now: theirs.nearest_m(ball) / AT_HAND_M,
        gap_next: theirs.nearest_m(next) / AT_HAND_M,
        gap_after_next: theirs.nearest_m(next + kick.velocity * decay) / AT_HAND_M,
        gap_at_target: theirs.nearest_m(kick.target) / NEAR_M,
        room: (evaluator.opponents.soonest(kick.target) - kick.cycles as f64) / STEPS,
        density: theirs.density(kick.target) / FEW_PLAYERS,
        run: run.length() / NEAR_M,
        run_pace: run.length() / kick.cycles as f64,
        runner_age: f64::from(runner_age) / STEPS,
        runner_onside: (evaluator.offside_line - runner.x) / AT_HAND_M,
        blindness: f64::from(world.view_history.age_toward(way)) / STEPS,
        goalie_gap: goalie.map_or(INPUT_LIMIT, |it| it.position.distance_to(kick.target) / NEAR_M),
        goalie_age: goalie.map_or(INPUT_LIMIT, |it| f64::from(it.age) / STEPS),
        ball_doubt: world.ball.velocity_error() / SPEED_ERROR,
        restart: f64::from(world.game.restart().is_some()),
    };
    inputs.with_guess(kick.guess)
}

pub fn of_keeping(evaluator: &FieldEvaluator, kick: &Kick) -> Inputs<{ OF_KEEPING.len() }> {
    let (world, crowds, place) = (evaluator.world, &evaluator.crowds, kick.target);
    let (prospect, to_goal) = (kick.prospect, RIGHT_GOAL - place);
    let room_at = |offset| evaluator.opponents.soonest(place + offset) - kick.cycles as f64;
    let holder = kick.receiver.unwrap_or(world.identity.unum);
    let (next_value, outlets) = crowds.next_pass(holder, place, evaluator.offside_line);
    let [gap, second_gap] = crowds.theirs.nearest_two_m(place);
    let inputs = Keeping {
        x: place.x / HALF_LENGTH,
        width: place.y.abs() / HALF_WIDTH,
        goal_distance: to_goal.length() / FAR_M,
        squareness: to_goal.resized(1.0).x,
        shot: prospect.shot * INPUT_LIMIT,
        free_run: prospect.free_run_m / NEAR_M,
        room: room_at(Vector::zero()) / STEPS,
        room_ahead: room_at(Vector::new(NEAR_M, 0.0)) / STEPS,
        room_to_goal: room_at(to_goal.with_max_length(NEAR_M)) / STEPS,
        gap: gap / NEAR_M,
        second_gap: second_gap / NEAR_M,
        density: crowds.theirs.density(place) / FEW_PLAYERS,
        defenders: crowds.theirs.nearer_to(RIGHT_GOAL, place) / PLAYERS,
        to_offside_line: (evaluator.offside_line - place.x) / NEAR_M,
        attackers: crowds.ours.nearer_to(RIGHT_GOAL, place) / FEW_PLAYERS,
        support: crowds.ours.density(place) / FEW_PLAYERS,
        next_pass: f64::from(log_odds(next_value)) / LOG_ODDS,
        outlets: outlets / FEW_PLAYERS,
        cycles: kick.cycles as f64 / CYCLES,
        advance: (place.x - world.ball.position().x) / FAR_M,
        by_dribble: f64::from(kick.kind == KickType::Dribble),
        by_hold: f64::from(kick.kind == KickType::Hold),
    };
    inputs.with_guess(prospect.value)
}

pub fn of_losing(evaluator: &FieldEvaluator, kick: &Kick) -> Inputs<{ OF_LOSING.len() }> {
    let (crowds, place) = (&evaluator.crowds, kick.lane.weak_spot);
    let [gap, second_gap] = crowds.ours.nearest_two_m(place);
    let inputs = Losing {
        x: place.x / HALF_LENGTH,
        width: place.y.abs() / HALF_WIDTH,
        goal_distance: place.distance_to(LEFT_GOAL) / FAR_M,
        defenders: crowds.ours.nearer_to(LEFT_GOAL, place) / PLAYERS,
        attackers: crowds.theirs.nearer_to(LEFT_GOAL, place) / FEW_PLAYERS,
        to_last_defender: (place.x - crowds.ours.least_x()) / FAR_M,
        gap: gap / NEAR_M,
        second_gap: second_gap / NEAR_M,
        distance: place.distance_to(evaluator.world.ball.position()) / FAR_M,
        by_pass: f64::from(kick.kind == KickType::Pass),
        by_shot: f64::from(kick.kind == KickType::Shot),
    };
    inputs.with_guess(danger(&evaluator.tuning.value, place))
}
