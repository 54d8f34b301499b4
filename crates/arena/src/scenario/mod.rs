//! Scenarios: a placed ball, placed players, and what counts as success.

mod cut;
mod ending;
mod load;
mod trial;

pub use cut::{cut, cut_goals};
use ending::Condition;
use reasm_base::geometry::{Angle, Point, Vector};
use reasm_rules::protocol::{Cycle, PlayMode};
use reasm_sim::{PlayerId, Rules};
pub use trial::Trial;

/// All places are in the pitch's frame: the left team attacks toward +x.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub rules: Rules,
    mode: PlayMode,
    time: Cycle,
    score: [u32; 2],
    /// The most steps that a trial takes.
    cycles: u32,
    /// The steps for which players look round the frozen scene first.
    warm_up: u32,
    ball: BallSetup,
    players: Vec<PlayerSetup>,
    success: Condition,
    failure: Condition,
}

#[derive(Clone, Debug, PartialEq)]
struct BallSetup {
    /// Positions with velocities. Trials take them in turn, by seed.
    starts: Vec<(Point, Vector)>,
    jitter: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PlayerSetup {
    id: PlayerId,
    position: Point,
    velocity: Vector,
    /// Toward the ball unless given.
    body: Option<Angle>,
    stamina: Option<f64>,
    /// The most by which each coordinate differs from trial to trial.
    jitter: f64,
    standing: bool,
}
