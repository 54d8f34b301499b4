//! The goalie's own work.

use reasm_base::geometry::pitch::LEFT_PENALTY_AREA;
use reasm_base::geometry::{Angle, Point};
use reasm_mind::goal_tree::{Status, Subgoals};
use reasm_rules::protocol::BodyCommand;

use super::{Actor, Task};
use crate::evaluate::{Duty, restart};
use crate::predict::Pace;
use crate::search::goalie;
use crate::situation::Situation;

/// Further than this from its place the goalie runs; nearer, it shuffles without turning.
const SHUFFLE_RANGE_M: f64 = 2.5;
/// It stands side-on to the ball, so that a dive is a straight dash, but a little open so that
/// the ball stays in the arc that it can catch in.
const SIDE_ON: Angle = Angle::degrees(80.0);
const STANCE_TOLERANCE: Angle = Angle::degrees(12.0);
/// It releases a caught ball this far inside the area.
const RELEASE_DEPTH_M: f64 = 2.0;
/// Where it looks for somebody to give the ball to.
const WINGS: [Point; 2] = [Point::new(-15.0, -20.0), Point::new(-15.0, 20.0)];

pub fn catch(actor: &mut Actor) -> Status {
    let Some((direction, _)) = goalie::catch(actor.situation.world, actor.situation.tuning) else {
        return Status::Failed;
    };
    actor.act(BodyCommand::Catch(direction))
}

pub fn guard_goal(actor: &mut Actor) -> Status {
    let (world, tuning) = (actor.situation.world, &actor.situation.tuning.goalie);
    let near = world.ball_distance() < tuning.near_ball_m;
    let legs = actor.legs(if near { Pace::Sprint } else { Pace::Jog });
    let place = goalie::guard_place(world, actor.situation.tuning, actor.situation.race());
    let place = goalie::off_the_line(actor.place(Duty::GuardGoal, place).aim);
    let way = legs.way_to(place, 2);
    if way.length() > SHUFFLE_RANGE_M {
        return actor.act(legs.run_to(place));
    }
    let to_ball = legs.turn_to(actor.situation.race().meeting_place() - world.me.position);
    let stance = to_ball - if to_ball > Angle::ZERO { SIDE_ON } else { -SIDE_ON };
    let tolerance = if near { tuning.tolerance_m } else { SHUFFLE_RANGE_M / 2.0 };
    let turn_first = stance.abs() > STANCE_TOLERANCE * 2.0 && way.length() < SHUFFLE_RANGE_M / 2.0;
    if way.length() > tolerance && !turn_first {
        let carry = 1.0 + world.my_build().kind.player_decay;
        return actor.act(legs.sidestep(legs.turn_to(way), way.length() / carry));
    }
    actor.act(legs.turn_by(stance))
}

fn release_place(y: f64) -> Point {
    Point::new(LEFT_PENALTY_AREA.max.x - RELEASE_DEPTH_M, y)
}

/// It looks at the two wings in either order, but only from the middle, and before it picks one.
pub fn distribute(situation: &Situation, subgoals: &mut Subgoals<Task>) {
    let cycles_left = situation.tuning.goalie.survey_steps.div_ceil(2);
    subgoals.push(Task::CarryToMiddle);
    subgoals.any_order(WINGS.map(|wing| Task::Survey { wing, cycles_left }));
    subgoals.extend([Task::CarryToWing, Task::AddressBall]);
}

pub fn carry_to_middle(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    if world.moves_in_play >= restart::goalie_moves(world).min(1) {
        return Status::Completed;
    }
    actor.act(BodyCommand::Move(release_place(0.0)))
}

pub fn survey(actor: &mut Actor, wing: Point) -> Status {
    if actor.situation.world.game.steps_in_play >= actor.situation.tuning.goalie.survey_steps {
        return Status::Completed;
    }
    actor.act(actor.legs(Pace::Jog).face(wing))
}

pub fn carry_to_wing(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    if world.moves_in_play >= restart::goalie_moves(world) {
        return Status::Completed;
    }
    let wide = actor.situation.tuning.goalie.release_y_m;
    let crowd = |place: &Point| -> f64 {
        let gaps = world.opponents.iter().map(|track| (track.position - *place).square_length());
        gaps.map(|gap| gap.max(1.0).recip()).sum()
    };
    let [top, bottom] = [-wide, wide].map(release_place);
    actor.act(BodyCommand::Move(if crowd(&top) < crowd(&bottom) { top } else { bottom }))
}
