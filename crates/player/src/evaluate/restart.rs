//! Who takes a restart or a penalty, and where everybody stands for it.

use reasm_base::geometry::pitch::{
    CENTRE_CIRCLE_RADIUS, HALF_LENGTH, LEFT_GOAL, PENALTY_AREA_HALF_WIDTH, RIGHT_GOAL,
};
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::TAKERS_ROOM_M;
use crate::belief::{Party, PenaltyStage, Play, Restart, World};
use crate::formation::{Formation, Role};
use crate::tuning::Tuning;

/// A teammate counts as further from the ball by this share of its distance from the player, which
/// is how wrong a sighting can be. Otherwise two players in a near tie might wait for each other.
const DOUBT_SHARE: f64 = 0.06;
/// An unseen teammate is taken to have run this far toward the ball per step, for so many steps.
const UNSEEN_RUN_M: f64 = 0.5;
const UNSEEN_STEPS: u32 = 4;
/// Near the ball, the player within more of these rings takes it, and of equals the lower number.
const CLAIM_RINGS_M: [f64; 3] = [0.8 * TAKERS_ROOM_M, 0.5 * TAKERS_ROOM_M, 0.25 * TAKERS_ROOM_M];
/// After this share of the time allowed, anybody may stand in for a taker who has not come.
const STAND_IN_SHARE: f64 = 0.4;
/// A centre back counts as this much further from a restart, so that it stays in the line.
const CENTRE_BACK_RELUCTANCE_M: f64 = 8.0;
/// The taker stands this share of its kickable margin from the ball.
const STANCE_SHARE: f64 = 0.35;
/// The taker is set when it faces the ball within this.
const FACING_TOLERANCE: Angle = Angle::degrees(20.0);
/// Where the idle goalie waits in a shoot-out, beyond the corner of the penalty area.
const GOALIE_BENCH: Point = Point::new(HALF_LENGTH + 1.0, PENALTY_AREA_HALF_WIDTH + 4.0);

/// Whether this player takes the restart or the penalty that is on.
pub fn is_taker(world: &World, formation: &Formation) -> bool {
    let identity = world.identity;
    match world.game.play {
        Play::Penalty { by: Party::Us, stage } => {
            stage != PenaltyStage::Decided && penalty_taker(world) == identity.unum
        }
        Play::Restart { by: Party::Us, .. } if world.ball_is_running() => false,
        Play::Restart { by: Party::Us, kind: Restart::GoalieBall, .. } => identity.goalie,
        Play::Restart { by: Party::Us, kind: Restart::GoalKick, .. }
            if identity.goalie || !nobody_has_come(world) =>
        {
            identity.goalie
        }
        Play::Restart { by: Party::Us, .. } if identity.goalie => {
            nobody_has_come(world) && is_nearest_taker(world, formation)
        }
        Play::Restart { by: Party::Us, .. } => is_nearest_taker(world, formation),
        _ => false,
    }
}

/// Whether the usual taker seems to be missing: time runs, and no teammate is at the ball.
fn nobody_has_come(world: &World) -> bool {
    let ball = world.ball.position();
    let patience = STAND_IN_SHARE * f64::from(world.rules.server.drop_ball_time);
    f64::from(world.game.steps_in_play) > patience
        && world.teammates.iter().all(|track| track.position.distance_to(ball) > CLAIM_RINGS_M[0])
}

fn is_nearest_taker(world: &World, formation: &Formation) -> bool {
    let ball = world.ball.position();
    let claim = |unum: Unum, distance: f64| {
        let rings_entered = CLAIM_RINGS_M.iter().filter(|ring| distance < **ring).count();
        if rings_entered > 0 {
            return f64::from(unum) - (rings_entered * TEAM_SIZE) as f64;
        }
        let stays_back = formation.role(unum) == Role::CentreBack;
        distance + if stays_back { CENTRE_BACK_RELUCTANCE_M } else { 0.0 }
    };
    let mine = claim(world.identity.unum, world.ball_distance());
    let mut others = world
        .teammates
        .iter()
        .filter(|track| !track.goalie && formation.role(track.unum) != Role::Goalie);
    others.all(|track| {
        let doubt = DOUBT_SHARE * track.position.distance_to(world.me.position);
        let unseen_run = UNSEEN_RUN_M * f64::from(track.age.min(UNSEEN_STEPS));
        let distance = track.position.distance_to(ball) + doubt;
        // One that stands back from the ball, as all but the taker do, is not running at it.
        let running = distance > TAKERS_ROOM_M + unseen_run;
        mine < claim(track.unum, if running { distance - unseen_run } else { distance })
    })
}

/// The highest numbers go first, and nobody twice before all have been.
fn penalty_taker(world: &World) -> Unum {
    let eligible = (1..=TEAM_SIZE as Unum).rev().filter(|unum| !world.teammates.is_sent_off(*unum));
    eligible
        .cycle()
        .nth(world.game.our_penalties.saturating_sub(1) as usize)
        .unwrap_or(world.identity.unum)
}

/// Where the taker stands: behind the ball, as seen from where it is likely to go.
pub fn stance(world: &World) -> Point {
    let (ball, build) = (world.ball.position(), world.my_build());
    let infield =
        Point::new(ball.x.midpoint(RIGHT_GOAL.x).min(RIGHT_GOAL.x - CENTRE_CIRCLE_RADIUS), 0.0);
    ball - (infield - ball).resized(build.touching + STANCE_SHARE * build.kind.kickable_margin)
}

/// Whether the taker stands at the ball, faces it, and may kick.
pub fn taker_is_set(world: &World, is_taker: bool) -> bool {
    let allowed = match world.game.play {
        Play::Restart { kind: Restart::GoalieBall, .. } => {
            world.moves_in_play >= goalie_moves(world)
        }
        Play::Restart { whistled, .. } => whistled,
        Play::Penalty { stage, .. } => return stage == PenaltyStage::Ready && is_taker,
        _ => false,
    };
    allowed
        && is_taker
        && world.ball_is_kickable()
        && world.me.bearing(world.ball.position()).abs() <= FACING_TOLERANCE
}

/// The `move`s that the goalie makes with a caught ball: to the middle, then to the freer side.
pub fn goalie_moves(world: &World) -> u32 {
    u32::try_from(world.rules.server.goalie_max_moves).map_or(2, |allowed| allowed.min(2))
}

/// Where a player stands in a shoot-out while it has nothing to do.
pub fn shoot_out_place(world: &World, tuning: &Tuning) -> Point {
    match world.game.play {
        Play::Penalty { by: Party::Them, .. } if world.identity.goalie => {
            let depth_m = tuning.goalie.depth_m.min(world.rules.server.pen_max_goalie_dist_x);
            LEFT_GOAL + Vector::new(depth_m, 0.0)
        }
        _ if world.identity.goalie => GOALIE_BENCH,
        // The frame turns with every penalty, so the waiting ring is laid out in the server's.
        _ => {
            let seat = f64::from(world.identity.unum) + world.identity.side.index() as f64 / 2.0;
            let direction = Angle::HALF_TURN * (2.0 * seat / TEAM_SIZE as f64);
            world.in_server_frame(Vector::polar(CENTRE_CIRCLE_RADIUS / 2.0, direction).to_point())
        }
    }
}
