//! What the fitted models are told about a kick. The manual is `docs/models.md`.
//!
//! Each cue is divided by its usual size and cut off at twice that. The first of every list is the
//! log-odds that the model corrects.

use super::{Kick, Manner, Situation};
use crate::geometry::pitch::{HALF_LENGTH, HALF_WIDTH, LEFT_GOAL, RIGHT_GOAL};
use crate::geometry::{Polar, Vector};
use crate::mind::perceptron::log_odds;
use crate::protocol::TEAM_SIZE;

/// The usual sizes.
const LOG_ODDS: f64 = 4.0;
const AT_HAND_M: f64 = 2.0;
const NEAR_M: f64 = 6.0;
const FAR_M: f64 = 20.0;
const SPEED: f64 = 2.0;
const CYCLES: f64 = 8.0;
const STEPS: f64 = 4.0;
const PLAYERS: f64 = TEAM_SIZE as f64 / 2.0;
const FEW_PLAYERS: f64 = 2.0;
const SPEED_ERROR: f64 = 0.1;
const LIMIT: f64 = 2.0;

/// A guess, with what a model needs to correct it.
#[derive(Clone, Copy, Debug)]
pub struct Cues<const N: usize> {
    /// In log-odds.
    pub guess: f32,
    pub values: [f32; N],
}

/// Declares a list of cues: their names, and the method that measures them.
macro_rules! cues {
    ($names:ident, $method:ident($situation:ident, $kick:ident) { $($setup:stmt;)* }
     guess: $guess:expr, $($name:ident: $value:expr,)*) => {
        pub const $names: [&str; 1 + [$(stringify!($name)),*].len()] =
            ["guess", $(stringify!($name)),*];

        pub fn $method($situation: &Situation, $kick: &Kick) -> Cues<{ $names.len() }> {
            $($setup)*
            let guess = log_odds($guess);
            let values = [f64::from(guess) / LOG_ODDS, $($value),*];
            Cues { guess, values: values.map(|value| value.clamp(-LIMIT, LIMIT) as f32) }
        }
    };
}

cues! {
    OF_SUCCESS, of_success(situation, kick) {
        let (world, theirs) = (situation.world, &situation.crowds().theirs);
        let (ball, decay) = (world.ball.position(), situation.server.ball_decay);
        let (way, lane) = (kick.target - ball, kick.lane);
        let receiver = kick.receiver.and_then(|unum| world.teammates.get(unum));
        let (runner, runner_age) = receiver.map_or((world.me.position, 0), |it| (it.position, it.age));
        let goalie = world.opponents.goalie();
        let (run, next) = (kick.target - runner, ball + kick.velocity);
    }
    guess: kick.guess,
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
    room: (situation.rivals().soonest(kick.target) - kick.cycles as f64) / STEPS,
    density: theirs.density(kick.target) / FEW_PLAYERS,
    run: run.length() / NEAR_M,
    run_pace: run.length() / kick.cycles as f64,
    runner_age: f64::from(runner_age) / STEPS,
    runner_onside: (situation.offside_line() - runner.x) / AT_HAND_M,
    blindness: f64::from(world.compass.age(way.direction())) / STEPS,
    goalie_gap: goalie.map_or(LIMIT, |it| it.position.distance_to(kick.target) / NEAR_M),
    goalie_age: goalie.map_or(LIMIT, |it| f64::from(it.age) / STEPS),
    ball_doubt: world.ball.velocity_error() / SPEED_ERROR,
    restart: f64::from(world.game.restart().is_some()),
}

cues! {
    OF_KEEPING, of_keeping(situation, kick) {
        let (world, crowds, place) = (situation.world, situation.crowds(), kick.target);
        let (prospect, to_goal) = (kick.prospect, RIGHT_GOAL - place);
        let room_at = |offset| situation.rivals().soonest(place + offset) - kick.cycles as f64;
        let holder = kick.receiver.unwrap_or(world.identity.unum);
        let (next_value, outlets) = crowds.next_pass(holder, place, situation.offside_line());
        let [gap, second_gap] = crowds.theirs.nearest_two_m(place);
    }
    guess: prospect.value,
    x: place.x / HALF_LENGTH,
    width: place.y.abs() / HALF_WIDTH,
    goal_distance: to_goal.length() / FAR_M,
    squareness: to_goal.resized(1.0).x,
    shot: prospect.shot * LIMIT,
    free_run: prospect.free_run_m / NEAR_M,
    room: room_at(Vector::zero()) / STEPS,
    room_ahead: room_at(Vector::new(NEAR_M, 0.0)) / STEPS,
    room_to_goal: room_at(to_goal.with_max_length(NEAR_M)) / STEPS,
    gap: gap / NEAR_M,
    second_gap: second_gap / NEAR_M,
    density: crowds.theirs.density(place) / FEW_PLAYERS,
    defenders: crowds.theirs.nearer_to(RIGHT_GOAL, place) / PLAYERS,
    to_offside_line: (situation.offside_line() - place.x) / NEAR_M,
    attackers: crowds.ours.nearer_to(RIGHT_GOAL, place) / FEW_PLAYERS,
    support: crowds.ours.density(place) / FEW_PLAYERS,
    next_pass: f64::from(log_odds(next_value)) / LOG_ODDS,
    outlets: outlets / FEW_PLAYERS,
    cycles: kick.cycles as f64 / CYCLES,
    advance: (place.x - world.ball.position().x) / FAR_M,
    by_dribble: f64::from(kick.manner == Manner::Dribble),
    by_hold: f64::from(kick.manner == Manner::Hold),
}

cues! {
    OF_LOSING, of_losing(situation, kick) {
        let (crowds, place) = (situation.crowds(), kick.lane.weak_spot);
        let [gap, second_gap] = crowds.ours.nearest_two_m(place);
    }
    guess: situation.danger(place),
    x: place.x / HALF_LENGTH,
    width: place.y.abs() / HALF_WIDTH,
    goal_distance: place.distance_to(LEFT_GOAL) / FAR_M,
    defenders: crowds.ours.nearer_to(LEFT_GOAL, place) / PLAYERS,
    attackers: crowds.theirs.nearer_to(LEFT_GOAL, place) / FEW_PLAYERS,
    to_last_defender: (place.x - crowds.ours.least_x()) / FAR_M,
    gap: gap / NEAR_M,
    second_gap: second_gap / NEAR_M,
    distance: place.distance_to(situation.world.ball.position()) / FAR_M,
    by_pass: f64::from(kick.manner == Manner::Pass),
    by_shot: f64::from(kick.manner == Manner::Shot),
}
