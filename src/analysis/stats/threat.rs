//! Two estimates of the goals that a team's play deserved, which vary less than its goals do.
//!
//! *Expected goals* sum each shot's chance. *Threat* sums, over all cycles, the chance of a goal
//! within the next [`HORIZON_CYCLES`], and divides by that number, as each goal is foreseen so often.

use std::sync::LazyLock;

use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH, RIGHT_GOAL};
use reasm_base::geometry::{Point, nearest_on_segment};
use reasm_mind::perceptron::{Perceptron, chance};
use reasm_rules::logs::{Frame, PlayerFlags};
use reasm_rules::protocol::{PlayMode, Side};
use serde::{Deserialize, Serialize};

pub const HORIZON_CYCLES: u32 = 50;
pub const CUES: usize = 13;
/// The cues' usual distances, and the largest cue.
const NEAR_M: f64 = 4.0;
const FAR_M: f64 = 20.0;
const LIMIT: f64 = 3.0;

/// The layers of the two perceptrons. `reasm stats --fit` writes them.
#[derive(Serialize, Deserialize)]
pub struct Weights {
    pub shot: Vec<(usize, Vec<f32>)>,
    pub threat: Vec<(usize, Vec<f32>)>,
}

static MODELS: LazyLock<[Perceptron; 2]> = LazyLock::new(|| {
    let Weights { shot, threat } =
        serde_json::from_str(include_str!("threat.json")).expect("it is compiled in");
    [shot, threat].map(|layers| Perceptron::new(CUES, &layers).expect("its layers fit"))
});

/// Each side's threat so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat(pub [f64; 2]);

impl Threat {
    pub fn watch(&mut self, frame: &Frame) {
        for side in Side::BOTH.into_iter().filter(|_| counts(frame)) {
            self.0[side.index()] +=
                chance(MODELS[1].outputs(&cues(frame, side))[0]) / f64::from(HORIZON_CYCLES);
        }
    }
}

/// Whether a frame is a cycle of the match in which a goal can be on its way.
pub fn counts(frame: &Frame) -> bool {
    let is_break =
        matches!(frame.mode, PlayMode::BeforeKickOff | PlayMode::AfterGoal(_) | PlayMode::TimeOver);
    frame.stoppage == 0 && !is_break && !reasm_sim::is_shoot_out(frame.mode)
}

/// The chance of a shot that is taken with these cues.
pub fn shot_chance(cues: &[f32; CUES]) -> f64 {
    chance(MODELS[0].outputs(cues)[0])
}

/// What a side's chances depend on. They hold only places, which a log of any version has.
pub fn cues(frame: &Frame, side: Side) -> [f32; CUES] {
    let ball = frame.ball.position * side.sign();
    let team = |of: Side, goalies: bool| {
        let players = frame
            .playing()
            .filter(move |it| it.side == of && it.flags.contains(PlayerFlags::GOALIE) == goalies);
        players.map(move |it| it.position * side.sign())
    };
    let (attackers, defenders) = (|| team(side, false), || team(side.other(), false));
    let least_m = |squares: &mut dyn Iterator<Item = f64>| squares.fold(f64::MAX, f64::min).sqrt();
    let gap_m = |place: Point| least_m(&mut defenders().map(|it| (it - place).square_length()));
    let off_the_shot =
        |place: Point| (nearest_on_segment(ball, RIGHT_GOAL, place) - place).square_length();
    let to_goal = |place: Point| (RIGHT_GOAL - place).square_length();
    let (goal_m, goalie) = (to_goal(ball).sqrt(), team(side.other(), true).next());
    let forward = attackers().min_by(|a, b| to_goal(*a).total_cmp(&to_goal(*b))).unwrap_or(ball);
    [
        ball.x / HALF_LENGTH,
        ball.y.abs() / HALF_WIDTH,
        goal_m / FAR_M,
        NEAR_M * NEAR_M / (goal_m + NEAR_M),
        least_m(&mut attackers().map(|it| (it - ball).square_length())) / NEAR_M,
        gap_m(ball) / NEAR_M,
        least_m(&mut defenders().map(off_the_shot)) / NEAR_M,
        defenders().filter(|it| to_goal(*it) < goal_m * goal_m).count() as f64 / NEAR_M,
        goalie.map_or(LIMIT, |it| off_the_shot(it).sqrt() / NEAR_M),
        goalie.map_or(LIMIT, |it| it.distance_to(ball) / FAR_M),
        to_goal(forward).sqrt() / FAR_M,
        gap_m(forward) / NEAR_M,
        f64::from(reasm_sim::taker(frame.mode) == Some(side))
            - f64::from(reasm_sim::taker(frame.mode) == Some(side.other())),
    ]
    .map(|cue| cue.min(LIMIT) as f32)
}
