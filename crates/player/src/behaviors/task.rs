//! The goals of a player's tree, as data. `goal.rs` says what each does.

use reasm_base::geometry::{Point, Vector};
use reasm_mind::goal_tree::Status;
use reasm_rules::protocol::Unum;

use super::{Actor, Hurdle, KickChoice, Memory, Route};
use crate::extension::AddedBehavior;
use crate::situation::Situation;
use crate::skills::Actions;

/// A behavior that needs no plan: it acts anew in each cycle.
type Reflex = fn(&mut Actor) -> Status;

/// A goal of the tree.
#[derive(Clone, Debug)]
pub enum Task {
    Reflex(&'static str, Reflex),
    // Skills that run beside the body's, and read what it is about to do.
    Neck(&'static str, fn(&Situation, &mut Actions)),
    Voice(&'static str, fn(&Situation, &mut Actions)),
    // A behavior from another crate.
    Extension(&'static str, AddedBehavior),
    Script(ScriptGoal),
    // This player's part in a set play, which is known by its place in the catalog.
    Part(&'static str, usize),
    // Says one of the team's messages, which has no fields.
    Say(&'static str, usize),
    // A behavior that needs no plan, for some cycles.
    Briefly { name: &'static str, act: Reflex, cycles_left: u32 },
    // A policy by its place in the catalog, with the skill that it chose last.
    Policy { name: &'static str, index: usize, skill: Option<usize> },
    // Shoot, pass or clear: a touch to set the ball up if it needs one, then the kick.
    Kick(KickChoice),
    SetUp { kind: KickChoice, done: bool },
    Strike { kind: KickChoice, done: bool },
    // A kick, then a run with the ball.
    Dribble,
    PushBall { velocity: Vector, done: bool },
    RunWithBall { cycles_left: u32 },
    // Keep to a free spot for a while, or run in behind.
    GetFree,
    RunInBehind { to: Point, cycles_left: u32 },
    KeepOffset { offset: Vector, cycles_left: u32 },
    // Walk round the ball to the taker's stance, then face it and wait.
    TakeRestart,
    WalkRoundBall,
    AddressBall,
    // Carry a caught ball to the middle, look at both wings, and carry it to the freer side.
    Distribute,
    CarryToMiddle,
    Survey { wing: Point, cycles_left: u32 },
    CarryToWing,
    // A goal for each leg of a route.
    Travel { route: Route, cycles_left: u32 },
    Leg(Route, Option<Hurdle>),
    WaitAt { place: Point, cycles_left: u32 },
    // Get to the ball, and send it somewhere.
    Deliver(Delivery),
    Fetch,
    PlainKick { delivery: Delivery, done: bool },
    // A behavior of the vocabulary, cut short after some time.
    Timed { behavior: usize, cycles_left: u32 },
}

/// Where a ball is to be sent.
#[derive(Clone, Copy, Debug)]
pub enum Delivery {
    /// With a speed in metres per cycle.
    Toward(Point, f64),
    To(Unum),
}

/// A goal whose plans a script makes.
#[derive(Clone, Debug)]
pub struct ScriptGoal {
    pub name: &'static str,
    /// Its place among the scripts' goals.
    pub index: usize,
    pub memory: Memory,
    /// Whether its plan ends with `again()`.
    pub again: bool,
}

impl Task {
    /// More cycles than any match has.
    pub const NO_LIMIT: u32 = u32::MAX;
}
