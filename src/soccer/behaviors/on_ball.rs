//! Playing the ball.

use super::Turn;
use crate::geometry::Vector;
use crate::geometry::pitch::RIGHT_GOAL;
use crate::mind::goal_tree::Status;
use crate::physics::motion::coasting_factor;
use crate::protocol::{BodyCommand, Unum};
use crate::soccer::situation::{Kick, Situation};
use crate::soccer::skills::run::Pace;

/// A run with the ball goes on while it is this share as safe as a fresh dribble.
const CARRY_ON_SHARE: f64 = 0.95;

/// Which of the situation's searches a kick comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KickKind {
    Shot,
    Pass,
    PassTo(Unum),
    Clearance,
}

impl KickKind {
    pub fn best(self, situation: &Situation) -> Option<Kick> {
        match self {
            Self::Shot => situation.shot(),
            Self::Pass => situation.pass(),
            Self::PassTo(unum) => situation.pass_to(unum),
            Self::Clearance => situation.clearance(),
        }
    }
}

pub(super) fn kick_ball(turn: &mut Turn, velocity: Vector) -> Status {
    let Some(kicker) = turn.situation.kicker() else { return Status::Failed };
    let (command, given) = kicker.command(velocity);
    turn.orders.kicked = Some(given);
    turn.act(command)
}

pub fn set_up(turn: &mut Turn, kind: KickKind) -> Status {
    let Some(kick) = kind.best(turn.situation) else { return Status::Failed };
    // With no spot to bring it to, the ball is too fast: take its pace off.
    let touch = turn.situation.set_up_touch(kick.velocity);
    turn.orders.pass = kick.receiver.map(|receiver| (receiver, kick.target, false));
    kick_ball(turn, touch.unwrap_or(turn.situation.world.me.velocity))
}

/// The kick is the best of its kind now, as the ball and the players have moved since the plan.
pub fn strike(turn: &mut Turn, kind: KickKind) -> Status {
    let Some(kick) = kind.best(turn.situation).filter(|kick| !kick.needs_set_up) else {
        return Status::Failed;
    };
    turn.orders.pass = kick.receiver.map(|receiver| (receiver, kick.target, true));
    turn.orders.played = Some(kick);
    kick_ball(turn, kick.velocity)
}

pub fn run_with_ball(turn: &mut Turn, cycles: u32) -> Status {
    let situation = turn.situation;
    let (world, tuning) = (situation.world, &situation.tuning.dribble);
    let fresh = situation.dribble().map_or(0.0, |kick| kick.guess);
    if situation.rolling_safety(cycles as usize) < CARRY_ON_SHARE * fresh {
        return Status::Failed;
    }
    let ball_after = |cycles| {
        world.ball.position()
            + world.ball.velocity() * coasting_factor(situation.server.ball_decay, cycles)
    };
    let legs = turn.legs(Pace::Hurry);
    let command = legs.arrive(ball_after(cycles), cycles, tuning.ahead_m + tuning.beside_m / 2.0);
    // Running straight at the ball would bump it; the plan has it beside the player's path.
    let touching = world.my_build().touching;
    if world.me.after(&world.rules, Some(command)).position.distance_to(ball_after(1)) < touching {
        return Status::Failed;
    }
    turn.act(command)
}

pub fn hold(turn: &mut Turn) -> Status {
    turn.orders.played = turn.situation.hold().map(|hold| hold.kick);
    match turn.situation.hold().map(|hold| hold.touch) {
        None => Status::Failed,
        Some(Some(touch)) => kick_ball(turn, touch),
        Some(None) => turn.act(turn.legs(Pace::Jog).face(RIGHT_GOAL)),
    }
}

pub fn tackle(turn: &mut Turn) -> Status {
    let Some(tackle) = turn.situation.tackle() else { return Status::Failed };
    turn.act(BodyCommand::Tackle { direction: tackle.direction, foul: false })
}
