//! Moving off the ball.

use super::{Turn, go_to, stand_ready};
use crate::geometry::pitch::{LEFT_GOAL, RIGHT_GOAL};
use crate::geometry::{Angle, Point, Vector};
use crate::mind::goal_tree::Status;
use crate::physics::vision::view_angle;
use crate::protocol::BodyCommand;
use crate::soccer::formation::Role;
use crate::soccer::skills::look;
use crate::soccer::skills::run::Pace;
use crate::soccer::steering::Job;

/// An interception aims to have the ball at this share of the player's reach.
const TRAP_SHARE: f64 = 0.55;
/// With the ball due within this share of its reach, the player need not move.
const WAITING_SHARE: f64 = 0.72;
/// A player further than this on the wrong side of its place hurries back.
const CAUGHT_OUT_M: f64 = 2.0;

pub fn intercept(turn: &mut Turn) -> Status {
    let (world, meeting) = (turn.situation.world, turn.situation.interception());
    let legs = turn.legs(Pace::Sprint);
    if legs.way_to(meeting.place, meeting.cycles).length() > WAITING_SHARE * meeting.reach_m {
        return turn.act(legs.arrive(meeting.place, meeting.cycles, TRAP_SHARE * meeting.reach_m));
    }
    match (world.identity.goalie, meeting.cycles) {
        (true, _) => stand_ready(turn, None),
        (false, 1) => turn.act(legs.face(RIGHT_GOAL)),
        (false, _) => stand_ready(turn, Some(RIGHT_GOAL)),
    }
}

/// Sets out for the target of a pass that a teammate is still setting up.
pub fn run_for_pass(turn: &mut Turn) -> Status {
    let situation = turn.situation;
    let Some(pass) = situation.world.called_pass else { return Status::Failed };
    go_to(
        turn,
        Job::Run,
        situation.legal_place(pass.target),
        situation.world.my_build().kickable,
        Pace::Sprint,
        Some(pass.target),
    )
}

pub fn block(turn: &mut Turn) -> Status {
    let Some(block) = turn.situation.block() else { return Status::Failed };
    let back = turn.situation.role().is_back() || block.place.x < 0.0;
    let reach = turn.situation.world.my_build().kickable;
    go_to(
        turn,
        Job::Run,
        block.place,
        TRAP_SHARE * reach,
        if back { Pace::Sprint } else { Pace::Hurry },
        None,
    )
}

pub fn mark(turn: &mut Turn) -> Status {
    let Some(mark) = turn.situation.mark() else { return Status::Failed };
    let near_goal = mark.place.x < turn.situation.tuning.defence.tight_x_m;
    let pace = if near_goal { Pace::Hurry } else { pace_to(turn, mark.place) };
    let tolerance_m =
        turn.situation.place_tolerance_m() / turn.situation.tuning.defence.mark_tightness;
    go_to(turn, Job::Mark, mark.place, tolerance_m, pace, Some(LEFT_GOAL))
}

pub fn take_position(turn: &mut Turn) -> Status {
    keep_offset(turn, Job::Run, Vector::zero())
}

pub fn keep_offset(turn: &mut Turn, job: Job, offset: Vector) -> Status {
    let situation = turn.situation;
    let place = situation.legal_place(situation.home() + offset);
    let offside = situation.world.me.position.x > place.x.max(0.0)
        && situation.world.me.position.x > situation.offside_line();
    let tolerance = if offside {
        situation.tuning.shape.onside_margin_m / 2.0
    } else {
        situation.place_tolerance_m()
    };
    let goal = if situation.possession_lead() > 0.0 { RIGHT_GOAL } else { LEFT_GOAL };
    go_to(turn, job, place, tolerance, pace_to(turn, place), Some(Point::new(goal.x, place.y)))
}

/// Defenders hurry back and attackers hurry forward; every other run is a jog.
pub fn pace_to(turn: &Turn, place: Point) -> Pace {
    let situation = turn.situation;
    let ahead = place.x - situation.world.me.position.x;
    let ball_x = situation.race().meeting_place().x;
    let urgent = match situation.role() {
        Role::CentreBack | Role::SideBack | Role::DefensiveMidfielder => ahead < -CAUGHT_OUT_M,
        Role::Winger | Role::Striker => {
            ahead > CAUGHT_OUT_M && ball_x > 0.0 && situation.possession_lead() > 0.0
        }
        Role::AttackingMidfielder | Role::Goalie => {
            ahead < -CAUGHT_OUT_M && ball_x < situation.tuning.defence.tight_x_m
        }
    };
    if urgent && situation.ball_is_running() { Pace::Hurry } else { Pace::Jog }
}

pub fn find_ball(turn: &mut Turn) -> Status {
    let (situation, legs) = (turn.situation, turn.legs(Pace::Jog));
    let world = situation.world;
    if world.ball.missed_looks == 0 {
        return turn.act(legs.face(world.ball.position()));
    }
    let cone = view_angle(situation.server, world.me.sensed.view_width);
    let all_round = [-Angle::HALF_TURN, Angle::HALF_TURN];
    let (by, _) = look::search_for_ball(situation).best(world.me.body, all_round, cone);
    turn.act(legs.turn_by(by))
}

pub fn stand(turn: &mut Turn) -> Status {
    turn.act(BodyCommand::Turn(Angle::ZERO))
}
