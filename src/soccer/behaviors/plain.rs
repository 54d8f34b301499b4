//! Skills as plain as those of 1999, for the paper's team: one command, and no search.
//!
//! All judgement of when they are worth using is left to the network.

use super::on_ball::kick_ball;
use super::{Hurdle, Route, Turn, set_piece};
use crate::geometry::pitch::{FIELD, HALF_WIDTH, LEFT_GOAL, RIGHT_GOAL};
use crate::geometry::{Point, Polar, Vector};
use crate::mind::goal_tree::Status;
use crate::soccer::skills::run::Pace;
use crate::world::{Play, Squad, World};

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

/// The place of the squad's player who is nearest to `place`.
pub fn nearest(squad: &Squad, place: Point) -> Option<Point> {
    let places = squad.iter().map(|track| track.position);
    places.min_by(|a, b| a.distance_to(place).total_cmp(&b.distance_to(place)))
}

/// How far the squad's nearest player is from `place`.
pub fn distance(squad: &Squad, place: Point) -> Option<f64> {
    Some(nearest(squad, place)?.distance_to(place))
}

pub fn partner(world: &World) -> Option<Point> {
    nearest(&world.teammates, world.me.position)
}

/// How much nearer to the ball a teammate is than any other player, this one included.
pub fn teammates_lead_m(world: &World) -> Option<f64> {
    let ball = world.ball.position();
    let others =
        distance(&world.opponents, ball).unwrap_or(f64::INFINITY).min(world.ball_distance());
    Some(others - distance(&world.teammates, ball)?)
}

pub fn kick_toward(turn: &mut Turn, target: Point, speed: f64) -> Status {
    let way = target - turn.situation.world.ball.position();
    kick_ball(turn, way.resized(speed))
}

pub fn kick_at_goal(turn: &mut Turn) -> Status {
    kick_toward(turn, RIGHT_GOAL, turn.situation.server.ball_speed_max)
}

pub fn kick_ahead(turn: &mut Turn) -> Status {
    kick_toward(turn, RIGHT_GOAL, DRIBBLE_SPEED)
}

pub fn kick_to_teammate(turn: &mut Turn) -> Status {
    partner(turn.situation.world).map_or(Status::Failed, |target| kick_to(turn, target))
}

/// A kick that is still rolling when it gets to a place.
pub fn kick_to(turn: &mut Turn, target: Point) -> Status {
    let world = turn.situation.world;
    let lost_on_the_way =
        target.distance_to(world.ball.position()) * (1.0 - turn.situation.server.ball_decay);
    kick_toward(turn, target, ARRIVAL_SPEED + lost_on_the_way)
}

pub fn kick_away(turn: &mut Turn) -> Status {
    let wing = CLEARANCE_Y_M.copysign(turn.situation.world.ball.position().y);
    kick_toward(turn, Point::new(0.0, wing), turn.situation.server.ball_speed_max)
}

/// It keeps off a ball that is laid for a restart, and leaves the other rules to the referee.
fn sprint_to(turn: &mut Turn, place: Point) -> Status {
    let route = Route { pace: Pace::Sprint, hurdles: &[Hurdle::Ball], ..Route::to(place) };
    route.keep_to(turn, TOLERANCE_M, None)
}

/// Stands between the ball and the goal; before a kick-off, lines up.
pub fn fall_back(turn: &mut Turn) -> Status {
    let world = turn.situation.world;
    if matches!(world.game.play, Play::LineUp { .. }) {
        return set_piece::line_up(turn);
    }
    sprint_to(turn, world.ball.position().lerp(LEFT_GOAL, COVER_SHARE))
}

/// Runs ahead of the ball, on the side where the opponents are further away.
pub fn run_free(turn: &mut Turn) -> Status {
    let world = turn.situation.world;
    let inside = FIELD.inflate(-LINE_CLEARANCE_M, -LINE_CLEARANCE_M);
    let spots = [-1.0, 1.0].map(|side| {
        let spot = world.ball.position() + Vector::new(FREE_SPOT_M.x, side * FREE_SPOT_M.y);
        spot.clamp(inside.min, inside.max)
    });
    let worth = |spot| {
        distance(&world.opponents, spot).unwrap_or(0.0) - world.me.position.distance_to(spot)
    };
    let spot = if worth(spots[0]) > worth(spots[1]) { spots[0] } else { spots[1] };
    sprint_to(turn, spot)
}
