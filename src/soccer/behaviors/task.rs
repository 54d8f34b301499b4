//! The goals of the tree: how each is decomposed, and what each does.

use super::order::Delivery;
use super::{
    BEHAVIORS, Event, Hurdle, KickKind, Route, Turn, custom, keeping, moving, offering, on_ball,
    order, set_piece,
};
use crate::geometry::{Point, Vector};
use crate::mind::goal_tree::{Goal, Status, Subgoals};
use crate::soccer::extension::Extensions;
use crate::soccer::script::ScriptGoal;
use crate::soccer::steering::Job;
use crate::soccer::{BODY, Orders, Situation};

/// A behavior that needs no plan: it acts anew in each cycle.
type Reflex = fn(&mut Turn) -> Status;

/// A goal of the tree.
#[derive(Clone, Debug)]
pub enum Task {
    Reflex(&'static str, Reflex),
    /// Skills that run beside the body's, and read what it is about to do.
    Neck(&'static str, fn(&Situation, &mut Orders)),
    Voice(&'static str, fn(&Situation, &mut Orders)),
    /// A behavior from another crate, by its place among those.
    Custom(usize),
    Script(ScriptGoal),
    /// Shoot, pass or clear: a touch to set the ball up if it needs one, then the kick.
    Kick(KickKind),
    SetUp {
        kind: KickKind,
        done: bool,
    },
    Strike {
        kind: KickKind,
        done: bool,
    },
    /// A kick, then a run with the ball.
    Dribble,
    PushBall {
        velocity: Vector,
        done: bool,
    },
    RunWithBall {
        cycles_left: u32,
    },
    /// Keep to a free spot for a while, or run in behind.
    GetFree,
    RunInBehind {
        to: Point,
        cycles_left: u32,
    },
    KeepOffset {
        offset: Vector,
        cycles_left: u32,
    },
    /// Walk round the ball to the taker's stance, then face it and wait.
    TakeRestart,
    WalkRoundBall,
    AddressBall,
    /// Carry a caught ball to the middle, look at both wings, and carry it to the freer side.
    Distribute,
    CarryToMiddle,
    Survey {
        wing: Point,
        cycles_left: u32,
    },
    CarryToWing,
    /// A goal for each leg of a route.
    Travel {
        route: Route,
        cycles_left: u32,
    },
    Leg(Route, Option<Hurdle>),
    WaitAt {
        place: Point,
        cycles_left: u32,
    },
    /// Get to the ball, and send it somewhere.
    Deliver(Delivery),
    Fetch,
    Boot {
        delivery: Delivery,
        done: bool,
    },
    /// A behavior of the vocabulary, cut short after some time.
    Timed {
        behavior: usize,
        cycles_left: u32,
    },
}

impl Task {
    pub const AWAIT_ORDERS: Self = Self::Reflex("wait for orders", order::await_orders);
    /// More cycles than any match has.
    pub const NO_LIMIT: u32 = u32::MAX;

    /// The resource that the goal gives its commands to, by its place in `RESOURCES`.
    pub fn resource(&self) -> usize {
        match self {
            Self::Neck(..) => crate::soccer::NECK,
            Self::Voice(..) => crate::soccer::VOICE,
            Self::Timed { behavior, .. } => Self::of(*behavior).resource(),
            _ => BODY,
        }
    }

    /// The number of behaviors that no script has added. The scripts' goals follow them.
    pub fn native_count() -> usize {
        BEHAVIORS.len() + Extensions::installed().behaviors.len()
    }

    /// The goal for a behavior of the vocabulary.
    pub fn of(behavior: usize) -> Self {
        let added = Extensions::installed().added_behavior(behavior);
        match (added, behavior.checked_sub(Self::native_count())) {
            (None, _) => BEHAVIORS[behavior].1.clone(),
            (_, Some(goal)) => Self::Script(ScriptGoal::new(goal)),
            (Some(added), None) => Self::Custom(added),
        }
    }
}

impl<'a, 'w> Goal<Turn<'a, 'w>> for Task {
    type Message = Event;

    fn activate(&mut self, turn: &mut Turn, subgoals: &mut Subgoals<Self>) -> Status {
        let situation = turn.situation;
        match *self {
            Self::Kick(kind) => {
                let Some(kick) = kind.best(situation) else { return Status::Failed };
                subgoals.extend(kick.needs_set_up.then_some(Self::SetUp { kind, done: false }));
                subgoals.push(Self::Strike { kind, done: false });
            }
            Self::Dribble => {
                let Some(kick) = turn.helm.dribble(situation) else { return Status::Failed };
                turn.orders.played = Some(kick);
                subgoals.push(Self::PushBall { velocity: kick.velocity, done: false });
                subgoals.push(Self::RunWithBall { cycles_left: kick.cycles as u32 - 1 });
            }
            Self::GetFree => offering::get_free(situation, subgoals),
            Self::TakeRestart => subgoals.extend([Self::WalkRoundBall, Self::AddressBall]),
            Self::Distribute => keeping::distribute(situation, subgoals),
            Self::Deliver(delivery) => delivery.plan(subgoals),
            Self::Timed { behavior, .. } => {
                subgoals.push(Self::of(behavior));
            }
            Self::Travel { route, .. } => route.plan(situation, subgoals),
            Self::RunInBehind { to, cycles_left } => {
                offering::plan_run(turn, to, cycles_left, subgoals)
            }
            Self::Script(ref mut goal) => return goal.activate(situation, subgoals),
            _ => {}
        }
        // A composite goal is not processed in the cycle in which it plans, but its time runs.
        match self {
            Self::Timed { .. } | Self::Travel { .. } => self.process(turn),
            _ => Status::Active,
        }
    }

    fn process(&mut self, turn: &mut Turn) -> Status {
        match self {
            Self::Reflex(_, act) => act(turn),
            Self::Neck(_, skill) | Self::Voice(_, skill) => {
                skill(turn.situation, &mut turn.orders);
                Status::Active
            }
            Self::Custom(behavior) => custom::run(turn, *behavior),
            Self::Kick(_)
            | Self::Dribble
            | Self::GetFree
            | Self::TakeRestart
            | Self::Distribute
            | Self::Script(_)
            | Self::Deliver(_) => Status::Active,
            Self::RunInBehind { to, .. } => offering::check_run(turn, *to),
            Self::SetUp { done: true, .. }
            | Self::Strike { done: true, .. }
            | Self::PushBall { done: true, .. } => Status::Completed,
            Self::PushBall { velocity, done } => {
                *done = true;
                on_ball::kick_ball(turn, *velocity)
            }
            Self::Leg(route, mark) => route.follow(turn, *mark),
            Self::Fetch => order::fetch(turn),
            Self::Boot { done: true, .. }
            | Self::Timed { cycles_left: 0, .. }
            | Self::Travel { cycles_left: 0, .. }
            | Self::WaitAt { cycles_left: 0, .. }
            | Self::Survey { cycles_left: 0, .. } => Status::Completed,
            Self::Boot { delivery, done } => {
                *done = true;
                delivery.boot(turn)
            }
            Self::Timed { cycles_left, .. } | Self::Travel { cycles_left, .. } => {
                *cycles_left -= u32::from(*cycles_left != Self::NO_LIMIT);
                Status::Active
            }
            Self::WaitAt { place, cycles_left } => {
                *cycles_left -= 1;
                Route::to(*place).keep_to(turn, turn.situation.tuning.run.tolerance_m, None)
            }
            Self::SetUp { kind, done } => {
                *done = true;
                on_ball::set_up(turn, *kind)
            }
            Self::Strike { kind, done } => {
                *done = true;
                on_ball::strike(turn, *kind)
            }
            Self::RunWithBall { cycles_left: 0 } | Self::KeepOffset { cycles_left: 0, .. } => {
                Status::Completed
            }
            Self::RunWithBall { cycles_left } => {
                *cycles_left -= 1;
                on_ball::run_with_ball(turn, *cycles_left + 1)
            }
            Self::KeepOffset { offset, cycles_left } => {
                *cycles_left -= 1;
                moving::keep_offset(turn, Job::GetFree, *offset)
            }
            Self::WalkRoundBall => set_piece::walk_round_ball(turn),
            Self::AddressBall => set_piece::address_ball(turn),
            Self::CarryToMiddle => keeping::carry_to_middle(turn),
            Self::Survey { wing, cycles_left } => {
                *cycles_left -= 1;
                keeping::survey(turn, *wing)
            }
            Self::CarryToWing => keeping::carry_to_wing(turn),
        }
    }

    fn conclude(&mut self) -> Status {
        if let Self::Script(goal) = self { goal.conclude() } else { Status::Completed }
    }

    /// The nearer place comes first, and the smaller turn.
    fn urgency(&self, turn: &Turn) -> f64 {
        let me = &turn.situation.world.me;
        match *self {
            Self::Survey { wing, .. } => -me.bearing(wing).abs().to_degrees(),
            Self::Travel { route: Route { to: place, .. }, .. } | Self::WaitAt { place, .. } => {
                -me.position.distance_to(place)
            }
            _ => 0.0,
        }
    }

    fn handle_message(&mut self, _: &mut Turn, event: &Event) -> Option<Status> {
        match (self, event) {
            (Self::RunWithBall { .. }, Event::BallRebounded) => Some(Status::Failed),
            // The kick that takes a restart changes play itself.
            (Self::Strike { done: true, .. }, Event::PlayChanged | Event::Interrupted) => {
                Some(Status::Completed)
            }
            // The ball will not lie as these have planned.
            (Self::Kick(_) | Self::Dribble, Event::Interrupted) => Some(Status::Inactive),
            (
                Self::Kick(_)
                | Self::Dribble
                | Self::GetFree
                | Self::TakeRestart
                | Self::Distribute,
                Event::PlayChanged,
            ) => Some(Status::Inactive),
            _ => None,
        }
    }
}
