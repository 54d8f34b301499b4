//! The cues of a kick: of its chance, and of what follows if it comes off and if it does not.

use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH, LEFT_GOAL, RIGHT_GOAL};
use reasm_base::geometry::{Polar, Vector};

use super::*;
use crate::belief::Track;
use crate::evaluate::crowd::least_lanes;
use crate::evaluate::{FieldEvaluator, Kick, KickType, danger};
use crate::models::{Keeping, LOG_ODDS, Losing, Success, guess_cue};
use crate::predict::{LANES, NOWHERE};

/// An opponent is as much of a threat this far beside a kick's path as one on it a metre sooner.
const THREAT_PER_M: f64 = 0.4;
/// What is taken for the error of the velocity of a ball that a later holder has under control.
const LATER_SPEED_ERROR: f64 = 0.03;

fn runner<'a>(evaluator: &'a FieldEvaluator, kick: &Kick) -> &'a Track {
    let state = &evaluator.state;
    kick.receiver.and_then(|unum| state.teammate(unum)).unwrap_or(&state.player)
}

fn arrival_speed(evaluator: &FieldEvaluator, kick: &Kick) -> f64 {
    kick.velocity.length()
        - kick.target.distance_to(evaluator.state.ball) * (1.0 - evaluator.server.ball_decay)
}

pub fn of_success(evaluator: &FieldEvaluator, kick: &Kick) -> [f32; Success::COUNT] {
    let (state, theirs) = (&evaluator.state, &evaluator.crowds.theirs);
    let (ball, decay) = (state.ball, evaluator.server.ball_decay);
    let (way, lane, runner) = (kick.target - ball, kick.lane, runner(evaluator, kick));
    let (goalie, along) = (state.their_goalie(), way.resized(1.0));
    let (run, next) = (kick.target - runner.position, ball + kick.velocity);
    let running = run.resized(1.0);
    let ball_doubt =
        if state.cycles == 0 { evaluator.world.ball.velocity_error() } else { LATER_SPEED_ERROR };
    Success {
        guess: guess_cue(kick.guess),
        lane_margin: lane.margin / LOG_ODDS,
        lane_safety: lane.safety,
        weak_spot_distance: lane.weak_spot.distance_to(ball) / NEAR_M,
        weak_spot_doubt: lane.doubt_cycles,
        distance: way.length() / FAR_M,
        cycles: kick.cycles as f64 / CYCLES,
        speed: kick.velocity.length() / SPEED,
        arrival_speed: arrival_speed(evaluator, kick) / SPEED,
        push: (kick.velocity - state.ball_velocity).length() / SPEED,
        forwardness: along.x,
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
        runner_age: f64::from(runner.age) / STEPS,
        runner_onside: (evaluator.offside_line - runner.position.x) / AT_HAND_M,
        blindness: f64::from(evaluator.blind_steps(way)) / STEPS,
        goalie_gap: goalie.map_or(CUE_LIMIT, |it| it.position.distance_to(kick.target) / NEAR_M),
        goalie_age: goalie.map_or(CUE_LIMIT, |it| f64::from(it.age) / STEPS),
        ball_doubt: ball_doubt / SPEED_ERROR,
        restart: state.is_restart.into(),
        length: kick.cycles as f64 / FAR_M,
        run_along: run.dot(along) / AROUND_M,
        run_start: runner.velocity.dot(running) / DRIFT,
        run_facing: runner.heading().map_or(0.0, |heading| heading.dot(running)),
        outwardness: along.y * 1.0_f64.copysign(kick.target.y),
        threat: threats(evaluator, along, way.length()),
    }
    .numbers()
}

/// Each is mirrored about the path, so that it stands to the right of it.
fn threats(evaluator: &FieldEvaluator, along: Vector, length_m: f64) -> [[f64; 11]; 3] {
    let (state, mut gaps) = (&evaluator.state, [NOWHERE; LANES]);
    for (gap, track) in gaps.iter_mut().zip(&state.opponents) {
        let way = track.position - state.ball;
        let flight_m = way.dot(along).clamp(0.0, length_m);
        *gap = ((way - along * flight_m).length() + THREAT_PER_M * (length_m - flight_m)) as f32;
    }
    least_lanes(&gaps).map(|lane| {
        let Some(track) = state.opponents.get(lane) else {
            return [
                -CUE_LIMIT, CUE_LIMIT, -CUE_LIMIT, CUE_LIMIT, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
            ];
        };
        let way = track.position - state.ball;
        let across = Vector::new(-along.y, along.x) * 1.0_f64.copysign(along.cross(way));
        let heading = track.heading().unwrap_or_default();
        [
            way.dot(along) / FAR_M,
            way.dot(across) / NEAR_M,
            way.dot(along) / AT_HAND_M,
            way.dot(across) / AT_HAND_M,
            f64::from(track.age) / STEPS,
            track.velocity.dot(along) / DRIFT,
            track.velocity.dot(across) / DRIFT,
            heading.dot(along),
            heading.dot(across),
            track.goalie.into(),
            f64::from(track.down_steps) / STEPS,
        ]
    })
}

pub fn of_keeping(evaluator: &FieldEvaluator, kick: &Kick) -> [f32; Keeping::COUNT] {
    let (state, crowds, place) = (&evaluator.state, &evaluator.crowds, kick.target);
    let (prospect, to_goal, view) = (kick.prospect, RIGHT_GOAL - place, Viewpoint::at(place));
    let room_at = |offset| evaluator.opponents.soonest(place + offset) - kick.cycles as f64;
    let runner = runner(evaluator, kick);
    let (next_value, outlets) = crowds.next_pass(runner.unum, place, evaluator.offside_line);
    let [gap, second_gap] = crowds.theirs.nearest_two_m(place);
    let [run_x, run_y] = view.way(place - runner.position, AROUND_M);
    let goalie = state.their_goalie().map_or(RIGHT_GOAL, |it| it.position);
    let [goalie_x, goalie_y] = view.way(goalie - RIGHT_GOAL, NEAR_M);
    let is_other = |player: &Option<(usize, Point)>| {
        player.is_none_or(|(index, _)| {
            state.teammates.get(index).unwrap_or(&state.player).unum != runner.unum
        })
    };
    let mut teammates = crowds.ours.nearest::<5>(place).into_iter().filter(is_other);
    let mut forwards = crowds.ours.nearest::<4>(RIGHT_GOAL).into_iter().filter(is_other);
    Keeping {
        guess: guess_cue(prospect.value),
        x: place.x / HALF_LENGTH,
        width: place.y.abs() / HALF_WIDTH,
        goal_distance: to_goal.length() / FAR_M,
        squareness: to_goal.resized(1.0).x,
        shot: prospect.shot * CUE_LIMIT,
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
        next_pass: guess_cue(next_value),
        outlets: outlets / FEW_PLAYERS,
        cycles: kick.cycles as f64 / CYCLES,
        advance: (place.x - state.ball.x) / FAR_M,
        by_dribble: f64::from(kick.kind == KickType::Dribble),
        by_hold: f64::from(kick.kind == KickType::Hold),
        by_clear: f64::from(kick.kind == KickType::Clearance),
        sideways: view.way(place - state.ball, FAR_M)[1],
        length: kick.cycles as f64 / FAR_M,
        arrival_speed: arrival_speed(evaluator, kick) / SPEED,
        lane_margin: kick.lane.margin / LOG_ODDS,
        run_x,
        run_y,
        runner_age: f64::from(runner.age) / STEPS,
        offside_x: evaluator.offside_line / HALF_LENGTH * CUE_LIMIT - 1.0,
        goalie_x,
        goalie_y,
        our_last_x: crowds.ours.least_x() / HALF_WIDTH,
        their_first_x: crowds.theirs.least_x() / HALF_WIDTH,
        time_on_ball: if state.cycles == 0 {
            f64::from(evaluator.world.steps_on_ball) / CYCLES
        } else {
            0.0
        },
        restart: state.is_restart.into(),
        opponent: crowds.theirs.nearest(place).map(|it| {
            let [x, y] = view.player(it, AROUND_M);
            [
                x,
                y,
                it.map_or(CUE_LIMIT, |(index, _)| f64::from(state.opponents[index].age) / CYCLES),
            ]
        }),
        teammate: std::array::from_fn(|_| view.player(teammates.next().flatten(), FAR_M)),
        forward: std::array::from_fn(|_| {
            let Some((_, forward)) = forwards.next().flatten() else {
                return [-CUE_LIMIT, 0.0, 0.0];
            };
            let [x, y] = view.way(forward - RIGHT_GOAL, FAR_M);
            [x + 1.0, y, crowds.theirs.nearest_m(forward) / NEAR_M]
        }),
    }
    .numbers()
}

pub fn of_losing(evaluator: &FieldEvaluator, kick: &Kick) -> [f32; Losing::COUNT] {
    let (crowds, place) = (&evaluator.crowds, kick.lane.weak_spot);
    let ([gap, second_gap], view) = (crowds.ours.nearest_two_m(place), Viewpoint::at(place));
    let [target_x, target_y] = view.to(kick.target, FAR_M);
    Losing {
        guess: guess_cue(danger(&evaluator.tuning.value, place)),
        x: place.x / HALF_LENGTH,
        width: place.y.abs() / HALF_WIDTH,
        goal_distance: place.distance_to(LEFT_GOAL) / FAR_M,
        defenders: crowds.ours.nearer_to(LEFT_GOAL, place) / PLAYERS,
        attackers: crowds.theirs.nearer_to(LEFT_GOAL, place) / FEW_PLAYERS,
        to_last_defender: (place.x - crowds.ours.least_x()) / FAR_M,
        gap: gap / NEAR_M,
        second_gap: second_gap / NEAR_M,
        distance: place.distance_to(evaluator.state.ball) / FAR_M,
        by_pass: f64::from(kick.kind == KickType::Pass),
        by_shot: f64::from(kick.kind == KickType::Shot),
        by_clear: f64::from(kick.kind == KickType::Clearance),
        target_x,
        target_y,
        cycles: kick.cycles as f64 / FAR_M,
        speed: kick.velocity.length() / SPEED,
        lane_margin: kick.lane.margin / LOG_ODDS,
        their_first_x: crowds.theirs.least_x() / HALF_WIDTH,
        offside_x: evaluator.offside_line / HALF_LENGTH,
        opponent: crowds.theirs.nearest(place).map(|it| view.player(it, FAR_M)),
        teammate: crowds.ours.nearest(place).map(|it| view.player(it, FAR_M)),
    }
    .numbers()
}
