//! Lining up, taking a restart, and waiting in a shoot-out.

use reasm_base::geometry::{Polar, Vector, nearest_on_segment};
use reasm_mind::goal_tree::Status;
use reasm_rules::protocol::BodyCommand;

use super::{Actor, go_to};
use crate::belief::Play;
use crate::evaluate::restart;
use crate::predict::Pace;
use crate::skills::Job;

/// Near enough to a place that one can `move` to, or has to wait at.
const PLACE_TOLERANCE_M: f64 = 1.0;
/// Near enough to the taker's stance.
const STANCE_TOLERANCE_M: f64 = 0.2;
/// The taker walks round the ball at this distance.
const DETOUR_M: f64 = 1.3;

pub fn line_up(actor: &mut Actor) -> Status {
    let (world, place) = (actor.situation.world, actor.situation.positioning().home());
    if !matches!(world.game.play, Play::LineUp { .. }) {
        return Status::Failed;
    }
    if world.me.position.distance_to(place) > PLACE_TOLERANCE_M {
        return actor.act(BodyCommand::Move(place));
    }
    actor.act(actor.legs(Pace::Jog).face(world.ball.position()))
}

pub fn walk_round_ball(actor: &mut Actor) -> Status {
    let (world, stance) = (actor.situation.world, restart::stance(actor.situation.world));
    let (me, ball, legs) = (world.me.position, world.ball.position(), actor.legs(Pace::Hurry));
    if world.ball_is_kickable() && legs.way_to(stance, 2).length() <= STANCE_TOLERANCE_M {
        return Status::Completed;
    }
    let touching = world.my_build().touching;
    if nearest_on_segment(me, stance, ball).distance_to(ball) > touching + STANCE_TOLERANCE_M / 2.0
    {
        return actor.act(legs.run_to(stance));
    }
    let behind = (stance - ball).resized(DETOUR_M);
    let aside = Vector::new(-behind.y, behind.x) * behind.cross(me - ball).signum();
    actor.act(legs.run_to(ball + aside + behind / 2.0))
}

/// Fails if the ball turns out to lie elsewhere.
pub fn address_ball(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    if !world.ball_is_kickable() {
        return Status::Failed;
    }
    actor.act(actor.legs(Pace::Jog).face(world.ball.position()))
}

pub fn wait_for_penalty(actor: &mut Actor) -> Status {
    let place = restart::shoot_out_place(actor.situation.world, actor.situation.tuning);
    go_to(actor, Job::Run, place, PLACE_TOLERANCE_M, Pace::Hurry, None)
}
