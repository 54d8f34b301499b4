//! Moving off the ball.

use reasm_base::geometry::pitch::{LEFT_GOAL, RIGHT_GOAL};
use reasm_base::geometry::{Angle, Point, Vector};
use reasm_mind::goal_tree::Status;
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::BodyCommand;

use super::{Actor, go_to, stand_ready};
use crate::evaluate::{Duty, Placed};
use crate::formation::Role;
use crate::predict::{Pace, ramp};
use crate::skills::{Job, look};

/// An interception aims to have the ball at this share of the player's reach.
const TRAP_SHARE: f64 = 0.55;
/// With the ball due within this share of its reach, the player need not move.
const WAITING_SHARE: f64 = 0.72;
/// A player further than this on the wrong side of its place hurries back.
const CAUGHT_OUT_M: f64 = 2.0;

pub fn intercept(actor: &mut Actor) -> Status {
    let (world, meeting) = (actor.situation.world, actor.situation.interception());
    let legs = actor.legs(Pace::Sprint);
    if legs.way_to(meeting.place, meeting.cycles).length() > WAITING_SHARE * meeting.reach_m {
        return actor.act(legs.arrive(meeting.place, meeting.cycles, TRAP_SHARE * meeting.reach_m));
    }
    match (world.identity.goalie, meeting.cycles) {
        (true, _) => stand_ready(actor, None),
        (false, 1) => actor.act(legs.face(RIGHT_GOAL)),
        (false, _) => stand_ready(actor, Some(RIGHT_GOAL)),
    }
}

/// Sets out for the target of a pass that a teammate is still setting up.
pub fn run_for_pass(actor: &mut Actor) -> Status {
    let situation = actor.situation;
    let Some(pass) = situation.world.called_pass else { return Status::Failed };
    let place = situation.positioning().legal_place(pass.target);
    let reach = situation.world.my_build().kickable;
    go_to(actor, Job::Run, place, reach, Pace::Sprint, Some(pass.target))
}

pub fn block(actor: &mut Actor) -> Status {
    let Some(block) = actor.situation.block() else { return Status::Failed };
    let back = actor.situation.role().is_back() || block.place.x < 0.0;
    let reach = actor.situation.world.my_build().kickable;
    let pace = if back { Pace::Sprint } else { Pace::Hurry };
    let place = actor.place(Duty::Block, block.place).aim;
    go_to(actor, Job::Run, place, TRAP_SHARE * reach, pace, None)
}

pub fn mark(actor: &mut Actor) -> Status {
    let Some(mark) = actor.situation.mark() else { return Status::Failed };
    let placed = actor.place(Duty::Mark, mark.place);
    let near_goal = mark.place.x < actor.situation.tuning.defence.tight_x_m;
    let pace = if near_goal { Pace::Hurry } else { pace_to(actor, placed.aim) };
    let tolerance_m = actor.situation.positioning().place_tolerance_m()
        / actor.situation.tuning.defence.mark_tightness;
    let (tolerance_m, pace) = by_stake(actor, placed, tolerance_m, pace);
    go_to(actor, Job::Mark, placed.aim, tolerance_m, pace, Some(LEFT_GOAL))
}

pub fn take_position(actor: &mut Actor) -> Status {
    keep_offset(actor, Job::Run, Vector::zero())
}

pub fn keep_offset(actor: &mut Actor, job: Job, offset: Vector) -> Status {
    let situation = actor.situation;
    let wanted = situation.positioning().legal_place(situation.positioning().home() + offset);
    let placed =
        actor.place(if job == Job::GetFree { Duty::GetFree } else { Duty::KeepShape }, wanted);
    let place = placed.aim;
    let offside = situation.world.me.position.x > place.x.max(0.0)
        && situation.world.me.position.x > situation.offside_line();
    let tolerance = if offside {
        situation.tuning.shape.onside_margin_m / 2.0
    } else {
        situation.positioning().place_tolerance_m()
    };
    let goal = if situation.race().our_lead() > 0.0 { RIGHT_GOAL } else { LEFT_GOAL };
    let (tolerance_m, pace) = by_stake(actor, placed, tolerance, pace_to(actor, place));
    go_to(actor, job, place, tolerance_m, pace, Some(Point::new(goal.x, place.y)))
}

/// Where much is at stake, a player keeps nearer to its place and spends stamina to get there.
fn by_stake(actor: &Actor, placed: Placed, tolerance_m: f64, pace: Pace) -> (f64, Pace) {
    let tuning = &actor.situation.tuning.placing;
    let Some(stake) = placed.stake else { return (tolerance_m, pace) };
    let urgency = ramp(stake, 0.0, tuning.hurry_stake);
    let tolerance_m = tolerance_m * (1.0 - urgency * (1.0 - tuning.tight_share));
    (tolerance_m, if urgency == 1.0 { Pace::Hurry } else { pace })
}

/// Defenders hurry back and attackers hurry forward; every other run is a jog.
pub fn pace_to(actor: &Actor, place: Point) -> Pace {
    let situation = actor.situation;
    let ahead = place.x - situation.world.me.position.x;
    let ball_x = situation.race().meeting_place().x;
    let urgent = match situation.role() {
        Role::CentreBack | Role::SideBack | Role::DefensiveMidfielder => ahead < -CAUGHT_OUT_M,
        Role::Winger | Role::Striker => {
            ahead > CAUGHT_OUT_M && ball_x > 0.0 && situation.race().our_lead() > 0.0
        }
        Role::AttackingMidfielder | Role::Goalie => {
            ahead < -CAUGHT_OUT_M && ball_x < situation.tuning.defence.tight_x_m
        }
    };
    if urgent && situation.world.ball_is_running() { Pace::Hurry } else { Pace::Jog }
}

pub fn find_ball(actor: &mut Actor) -> Status {
    let (situation, legs) = (actor.situation, actor.legs(Pace::Jog));
    let world = situation.world;
    if world.ball.missed_looks == 0 {
        return actor.act(legs.face(world.ball.position()));
    }
    let cone = view_angle(situation.server, world.me.sensed.view_width);
    let all_round = [-Angle::HALF_TURN, Angle::HALF_TURN];
    let (by, _) = look::search_for_ball(situation).best(world.me.body, all_round, cone);
    actor.act(legs.turn_by(by))
}

pub fn stand(actor: &mut Actor) -> Status {
    actor.act(BodyCommand::Turn(Angle::ZERO))
}
