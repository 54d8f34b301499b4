//! Points, vectors, angles and the pitch. Lengths are in metres, velocities in metres per cycle.

mod angle;
pub mod pitch;
mod whole;

use std::hint::select_unpredictable;

pub use angle::{Angle, SECTOR, SECTORS};
pub use whole::{nearest_entry, nearest_whole};

/// The frame of the pitch: origin on the centre spot, +x toward the right goal, +y toward the
/// bottom touch line, so angles grow clockwise on a monitor.
///
/// A player of the right team turns this frame half round: every player attacks toward +x.
#[derive(Debug)]
pub enum Pitch {}

/// The frame of a player's body: origin at its centre, +x straight ahead, +y to its right.
#[derive(Debug)]
pub enum Body {}

/// A place on the pitch.
pub type Point = euclid::Point2D<f64, Pitch>;
/// A displacement, velocity or acceleration, in the pitch's frame unless another is named.
pub type Vector<Frame = Pitch> = euclid::Vector2D<f64, Frame>;
/// A rectangle with sides parallel to the lines.
pub type Area = euclid::Box2D<f64, Pitch>;

/// Polar coordinates and changes of frame for vectors.
pub trait Polar: Sized {
    /// The vector of this length in this direction.
    fn polar(length: f64, direction: Angle) -> Self;
    /// Where the vector points; 0° for the zero vector.
    fn direction(self) -> Angle;
    /// The sector of its direction, which takes no arctangent to find.
    fn sector(self) -> usize;
    /// The vector turned by an angle.
    fn rotated(self, by: Angle) -> Self;
    /// The vector scaled to a length; the zero vector stays zero.
    fn resized(self, length: f64) -> Self;
}

impl<Frame> Polar for Vector<Frame> {
    #[inline]
    fn polar(length: f64, direction: Angle) -> Self {
        let (sin, cos) = direction.sin_cos();
        Self::new(length * cos, length * sin)
    }

    #[inline]
    fn direction(self) -> Angle {
        Angle::radians(libm::atan2(self.y, self.x))
    }

    #[inline]
    fn sector(self) -> usize {
        /// The tangents of 5°, 15° and so on, where the sectors of a quarter meet.
        const EDGES: [f64; SECTORS / 4] = [
            0.08748866352592401,
            0.2679491924311227,
            0.4663076581549986,
            0.7002075382097097,
            1.0,
            1.4281480067421144,
            2.1445069205095586,
            3.7320508075688776,
            11.430052302761348,
        ];
        let (x, y) = (self.x.abs(), self.y.abs());
        let passed: usize = EDGES.iter().map(|edge| usize::from(y > x * edge)).sum();
        let from_ahead = select_unpredictable(self.x < 0.0, SECTORS / 2 - passed, passed);
        select_unpredictable((self.y < 0.0) & (from_ahead > 0), SECTORS - from_ahead, from_ahead)
    }

    #[inline]
    fn rotated(self, by: Angle) -> Self {
        let (sin, cos) = by.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    #[inline]
    fn resized(self, length: f64) -> Self {
        let own = self.length();
        if own > 0.0 { self * (length / own) } else { self }
    }
}

/// An offset on the pitch as a player whose body points toward `facing` has it.
#[inline]
pub fn in_body_frame(offset: Vector, facing: Angle) -> Vector<Body> {
    offset.rotated(-facing).cast_unit()
}

/// The point of the segment from `start` to `end` that is nearest to `point`.
#[inline]
pub fn nearest_on_segment(start: Point, end: Point, point: Point) -> Point {
    let along = end - start;
    let square_length = along.square_length();
    if square_length == 0.0 {
        return start;
    }
    start + along * ((point - start).dot(along) / square_length).clamp(0.0, 1.0)
}

/// A point as JSON has it, with named coordinates.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Place {
    pub x: f64,
    pub y: f64,
}

impl From<Point> for Place {
    fn from(Point { x, y, .. }: Point) -> Self {
        Self { x, y }
    }
}

impl From<Place> for Point {
    fn from(Place { x, y }: Place) -> Self {
        Self::new(x, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_toward_the_bottom_line_is_on_the_right_of_a_player_facing_the_right_goal() {
        let ball = in_body_frame(Vector::new(0.0, 2.0), Angle::ZERO);
        assert_eq!(ball.direction(), Angle::degrees(90.0));
        let ahead = in_body_frame(Vector::new(0.0, 2.0), Angle::degrees(90.0));
        assert!((ahead - Vector::new(2.0, 0.0)).length() < 1e-12);
    }

    #[test]
    fn a_vector_lies_in_the_sector_of_its_direction() {
        for degrees in (-180..180).flat_map(|whole| [-1e-9, 1e-9].map(|off| f64::from(whole) + off))
        {
            let vector = <Vector>::polar(7.0, Angle::degrees(degrees));
            assert_eq!(vector.sector(), vector.direction().sector(), "{degrees}");
        }
        assert_eq!(<Vector>::zero().sector(), 0);
    }

    #[test]
    fn the_nearest_point_of_a_segment_stays_between_its_ends() {
        let (start, end) = (Point::origin(), Point::new(4.0, 0.0));
        assert_eq!(nearest_on_segment(start, end, Point::new(1.0, 3.0)), Point::new(1.0, 0.0));
        assert_eq!(nearest_on_segment(start, end, Point::new(9.0, 3.0)), end);
        assert_eq!(nearest_on_segment(start, start, end), start);
    }
}
