//! Routes whose legs are marked by what stands in their way, so that each can bring its own goal.

use reasm_base::geometry::{Angle, Point, Polar, Vector, nearest_on_segment};

/// A way along a fence aims at least this far round it.
const FENCE_STRIDE: Angle = Angle::degrees(15.0);

#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    /// To be passed at a distance, though a way may begin or end nearer.
    Post(Circle),
    /// Never to be entered: a way goes round it, and one that ends inside waits at its edge.
    Fence(Circle),
    /// A way that ends beyond this x waits there.
    Gate(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub centre: Point,
    pub radius_m: f64,
    /// A way may cut so far into it.
    pub slack_m: f64,
}

/// A stretch of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg<Mark> {
    pub to: Point,
    /// What it deals with; `None` for the last leg, which is plain.
    pub mark: Option<Mark>,
}

/// The legs of a route past some obstacles, which are dealt with in the order given.
pub fn legs<Mark>(
    mut from: Point,
    to: Point,
    obstacles: impl IntoIterator<Item = (Mark, Obstacle)>,
) -> impl Iterator<Item = Leg<Mark>> {
    let special = obstacles.into_iter().filter_map(move |(mark, obstacle)| {
        from = obstacle.waypoint(from, to)?;
        Some(Leg { to: from, mark: Some(mark) })
    });
    special.chain([Leg { to, mark: None }])
}

impl Obstacle {
    /// Where to head for, if this stands in the way.
    pub fn waypoint(self, from: Point, to: Point) -> Option<Point> {
        match self {
            Self::Gate(x) => (to.x > x).then_some(Point::new(x, to.y)),
            Self::Post(post) => {
                let way = to - from;
                let aside = Vector::new(-way.y, way.x) * way.cross(from - post.centre).signum();
                post.is_cut(from, to).then(|| post.edge(aside))
            }
            Self::Fence(fence) => {
                let (here, there) = (from - fence.centre, to - fence.centre);
                let ends_inside = there.length() < fence.radius_m - fence.slack_m;
                let edge = ends_inside
                    .then(|| fence.edge(if there == Vector::zero() { here } else { there }));
                if !fence.is_cut(from, edge.unwrap_or(to)) {
                    return edge;
                }
                let tangent = Angle::radians(libm::acos((fence.radius_m / here.length()).min(1.0)));
                let round = if tangent > FENCE_STRIDE { tangent } else { FENCE_STRIDE };
                Some(fence.edge(here.rotated(round * here.cross(there).signum())))
            }
        }
    }
}

impl Circle {
    /// Whether a straight way comes nearer to the centre than it has to.
    fn is_cut(self, from: Point, to: Point) -> bool {
        let nearest = nearest_on_segment(from, to, self.centre);
        let room_m = self.radius_m.min(to.distance_to(self.centre)) - self.slack_m;
        nearest != from && nearest.distance_to(self.centre) < room_m
    }

    fn edge(self, direction: Vector) -> Point {
        self.centre + direction.resized(self.radius_m)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CIRCLE: Circle = Circle { centre: Point::new(0.0, 0.0), radius_m: 9.0, slack_m: 0.3 };

    #[test]
    fn only_what_stands_in_the_way_marks_a_leg() {
        let obstacles = [("post", Obstacle::Post(CIRCLE)), ("gate", Obstacle::Gate(15.0))];
        let route = |to: (f64, f64)| {
            let legs = legs(Point::new(-20.0, 1.0), to.into(), obstacles);
            legs.map(|leg| (leg.mark, leg.to.to_tuple())).collect::<Vec<_>>()
        };
        assert_eq!(route((-15.0, 9.0)), [(None, (-15.0, 9.0))]);
        assert_eq!(
            route((20.0, 1.0)),
            [(Some("post"), (0.0, 9.0)), (Some("gate"), (15.0, 1.0)), (None, (20.0, 1.0))]
        );
    }

    #[test]
    fn a_walk_from_waypoint_to_waypoint_never_enters_a_fence_and_ends_as_near_as_it_may() {
        for (direction, distance) in Angle::evenly_spaced(12).zip([0.0, 4.0, 9.0, 20.0].repeat(3)) {
            let (mut at, to) =
                (Point::new(-12.0, 0.0), Vector::polar(distance, direction).to_point());
            for _ in 0..200 {
                let aim = Obstacle::Fence(CIRCLE).waypoint(at, to).unwrap_or(to);
                at += (aim - at).with_max_length(0.5);
                assert!(at.to_vector().length() > 8.69, "{at:?} on the way to {to:?}");
            }
            assert!(at.distance_to(to) < (9.0 - distance).max(0.0) + 0.01, "{at:?} for {to:?}");
        }
    }
}
