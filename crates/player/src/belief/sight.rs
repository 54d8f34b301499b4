//! The view cone, where sightings lie on the pitch, and when each direction was last in view.

use reasm_base::geometry::{Angle, Point, Polar, SECTOR, SECTORS, Vector};
use reasm_rules::protocol::Sighting;

use super::NEVER;
use super::me::Me;
use super::ranging::{Range, Ranging};

/// A sighting placed on the pitch.
#[derive(Clone, Copy, Debug)]
pub struct Located {
    pub position: Point,
    /// A unit vector from the observer toward it.
    pub ray: Vector,
    pub range: Range,
    /// Over the pitch, and relative to the observer.
    pub velocity: Option<(Vector, Vector)>,
}

impl Located {
    pub fn new(me: &Me, ranging: &Ranging, seen: &Sighting) -> Self {
        let ray = Vector::polar(1.0, me.face() + seen.direction);
        let range = ranging.range(seen.distance);
        let velocity = seen.change.filter(|_| seen.distance > 0.0).map(|change| {
            let outward = ray * (change.distance / seen.distance);
            let sideways = Vector::new(-ray.y, ray.x) * change.direction.to_radians();
            let relative = (outward + sideways) * range.distance;
            (me.velocity + relative, relative)
        });
        Self { position: me.position + ray * range.distance, ray, range, velocity }
    }
}

/// What one look covers.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    eye: Point,
    ahead: Vector,
    half_sin: f64,
    half_cos: f64,
    /// Within this distance objects are felt all round.
    felt_m: f64,
}

impl Cone {
    pub fn new(eye: Point, face: Angle, width: Angle, felt_m: f64) -> Self {
        let (half_sin, half_cos) = (width / 2.0).sin_cos();
        Self { eye, ahead: Vector::polar(1.0, face), half_sin, half_cos, felt_m }
    }

    /// True for a place in the cone, and for one outside by no more than a rounding error.
    #[inline]
    pub fn may_hold(&self, place: Point) -> bool {
        const ROUNDING_M: f64 = 1e-9;
        let offset = place - self.eye;
        self.ahead.dot(offset) * self.half_sin + ROUNDING_M
            > self.ahead.cross(offset).abs() * self.half_cos
    }

    /// The shortest way from a place out of the cone, or `None` for a place outside it.
    pub fn way_out(&self, place: Point) -> Option<Vector> {
        let offset = place - self.eye;
        let side = self.ahead.cross(offset).signum();
        let outward = Vector::new(-self.ahead.y, self.ahead.x) * (side * self.half_cos)
            - self.ahead * self.half_sin;
        let depth = -outward.dot(offset);
        (depth > 0.0).then(|| outward * depth)
    }

    /// Whether an object within `error_m` of a place must show in this look.
    pub fn must_show(&self, place: Point, error_m: f64) -> bool {
        self.eye.distance_to(place) + error_m < self.felt_m
            || self.way_out(place).is_some_and(|way| way.length() > error_m)
    }
}

/// Steps since each direction was last looked in.
#[derive(Clone, Debug)]
pub struct ViewHistory {
    pub ages: [u32; SECTORS],
}

impl Default for ViewHistory {
    fn default() -> Self {
        Self { ages: [NEVER; SECTORS] }
    }
}

impl ViewHistory {
    pub fn age(&self, direction: Angle) -> u32 {
        self.ages[direction.sector()]
    }

    pub fn age_toward(&self, way: Vector) -> u32 {
        self.ages[way.sector()]
    }

    pub(super) fn step(&mut self) {
        self.ages.iter_mut().for_each(|age| *age = age.saturating_add(1));
    }

    pub(super) fn look(&mut self, face: Angle, width: Angle) {
        let first = (face - width / 2.0 + SECTOR / 2.0).sector();
        let count = (width.to_degrees() / SECTOR.to_degrees()) as usize;
        for offset in 0..count.min(SECTORS) {
            self.ages[(first + offset) % SECTORS] = 0;
        }
    }
}
