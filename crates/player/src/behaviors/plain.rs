//! Skills as plain as those of 1999, for the paper's team: one command, and no search.
//!
//! All judgement of when they are worth using is left to the network.

use reasm_base::geometry::pitch::{FIELD, HALF_WIDTH, LEFT_GOAL, RIGHT_GOAL};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_mind::goal_tree::Status;

use super::{Actor, Hurdle, Route, on_ball, set_piece};
use crate::belief::Play;
use crate::predict::Pace;

/// A dribbler's touch, which it catches up with in about five cycles.
const DRIBBLE_SPEED: f64 = 0.9;
/// A pass still rolls this fast when it arrives.
const ARRIVAL_SPEED: f64 = 0.8;
/// A clearance is aimed at the halfway line, this far from the middle.
const CLEARANCE_Y_M: f64 = 0.6 * HALF_WIDTH;
/// A covering player stands this share of the way from the ball to its goal.
const COVER_SHARE: f64 = 0.5;
/// A player who runs free wants to be this far ahead of the ball, and this far to one side.
const FREE_SPOT_M: Vector = Vector::new(15.0, 12.0);
/// It keeps this far inside the lines.
const LINE_CLEARANCE_M: f64 = 8.0;
const TOLERANCE_M: f64 = 2.0;

/// A kick whose speed comes from outside, and may be more than the ball can have.
pub fn kick_within_limit(actor: &mut Actor, target: Point, speed: f64) -> Status {
    kick_toward(actor, target, speed.min(actor.situation.server.ball_speed_max))
}

fn kick_toward(actor: &mut Actor, target: Point, speed: f64) -> Status {
    let way = target - actor.situation.world.ball.position();
    on_ball::kick_ball(actor, way.resized(speed))
}

pub fn kick_at_goal(actor: &mut Actor) -> Status {
    kick_toward(actor, RIGHT_GOAL, actor.situation.server.ball_speed_max)
}

pub fn kick_ahead(actor: &mut Actor) -> Status {
    kick_toward(actor, RIGHT_GOAL, DRIBBLE_SPEED)
}

pub fn kick_to_teammate(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    let nearest = world.teammates.nearest_to(world.me.position);
    nearest.map_or(Status::Failed, |target| kick_to(actor, target))
}

/// A kick that is still rolling when it gets to a place.
pub fn kick_to(actor: &mut Actor, target: Point) -> Status {
    let world = actor.situation.world;
    let lost_on_the_way =
        target.distance_to(world.ball.position()) * (1.0 - actor.situation.server.ball_decay);
    kick_toward(actor, target, ARRIVAL_SPEED + lost_on_the_way)
}

pub fn kick_away(actor: &mut Actor) -> Status {
    let wing = CLEARANCE_Y_M.copysign(actor.situation.world.ball.position().y);
    kick_toward(actor, Point::new(0.0, wing), actor.situation.server.ball_speed_max)
}

/// It keeps off a ball that is laid for a restart, and leaves the other rules to the referee.
fn sprint_to(actor: &mut Actor, place: Point) -> Status {
    let route = Route { pace: Pace::Sprint, hurdles: &[Hurdle::Ball], ..Route::to(place) };
    route.keep_to(actor, TOLERANCE_M, None)
}

/// Stands between the ball and the goal; before a kick-off, lines up.
pub fn fall_back(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    if matches!(world.game.play, Play::LineUp { .. }) {
        return set_piece::line_up(actor);
    }
    sprint_to(actor, world.ball.position().lerp(LEFT_GOAL, COVER_SHARE))
}

/// Runs ahead of the ball, on the side where the opponents are further away.
pub fn run_free(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    let inside = FIELD.inflate(-LINE_CLEARANCE_M, -LINE_CLEARANCE_M);
    let spots = [-1.0, 1.0].map(|side| {
        let spot = world.ball.position() + Vector::new(FREE_SPOT_M.x, side * FREE_SPOT_M.y);
        spot.clamp(inside.min, inside.max)
    });
    let worth = |spot| {
        world.opponents.distance_to(spot).unwrap_or(0.0) - world.me.position.distance_to(spot)
    };
    let spot = if worth(spots[0]) > worth(spots[1]) { spots[0] } else { spots[1] };
    sprint_to(actor, spot)
}
