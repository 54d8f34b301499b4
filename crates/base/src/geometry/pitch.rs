//! The markings that rcssserver compiles in. The goal's width is a server parameter.

use super::{Area, Point};

/// From the centre spot to a goal line.
pub const HALF_LENGTH: f64 = 52.5;
/// From the centre spot to a touch line.
pub const HALF_WIDTH: f64 = 34.0;
/// From the lines to the outer ring of flags.
pub const MARGIN: f64 = 5.0;
/// The centre circle's radius, which is also the distance that opponents keep at a restart.
pub const CENTRE_CIRCLE_RADIUS: f64 = 9.15;
pub const PENALTY_AREA_LENGTH: f64 = 16.5;
pub const PENALTY_AREA_HALF_WIDTH: f64 = 20.16;
pub const GOAL_AREA_LENGTH: f64 = 5.5;
pub const GOAL_AREA_HALF_WIDTH: f64 = 9.16;
pub const GOAL_DEPTH: f64 = 2.44;
pub const GOAL_POST_RADIUS: f64 = 0.06;

/// Everything within the lines.
pub const FIELD: Area =
    Area::new(Point::new(-HALF_LENGTH, -HALF_WIDTH), Point::new(HALF_LENGTH, HALF_WIDTH));
/// The penalty area at -x: the left team's, and every player's own in its own frame.
pub const LEFT_PENALTY_AREA: Area = Area::new(
    Point::new(-HALF_LENGTH, -PENALTY_AREA_HALF_WIDTH),
    Point::new(-HALF_LENGTH + PENALTY_AREA_LENGTH, PENALTY_AREA_HALF_WIDTH),
);
/// The penalty area at +x.
pub const RIGHT_PENALTY_AREA: Area = Area::new(
    Point::new(HALF_LENGTH - PENALTY_AREA_LENGTH, -PENALTY_AREA_HALF_WIDTH),
    Point::new(HALF_LENGTH, PENALTY_AREA_HALF_WIDTH),
);
/// The middle of the goal line at -x.
pub const LEFT_GOAL: Point = Point::new(-HALF_LENGTH, 0.0);
/// The middle of the goal line at +x.
pub const RIGHT_GOAL: Point = Point::new(HALF_LENGTH, 0.0);

/// Where a player waits before it enters, and after it has left. `attack` is the sign of x toward
/// which its team plays.
pub fn bench_place(attack: f64, unum: u8) -> Point {
    /// From the touch line, and from the next player.
    const SPACING: f64 = 3.0;
    Point::new(-attack * f64::from(unum) * SPACING, -HALF_WIDTH - SPACING)
}
