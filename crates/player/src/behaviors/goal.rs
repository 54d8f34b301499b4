//! What each goal of the tree does: how it is split into subgoals, and how it acts.

use super::learnt;
use reasm_mind::goal_tree::{Goal, Status, Subgoals};

use super::{
    Actor, Catalog, Route, ScriptGoal, ScriptGoals, Task, extended, goalkeeping, moving, offering,
    on_ball, order, part, scripted, set_piece,
};
use crate::signals::Signal;
use crate::skills::{Job, talk};

/// What a goal has to work with in one cycle.
pub struct GoalContext<'a, 'w> {
    pub actor: Actor<'a, 'w>,
    pub catalog: &'a Catalog,
    pub scripts: &'a dyn ScriptGoals,
}

/// What the tree is told between cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalMessage {
    /// The referee has stopped or restarted play.
    PlayChanged,
    /// The ball has bounced off the player.
    BallRebounded,
    /// The goal is about to be suspended.
    Interrupted,
}

impl<'a, 'w> Goal<GoalContext<'a, 'w>> for Task {
    type Message = GoalMessage;

    fn activate(&mut self, context: &mut GoalContext, subgoals: &mut Subgoals<Self>) -> Status {
        let (situation, actor) = (context.actor.situation, &mut context.actor);
        match *self {
            Self::Kick(kind) => {
                let Some(kick) = kind.best(situation) else { return Status::Failed };
                subgoals.extend(kick.needs_set_up.then_some(Self::SetUp { kind, done: false }));
                subgoals.push(Self::Strike { kind, done: false });
            }
            Self::Dribble => {
                let Some(kick) = actor.steering.dribble(situation, actor.profiles) else {
                    return Status::Failed;
                };
                actor.actions.played = Some(kick);
                subgoals.push(Self::PushBall { velocity: kick.velocity, done: false });
                subgoals.push(Self::RunWithBall { cycles_left: kick.cycles as u32 - 1 });
            }
            Self::GetFree => offering::get_free(situation, subgoals),
            Self::TakeRestart => subgoals.extend([Self::WalkRoundBall, Self::AddressBall]),
            Self::Distribute => goalkeeping::distribute(situation, subgoals),
            Self::Deliver(delivery) => delivery.plan(subgoals),
            Self::Timed { behavior, .. } => {
                subgoals.push(context.catalog.task(behavior));
            }
            Self::Travel { route, .. } => {
                subgoals.extend(route.legs(situation).map(|leg| Self::Leg(route, leg.mark)))
            }
            Self::RunInBehind { to, cycles_left } => {
                offering::plan_run(actor, to, cycles_left, subgoals)
            }
            Self::Script(ref mut goal) => {
                return scripted::activate(goal, context.scripts, subgoals);
            }
            Self::Part(_, play) => {
                return part::activate(play, &context.catalog.set_plays, actor, subgoals);
            }
            _ => {}
        }
        // A composite goal is not processed in the cycle in which it plans, but its time runs.
        match self {
            Self::Timed { .. } | Self::Travel { .. } => self.process(context),
            _ => Status::Active,
        }
    }

    fn process(&mut self, GoalContext { actor, catalog, .. }: &mut GoalContext) -> Status {
        // A kick is over after one cycle, and a goal with a time limit when that has run out.
        match self {
            Self::SetUp { done, .. }
            | Self::Strike { done, .. }
            | Self::PushBall { done, .. }
            | Self::PlainKick { done, .. } => match *done {
                true => return Status::Completed,
                false => *done = true,
            },
            Self::Timed { cycles_left, .. }
            | Self::Travel { cycles_left, .. }
            | Self::WaitAt { cycles_left, .. }
            | Self::Briefly { cycles_left, .. }
            | Self::Survey { cycles_left, .. }
            | Self::RunWithBall { cycles_left }
            | Self::KeepOffset { cycles_left, .. } => match *cycles_left {
                0 => return Status::Completed,
                Self::NO_LIMIT => {}
                _ => *cycles_left -= 1,
            },
            _ => {}
        }
        match *self {
            Self::Reflex(_, act) | Self::Briefly { act, .. } => act(actor),
            Self::Say(_, kind) => {
                // A pass is still called.
                talk::talk(actor.situation, &mut actor.actions);
                actor.actions.signal(Signal { kind, value: 0 });
                Status::Active
            }
            Self::Neck(_, skill) | Self::Voice(_, skill) => {
                skill(actor.situation, &mut actor.actions);
                Status::Active
            }
            Self::Policy { index, ref mut skill, .. } => {
                let status;
                (status, *skill) = learnt::run(actor, &catalog.policies[index]);
                status
            }
            Self::Extension(_, behavior) => extended::run(actor, behavior),
            Self::Kick(_)
            | Self::Dribble
            | Self::GetFree
            | Self::TakeRestart
            | Self::Distribute
            | Self::Script(_)
            | Self::Part(..)
            | Self::Deliver(_)
            | Self::Timed { .. }
            | Self::Travel { .. } => Status::Active,
            Self::SetUp { kind, .. } => on_ball::set_up(actor, kind),
            Self::Strike { kind, .. } => on_ball::strike(actor, kind),
            Self::PushBall { velocity, .. } => on_ball::kick_ball(actor, velocity),
            Self::RunWithBall { cycles_left } => on_ball::run_with_ball(actor, cycles_left + 1),
            Self::RunInBehind { to, .. } => offering::check_run(actor, to),
            Self::KeepOffset { offset, .. } => moving::keep_offset(actor, Job::GetFree, offset),
            Self::Leg(route, mark) => route.follow(actor, mark),
            Self::WaitAt { place, .. } => {
                Route::to(place).keep_to(actor, actor.situation.tuning.run.tolerance_m, None)
            }
            Self::Fetch => order::fetch(actor),
            Self::PlainKick { delivery, .. } => delivery.plain_kick(actor),
            Self::WalkRoundBall => set_piece::walk_round_ball(actor),
            Self::AddressBall => set_piece::address_ball(actor),
            Self::CarryToMiddle => goalkeeping::carry_to_middle(actor),
            Self::Survey { wing, .. } => goalkeeping::survey(actor, wing),
            Self::CarryToWing => goalkeeping::carry_to_wing(actor),
        }
    }

    fn conclude(&mut self) -> Status {
        let plans_again =
            matches!(self, Self::Script(ScriptGoal { again: true, .. }) | Self::Part(..));
        if plans_again { Status::Inactive } else { Status::Completed }
    }

    /// The nearer place comes first, and the smaller turn.
    fn urgency(&self, context: &GoalContext) -> f64 {
        let me = &context.actor.situation.world.me;
        match *self {
            Self::Survey { wing, .. } => -me.bearing(wing).abs().to_degrees(),
            Self::Travel { route: Route { to: place, .. }, .. } | Self::WaitAt { place, .. } => {
                -me.position.distance_to(place)
            }
            _ => 0.0,
        }
    }

    fn handle_message(&mut self, _: &mut GoalContext, event: &GoalMessage) -> Option<Status> {
        use GoalMessage::{BallRebounded, Interrupted, PlayChanged};
        match (self, event) {
            (Self::RunWithBall { .. }, BallRebounded) => Some(Status::Failed),
            // The kick that takes a restart changes play itself.
            (Self::Strike { done: true, .. }, PlayChanged | Interrupted) => Some(Status::Completed),
            // The ball will not lie as these have planned.
            (Self::Kick(_) | Self::Dribble, Interrupted) => Some(Status::Inactive),
            (
                Self::Kick(_)
                | Self::Dribble
                | Self::GetFree
                | Self::TakeRestart
                | Self::Distribute,
                PlayChanged,
            ) => Some(Status::Inactive),
            _ => None,
        }
    }
}
