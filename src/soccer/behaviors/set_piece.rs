//! Lining up, taking a restart, and waiting in a shoot-out.

use super::{Turn, go_to};
use crate::geometry::{Polar, Vector, nearest_on_segment};
use crate::mind::goal_tree::Status;
use crate::protocol::BodyCommand;
use crate::soccer::skills::run::Pace;
use crate::soccer::steering::Job;
use crate::world::Play;

/// Near enough to a place that one can `move` to, or has to wait at.
const PLACE_TOLERANCE_M: f64 = 1.0;
/// Near enough to the taker's stance.
const STANCE_TOLERANCE_M: f64 = 0.2;
/// The taker walks round the ball at this distance.
const DETOUR_M: f64 = 1.3;

pub fn line_up(turn: &mut Turn) -> Status {
    let (world, place) = (turn.situation.world, turn.situation.home());
    if !matches!(world.game.play, Play::LineUp { .. }) {
        return Status::Failed;
    }
    if world.me.position.distance_to(place) > PLACE_TOLERANCE_M {
        return turn.act(BodyCommand::Move(place));
    }
    turn.act(turn.legs(Pace::Jog).face(world.ball.position()))
}

pub fn walk_round_ball(turn: &mut Turn) -> Status {
    let (world, stance) = (turn.situation.world, turn.situation.stance());
    let (me, ball, legs) = (world.me.position, world.ball.position(), turn.legs(Pace::Hurry));
    if world.ball_is_kickable() && legs.way_to(stance, 2).length() <= STANCE_TOLERANCE_M {
        return Status::Completed;
    }
    let touching = world.my_build().touching;
    if nearest_on_segment(me, stance, ball).distance_to(ball) > touching + STANCE_TOLERANCE_M / 2.0
    {
        return turn.act(legs.run_to(stance));
    }
    let behind = (stance - ball).resized(DETOUR_M);
    let aside = Vector::new(-behind.y, behind.x) * behind.cross(me - ball).signum();
    turn.act(legs.run_to(ball + aside + behind / 2.0))
}

/// Fails if the ball turns out to lie elsewhere.
pub fn address_ball(turn: &mut Turn) -> Status {
    let world = turn.situation.world;
    if !world.ball_is_kickable() {
        return Status::Failed;
    }
    turn.act(turn.legs(Pace::Jog).face(world.ball.position()))
}

pub fn wait_for_penalty(turn: &mut Turn) -> Status {
    go_to(turn, Job::Run, turn.situation.shoot_out_place(), PLACE_TOLERANCE_M, Pace::Hurry, None)
}
