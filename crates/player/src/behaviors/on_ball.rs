//! Playing the ball.

use reasm_base::geometry::Vector;
use reasm_base::geometry::pitch::RIGHT_GOAL;
use reasm_mind::goal_tree::Status;
use reasm_rules::physics::motion::coasting_factor;
use reasm_rules::protocol::{BodyCommand, Unum};

use super::Actor;
use crate::evaluate::Kick;
use crate::predict::Pace;
use crate::situation::Situation;

/// A run with the ball goes on while it is this share as safe as a fresh dribble.
const CARRY_ON_SHARE: f64 = 0.95;

/// Which of the situation's searches a kick comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KickChoice {
    Shot,
    Pass,
    PassTo(Unum),
    Clearance,
}

impl KickChoice {
    pub fn best(self, situation: &Situation) -> Option<Kick> {
        match self {
            Self::Shot => situation.shot(),
            Self::Pass => situation.pass(),
            Self::PassTo(unum) => situation.pass_to(unum),
            Self::Clearance => situation.clearance(),
        }
    }
}

pub(super) fn kick_ball(actor: &mut Actor, velocity: Vector) -> Status {
    let Some(kicker) = actor.situation.kicker() else { return Status::Failed };
    let (command, given) = kicker.command(velocity);
    actor.actions.kicked = Some(given);
    actor.act(command)
}

pub fn set_up(actor: &mut Actor, kind: KickChoice) -> Status {
    let Some(kick) = kind.best(actor.situation) else { return Status::Failed };
    // With no spot to bring it to, the ball is too fast: take its pace off.
    let hold = actor.situation.hold();
    let touch = hold.and_then(|hold| hold.set_up_touch(actor.situation.server, kick.velocity));
    actor.actions.pass = kick.receiver.map(|receiver| (receiver, kick.target, false));
    kick_ball(actor, touch.unwrap_or(actor.situation.world.me.velocity))
}

/// The kick is the best of its kind now, as the ball and the players have moved since the plan.
pub fn strike(actor: &mut Actor, kind: KickChoice) -> Status {
    let Some(kick) = kind.best(actor.situation).filter(|kick| !kick.needs_set_up) else {
        return Status::Failed;
    };
    actor.actions.pass = kick.receiver.map(|receiver| (receiver, kick.target, true));
    actor.actions.played = Some(kick);
    kick_ball(actor, kick.velocity)
}

pub fn run_with_ball(actor: &mut Actor, cycles: u32) -> Status {
    let situation = actor.situation;
    let (world, tuning) = (situation.world, &situation.tuning.dribble);
    let fresh = situation.dribble().map_or(0.0, |kick| kick.guess);
    let (ball, velocity) = (world.ball.position(), world.ball.velocity());
    if situation.evaluator().watched_lane(ball, velocity, cycles as usize).safety
        < CARRY_ON_SHARE * fresh
    {
        return Status::Failed;
    }
    let ball_after =
        |cycles| ball + velocity * coasting_factor(situation.server.ball_decay, cycles);
    let legs = actor.legs(Pace::Hurry);
    let command = legs.arrive(ball_after(cycles), cycles, tuning.ahead_m + tuning.beside_m / 2.0);
    // Running straight at the ball would bump it; the plan has it beside the player's path.
    let touching = world.my_build().touching;
    if world.me.after(&world.rules, Some(command)).position.distance_to(ball_after(1)) < touching {
        return Status::Failed;
    }
    actor.act(command)
}

pub fn hold(actor: &mut Actor) -> Status {
    actor.actions.played = actor.situation.hold().map(|hold| hold.kick);
    let Some(hold) = actor.situation.hold() else { return Status::Failed };
    match hold.touch {
        Some(touch) => kick_ball(actor, touch),
        None => actor.act(actor.legs(Pace::Jog).face(RIGHT_GOAL)),
    }
}

pub fn tackle(actor: &mut Actor) -> Status {
    let Some(tackle) = actor.situation.tackle() else { return Status::Failed };
    actor.act(BodyCommand::Tackle { direction: tackle.direction, foul: false })
}
