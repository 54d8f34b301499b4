//! What a module of the network can name. Each behavior is a goal for the tree.

mod custom;
mod keeping;
mod label;
mod moving;
mod on_ball;
mod order;
pub(super) mod plain;
mod set_piece;

use super::situation::{Situation, TAKERS_ROOM_M};
use super::skills::run::{Legs, Pace};
use super::skills::{Orders, look, talk};
use super::steering::{Helm, Job};
use crate::geometry::{Angle, Point, Polar, Vector, nearest_on_segment};
use crate::mind::goal_tree::{Goal, Status, Subgoals};
use crate::protocol::BodyCommand;
use on_ball::KickKind;
use order::Delivery;
pub use order::{Order, on_the_ground};

/// What goals see and write in one cycle.
pub struct Turn<'a, 'w> {
    pub situation: &'a Situation<'w>,
    pub helm: &'a mut Helm,
    pub orders: Orders,
}

impl<'w> Turn<'_, 'w> {
    fn legs(&self, pace: Pace) -> Legs<'w> {
        Legs::new(self.situation.world, &self.situation.tuning.run, pace)
    }

    /// A step of a steered run to a place.
    fn run_to(&mut self, job: Job, place: Point, pace: Pace) -> Status {
        let (aim, speed) = self.helm.run(self.situation, job, place);
        self.act(self.legs(pace).slowed(speed).run_to(aim))
    }

    fn act(&mut self, command: BodyCommand) -> Status {
        self.orders.body = Some(command);
        Status::Active
    }
}

/// What the tree is told between cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The referee has stopped or restarted play.
    PlayChanged,
    /// The ball has bounced off the player.
    BallRebounded,
}

/// A behavior that needs no plan: it acts anew in each cycle.
type Reflex = fn(&mut Turn) -> Status;

/// A goal of the tree.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    Reflex(&'static str, Reflex),
    /// Skills that run beside the body's, and read what it is about to do.
    Neck(&'static str, fn(&Situation, &mut Orders)),
    Voice(&'static str, fn(&Situation, &mut Orders)),
    /// A behavior from another crate, by its place among those.
    Custom(usize),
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
    /// Find a spot, then keep to it for a while.
    GetFree,
    KeepOffset {
        offset: Vector,
        cycles_left: u32,
    },
    /// Walk round the ball to the taker's stance, then face it and wait.
    TakeRestart,
    WalkRoundBall,
    AddressBall,
    /// Carry a caught ball to the middle, look round, and carry it to the freer side.
    Distribute,
    CarryToMiddle,
    Survey,
    CarryToWing,
    GoTo(Point),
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

macro_rules! named {
    ($kind:ident, $name:literal, $act:path) => {
        ($name, Task::$kind($name, $act))
    };
}

/// The behaviors by name.
pub const BEHAVIORS: &[(&str, Task)] = &[
    ("shoot", Task::Kick(KickKind::Shot)),
    ("pass", Task::Kick(KickKind::Pass)),
    ("clear", Task::Kick(KickKind::Clearance)),
    ("dribble", Task::Dribble),
    named!(Reflex, "hold", on_ball::hold),
    named!(Reflex, "tackle", on_ball::tackle),
    named!(Reflex, "intercept", moving::intercept),
    named!(Reflex, "run_for_pass", moving::run_for_pass),
    named!(Reflex, "block", moving::block),
    named!(Reflex, "mark", moving::mark),
    ("get_free", Task::GetFree),
    named!(Reflex, "take_position", moving::take_position),
    named!(Reflex, "find_ball", moving::find_ball),
    named!(Reflex, "stand", moving::stand),
    named!(Reflex, "catch", keeping::catch),
    named!(Reflex, "guard_goal", keeping::guard_goal),
    ("distribute", Task::Distribute),
    named!(Reflex, "line_up", set_piece::line_up),
    ("take_restart", Task::TakeRestart),
    named!(Reflex, "wait_for_penalty", set_piece::wait_for_penalty),
    named!(Reflex, "kick_at_goal", plain::kick_at_goal),
    named!(Reflex, "kick_ahead", plain::kick_ahead),
    named!(Reflex, "kick_to_teammate", plain::kick_to_teammate),
    named!(Reflex, "kick_away", plain::kick_away),
    named!(Reflex, "fall_back", plain::fall_back),
    named!(Reflex, "run_free", plain::run_free),
    named!(Neck, "look_around", look::look_around),
    named!(Neck, "watch_ball", look::watch_ball),
    named!(Voice, "talk", talk::talk),
];

impl Task {
    pub const AWAIT_ORDERS: Self = Self::Reflex("wait for orders", order::await_orders);

    /// The resource that the goal gives its commands to, by its place in `RESOURCES`.
    pub fn resource(&self) -> usize {
        match self {
            Self::Neck(..) => 1,
            Self::Voice(..) => 2,
            Self::Timed { behavior, .. } => Self::of(*behavior).resource(),
            _ => super::BODY,
        }
    }

    /// The goal for a behavior of the vocabulary.
    pub fn of(behavior: usize) -> Self {
        BEHAVIORS
            .get(behavior)
            .map_or_else(|| Self::Custom(behavior - BEHAVIORS.len()), |(_, task)| *task)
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
                subgoals.push(Self::PushBall { velocity: kick.velocity, done: false });
                subgoals.push(Self::RunWithBall { cycles_left: kick.cycles as u32 - 1 });
            }
            Self::GetFree => {
                subgoals.push(Self::KeepOffset {
                    offset: situation.free_offset(),
                    cycles_left: situation.tuning.shape.free_cycles,
                });
            }
            Self::TakeRestart => subgoals.extend([Self::WalkRoundBall, Self::AddressBall]),
            Self::Distribute => subgoals.extend([
                Self::CarryToMiddle,
                Self::Survey,
                Self::CarryToWing,
                Self::AddressBall,
            ]),
            Self::Deliver(delivery) => delivery.plan(subgoals),
            Self::Timed { behavior, .. } => {
                subgoals.push(Self::of(behavior));
                // A composite goal is not processed in the cycle in which it plans.
                return self.process(turn);
            }
            _ => {}
        }
        Status::Active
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
            | Self::Deliver(_) => Status::Active,
            Self::SetUp { done: true, .. }
            | Self::Strike { done: true, .. }
            | Self::PushBall { done: true, .. } => Status::Completed,
            Self::PushBall { velocity, done } => {
                *done = true;
                on_ball::kick_ball(turn, *velocity)
            }
            Self::GoTo(place) => order::go_to(turn, *place),
            Self::Fetch => order::fetch(turn),
            Self::Boot { done: true, .. } | Self::Timed { cycles_left: 0, .. } => Status::Completed,
            Self::Boot { delivery, done } => {
                *done = true;
                delivery.boot(turn)
            }
            Self::Timed { cycles_left, .. } => {
                *cycles_left -= 1;
                Status::Active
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
            Self::Survey => keeping::survey(turn),
            Self::CarryToWing => keeping::carry_to_wing(turn),
        }
    }

    fn handle_message(&mut self, _: &mut Turn, event: &Event) -> Option<Status> {
        match (self, event) {
            (Self::RunWithBall { .. }, Event::BallRebounded) => Some(Status::Failed),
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

/// Runs to a place, and within `tolerance_m` of it turns to the ball, opened toward `ready_for`.
fn go_to(
    turn: &mut Turn,
    job: Job,
    place: Point,
    tolerance_m: f64,
    pace: Pace,
    ready_for: Option<Point>,
) -> Status {
    if turn.legs(pace).way_to(place, 2).length() > tolerance_m {
        return turn.run_to(job, round_the_ball(turn.situation, place), pace);
    }
    stand_ready(turn, ready_for)
}

/// The next point on a way to a place that keeps clear of a ball laid for a restart.
fn round_the_ball(situation: &Situation, place: Point) -> Point {
    let (me, ball) = (situation.world.me.position, situation.world.ball.position());
    if situation.world.game.restart().is_none() || situation.ball_is_running() {
        return place;
    }
    let (nearest, way) = (nearest_on_segment(me, place, ball), place - me);
    if nearest == me
        || nearest.distance_to(ball)
            >= TAKERS_ROOM_M.min(place.distance_to(ball)) - situation.tuning.run.tolerance_m
    {
        return place;
    }
    ball + Vector::new(-way.y, way.x).resized(TAKERS_ROOM_M) * way.cross(me - ball).signum()
}

/// Turns from the ball toward a place, as far as still lets the neck follow the ball.
fn stand_ready(turn: &mut Turn, ready_for: Option<Point>) -> Status {
    let (ball, legs) = (&turn.situation.world.ball, turn.legs(Pace::Jog));
    let widest = Angle::degrees(turn.situation.tuning.shape.open_stance_deg);
    let to_ball = legs.turn_to(legs.way_to(ball.position() + ball.velocity(), 1));
    let opening =
        ready_for.map_or(Angle::ZERO, |place| to_ball.to(legs.turn_to(legs.way_to(place, 1))));
    turn.act(legs.turn_by((to_ball + opening.clamp(-widest, widest)).normalized()))
}
