//! The goalie's catch, its place, and the shots that it has to save.

use reasm_base::geometry::pitch::{LEFT_GOAL, LEFT_PENALTY_AREA};
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::physics::catch::{catch_chance, legal_catch_direction};

use crate::belief::{Party, World};
use crate::predict::{Race, ramp};
use crate::tuning::Tuning;

/// The goalie stays this far in front of its line, clear of the posts.
const LEAST_DEPTH_M: f64 = 0.8;

/// Whether the rules let this player take the ball in its hands at a place.
pub fn may_catch_at(world: &World, tuning: &Tuning, place: Point) -> bool {
    let margin = tuning.goalie.box_margin_m;
    let back_pass = world.rules.server.back_passes && world.last_touch == Some(Party::Us);
    let within = place.x < LEFT_PENALTY_AREA.max.x - margin
        && place.y.abs() < LEFT_PENALTY_AREA.max.y - margin;
    world.identity.goalie && within && !back_pass
}

/// The direction of a catch that is possible now, and its chance.
pub fn catch(world: &World, tuning: &Tuning) -> Option<(Angle, f64)> {
    let (server, ball) = (&world.rules.server, world.ball.position());
    let able = world.game.ball_is_live() && world.me.catch_ban == 0 && !world.me.is_down();
    if !(able && world.ball.age <= 1 && may_catch_at(world, tuning, ball)) {
        return None;
    }
    let lie = world.me.relative(ball);
    // The rectangle's diagonal is longer than its axis, so a far ball is best met off centre.
    let sine = (server.catchable_area_w / 3.0 / lie.length()).min(1.0);
    let off_centre = Angle::radians(libm::asin(sine));
    let catches = [-off_centre, off_centre, Angle::ZERO].into_iter().filter_map(|offset| {
        let direction = legal_catch_direction(server, lie.direction() + offset);
        Some((direction, catch_chance(server, &world.my_build().kind, lie, direction)?))
    });
    catches.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Whether the ball, left alone, ends in our goal or just beside it.
pub fn ball_threatens_goal(world: &World, tuning: &Tuning, race: &Race) -> bool {
    let mouth = world.rules.server.goal_width / 2.0 + tuning.goalie.wide_margin_m;
    race.path.exit.is_some_and(|exit| exit.x < LEFT_GOAL.x && exit.y.abs() < mouth)
}

/// The place on the line that halves the ball's view of our goal.
pub fn guard_place(world: &World, tuning: &Tuning, race: &Race) -> Point {
    let (tuning, half_goal) = (&tuning.goalie, world.rules.server.goal_width / 2.0);
    let ball = if world.game.ball_is_live() { race.meeting_place() } else { world.ball.position() };
    let [top, bottom] =
        [-half_goal, half_goal].map(|y| ball.distance_to(LEFT_GOAL + Vector::new(0.0, y)));
    let foot =
        LEFT_GOAL + Vector::new(0.0, half_goal * (top - bottom) / (top + bottom + f64::EPSILON));
    let way = ball - foot;
    let far = ramp(way.length(), tuning.near_ball_m, tuning.far_ball_m);
    let depth = tuning.depth_m + far * (tuning.sweep_depth_m - tuning.depth_m);
    off_the_line(foot + way.with_max_length(depth))
}

/// A place for the goalie that is clear of the posts.
pub fn off_the_line(place: Point) -> Point {
    Point::new(place.x.max(LEFT_GOAL.x + LEAST_DEPTH_M), place.y)
}
