//! The areas that the laws name, and the spots to which they move the ball.

use reasm_base::geometry::pitch::{
    FIELD, GOAL_AREA_HALF_WIDTH, GOAL_AREA_LENGTH, GOAL_POST_RADIUS, HALF_LENGTH, HALF_WIDTH,
    LEFT_PENALTY_AREA, PENALTY_AREA_HALF_WIDTH, PENALTY_AREA_LENGTH, RIGHT_PENALTY_AREA,
};
use reasm_base::geometry::{Area, Point, Polar, Vector};
use reasm_rules::physics::contact::CLEARANCE;
use reasm_rules::protocol::{ServerParams, Side};

/// The x that lies so far in front of a side's own goal line.
pub fn from_goal_line(side: Side, depth: f64) -> f64 {
    -side.sign() * (HALF_LENGTH - depth)
}

/// How far a place is in front of a side's own goal line.
pub fn depth(side: Side, place: Point) -> f64 {
    HALF_LENGTH + side.sign() * place.x
}

/// The side whose half a place is in.
pub fn half_of(place: Point) -> Side {
    if place.x > 0.0 { Side::Right } else { Side::Left }
}

/// A distance from the long axis, on the same wing as a place.
pub fn on_wing_of(place: Point, y: f64) -> f64 {
    if place.y > 0.0 { y } else { -y }
}

pub fn penalty_area(side: Side) -> Area {
    [LEFT_PENALTY_AREA, RIGHT_PENALTY_AREA][side.index()]
}

/// Whether any part of a ball here is in a side's own penalty area.
pub fn in_penalty_area(server: &ServerParams, side: Side, ball: Point) -> bool {
    penalty_area(side).inflate(server.ball_size, server.ball_size).contains_inclusive(ball)
}

pub fn in_goal_area(side: Side, place: Point) -> bool {
    depth(side, place) <= GOAL_AREA_LENGTH && place.y.abs() <= GOAL_AREA_HALF_WIDTH
}

pub fn onto_pitch(place: Point) -> Point {
    place.clamp(FIELD.min, FIELD.max)
}

/// A place in a side's penalty area moves to the area's nearer front corner.
pub fn out_of_penalty_area(side: Side, place: Point) -> Point {
    if depth(side, place) > PENALTY_AREA_LENGTH || place.y.abs() > PENALTY_AREA_HALF_WIDTH {
        return place;
    }
    Point::new(
        from_goal_line(side, PENALTY_AREA_LENGTH + CLEARANCE),
        on_wing_of(place, PENALTY_AREA_HALF_WIDTH + CLEARANCE),
    )
}

/// A place in a side's goal area moves straight out to the area's front.
pub fn out_of_goal_area(side: Side, place: Point) -> Point {
    if in_goal_area(side, place) {
        Point::new(from_goal_line(side, GOAL_AREA_LENGTH + CLEARANCE), place.y)
    } else {
        place
    }
}

/// The front corner of a side's goal area on the wing of a place.
pub fn goal_kick_spot(side: Side, near: Point) -> Point {
    Point::new(from_goal_line(side, GOAL_AREA_LENGTH), on_wing_of(near, GOAL_AREA_HALF_WIDTH))
}

/// Whether the whole ball is beyond a goal line.
pub fn past_goal_line(server: &ServerParams, ball: Point) -> bool {
    ball.x.abs() > HALF_LENGTH + server.ball_size
}

/// Whether the whole ball is beyond a touch line.
pub fn past_touch_line(server: &ServerParams, ball: Point) -> bool {
    ball.y.abs() > HALF_WIDTH + server.ball_size
}

/// The side into whose goal the ball went on its way between two places.
pub fn goal_entered(server: &ServerParams, before: Point, now: Point) -> Option<Side> {
    let mouth = server.goal_width / 2.0 + GOAL_POST_RADIUS;
    let from_behind_post = before.x.abs() > HALF_LENGTH && before.y.abs() > mouth;
    if !past_goal_line(server, now) || past_goal_line(server, before) || from_behind_post {
        return None;
    }
    let line = from_goal_line(half_of(now), -server.ball_size);
    let crossing = before.lerp(now, (line - before.x) / (now.x - before.x));
    (crossing.y.abs() <= mouth).then(|| half_of(now))
}

/// The place on a circle that is nearest to another.
pub fn onto_circle(centre: Point, radius: f64, place: Point) -> Point {
    let outward = if place == centre { Vector::one() } else { place - centre };
    centre + outward.resized(radius)
}

/// The place on the nearer of a rectangle's two ends.
pub fn onto_end(area: Area, place: Point) -> Point {
    Point::new(nearer(place.x, area.min.x, area.max.x), place.y.max(area.min.y).min(area.max.y))
}

/// The place on that side of a rectangle whose line is nearest.
pub fn onto_edge(area: Area, place: Point) -> Point {
    let (end, y) = (onto_end(area, place), nearer(place.y, area.min.y, area.max.y));
    if (end.x - place.x).abs() < (y - place.y).abs() {
        end
    } else {
        Point::new(place.x.max(area.min.x).min(area.max.x), y)
    }
}

fn nearer(to: f64, low: f64, high: f64) -> f64 {
    if (to - low).abs() < (to - high).abs() { low } else { high }
}
