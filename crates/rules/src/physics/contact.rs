//! Bodies that meet: posts, each other, and the wind.

use reasm_base::geometry::pitch::{GOAL_POST_RADIUS, HALF_LENGTH};
use reasm_base::geometry::{Point, Polar, Vector};

use crate::protocol::ServerParams;

/// The gap left between bodies that were parted, so that they no longer count as touching.
pub const CLEARANCE: f64 = 1e-10;
/// The server's divisor on the wind's force.
const WIND_WEIGHT: f64 = 10_000.0;

/// Where a step took a body, before its velocity decays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Travel {
    pub position: Point,
    pub velocity: Vector,
    pub hit_post: bool,
}

/// One step of a body of this radius, which bounces off a goal post as off a mirror.
#[inline]
pub fn travel(server: &ServerParams, radius: f64, position: Point, velocity: Vector) -> Travel {
    let farthest_x = position.x.abs() + velocity.x.abs() + radius;
    if farthest_x < HALF_LENGTH - 3.0 * GOAL_POST_RADIUS {
        return Travel { position: position + velocity, velocity, hit_post: false };
    }
    travel_near_posts(server, radius, position, velocity)
}

fn travel_near_posts(
    server: &ServerParams,
    radius: f64,
    position: Point,
    velocity: Vector,
) -> Travel {
    let reach = radius + GOAL_POST_RADIUS;
    let mut travel = Travel { position, velocity, hit_post: false };
    let post = nearest_post(server, position);
    let from_post = position - post;
    if from_post.square_length() < reach * reach {
        let outward = if from_post == Vector::zero() { -post.to_vector() } else { from_post };
        travel = Travel {
            position: post + outward.resized(reach + CLEARANCE),
            velocity: velocity.reflect(outward.normalize()),
            hit_post: true,
        };
    }
    let Travel { position: start, velocity, .. } = travel;
    let contact = [post, nearest_post(server, start + velocity)]
        .into_iter()
        .find_map(|post| Some((post, share_until_contact(start - post, velocity, reach)?)));
    let Some((post, share)) = contact else {
        return Travel { position: start + velocity, ..travel };
    };
    let at = start + velocity * share;
    let velocity = velocity.reflect((at - post).normalize());
    Travel { position: at + velocity * (1.0 - share), velocity, hit_post: true }
}

fn nearest_post(server: &ServerParams, to: Point) -> Point {
    let toward = |size: f64, sign: f64| if sign > 0.0 { size } else { -size };
    Point::new(
        toward(HALF_LENGTH - GOAL_POST_RADIUS, to.x),
        toward(server.goal_width / 2.0 + GOAL_POST_RADIUS, to.y),
    )
}

/// The share of a step after which a point enters a circle round the origin, if it does.
fn share_until_contact(start: Vector, step: Vector, radius: f64) -> Option<f64> {
    // This also keeps out the speed of a body long at rest, whose square underflows to zero.
    if start.length() - radius > step.length() {
        return None;
    }
    let closing = -start.dot(step);
    let discriminant =
        closing * closing - step.square_length() * (start.square_length() - radius * radius);
    if closing <= 0.0 || discriminant <= 0.0 {
        return None;
    }
    Some((closing - discriminant.sqrt()) / step.square_length()).filter(|&share| share <= 1.0)
}

/// Where two overlapping bodies end up: just apart along `axis`, round the point between them.
pub fn parted(first: Point, second: Point, axis: Vector, radii: f64) -> [Point; 2] {
    let (middle, half) = (first.lerp(second, 0.5), axis.resized(radii / 2.0 + CLEARANCE));
    [middle - half, middle + half]
}

/// What a gust adds to the velocity of a body of this speed and weight.
pub fn wind_push(gust: Vector, speed: f64, weight: f64) -> Vector {
    gust * (speed / (weight * WIND_WEIGHT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_comes_to_rest_stays_where_it_is() {
        let (server, start) = (ServerParams::default(), Point::new(-52.3, -0.56));
        let mut velocity = Vector::new(-1e-30, -3e-31);
        while velocity != Vector::zero() {
            let step = travel(&server, server.player_size, start, velocity);
            assert_eq!(step, Travel { position: start, velocity, hit_post: false });
            velocity *= server.player_decay;
        }
    }

    #[test]
    fn a_ball_that_meets_the_post_head_on_comes_straight_back() {
        let server = ServerParams::default();
        let (start, velocity) = (Point::new(51.295, 7.07), Vector::new(2.5, 0.0));
        let bounced = travel(&server, server.ball_size, start, velocity);
        assert!(bounced.hit_post);
        assert!((bounced.position - Point::new(50.795, 7.07)).length() < 1e-9);
        assert!((bounced.velocity + velocity).length() < 1e-9);
        assert!(!travel(&server, server.ball_size, Point::new(51.295, 6.9), velocity).hit_post);
    }
}
