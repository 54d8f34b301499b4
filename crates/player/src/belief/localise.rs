//! The player's own place and facing from flags and lines, by weighted least squares.
//!
//! Each flag bounds the distance along its ray and the offset across it. Both are linear in the
//! position and in a small correction of the facing, so one 3×3 system gives all three.

use arrayvec::ArrayVec;
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::{LandmarkName, Line, See};

use super::ranging::{DIRECTION_VARIANCE, Range, Ranging};

/// The server has 55; more can only be repeats in a garbled message.
const MOST_FLAGS: usize = 64;
/// Dead reckoning this many standard deviations off the flags is dropped: the referee moved us.
const DISAGREEMENT_SIGMAS: f64 = 4.0;
/// The age of what has never been known.
pub const NEVER: u32 = 1000;
/// A variance that says nothing, and still keeps the system solvable.
pub const UNKNOWN_VARIANCE: f64 = 1e4;
/// Keeps a flag at the player's feet from having infinite weight.
const NEAREST_FLAG_M: f64 = 0.5;

/// A place and facing, with their variances in square metres per axis and square radians.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub position: Point,
    pub position_variance: f64,
    pub face: Angle,
    pub face_variance: f64,
}

struct Flag {
    place: Point,
    /// A unit vector toward it, relative to the face.
    ray: Vector,
    range: Range,
}

/// The normal equations for the unknowns x, y and the correction of the facing.
#[derive(Clone, Copy, Default)]
struct Equations {
    matrix: [[f64; 3]; 3],
    right: [f64; 3],
}

impl Equations {
    /// A measure of the first `N` unknowns.
    #[inline(always)]
    fn add<const N: usize>(&mut self, row: [f64; N], value: f64, variance: f64) {
        let weight = variance.recip();
        for i in 0..N {
            self.right[i] += weight * row[i] * value;
            for j in 0..N {
                self.matrix[i][j] += weight * row[i] * row[j];
            }
        }
    }

    /// A measure of one unknown alone.
    fn add_one(&mut self, unknown: usize, value: f64, variance: f64) {
        let weight = variance.recip();
        self.matrix[unknown][unknown] += weight;
        self.right[unknown] += weight * value;
    }

    fn solve(mut self, prior: &Fix, face: Angle) -> Fix {
        self.add_one(0, prior.position.x, prior.position_variance);
        self.add_one(1, prior.position.y, prior.position_variance);
        self.add_one(2, face.to(prior.face).to_radians(), prior.face_variance);
        let [a, b, c] = self.matrix.map(euclid::default::Vector3D::from);
        let inverse = [b.cross(c), c.cross(a), a.cross(b)].map(|row| row / a.dot(b.cross(c)));
        let [x, y, turn] = inverse.map(|row| row.dot(self.right.into()));
        Fix {
            position: Point::new(x, y),
            position_variance: (inverse[0].x + inverse[1].y) / 2.0,
            face: (face + Angle::radians(turn)).normalized(),
            face_variance: inverse[2].z,
        }
    }
}

/// What one look says about where the player stands.
pub struct Bearings {
    equations: Equations,
    /// The rough facing about which the equations are linear.
    face: Angle,
    flags: usize,
}

impl Bearings {
    /// `frame_sign` is -1 for a player whose frame is the server's turned half round.
    pub fn take(
        see: &See,
        ranging: &Ranging,
        goal_width: f64,
        frame_sign: f64,
        expected: &Fix,
    ) -> Self {
        let mut flags = ArrayVec::<Flag, MOST_FLAGS>::new();
        for seen in &see.landmarks {
            if let LandmarkName::Named(landmark) = seen.name {
                _ = flags.try_push(Flag {
                    place: landmark.position(goal_width) * frame_sign,
                    ray: Vector::polar(1.0, seen.at.direction),
                    range: ranging.range(seen.at.distance),
                });
            }
        }
        let mut face = rough_face(&flags, expected);
        let mut equations = Equations::default();
        if let Some(seen) = see.lines.first() {
            let axis = if matches!(seen.line, Line::Goal(_)) { Angle::RIGHT } else { Angle::ZERO };
            // A line gives the facing up to a half turn.
            face += ((axis - seen.direction - face) * 2.0).normalized() / 2.0;
            equations.add_one(2, 0.0, DIRECTION_VARIANCE);
        }
        let (sin, cos) = face.sin_cos();
        for Flag { place, ray, range } in &flags {
            let along = Vector::new(ray.x * cos - ray.y * sin, ray.x * sin + ray.y * cos);
            let across = Vector::new(-along.y, along.x);
            let implied = (*place - along * range.distance).to_vector();
            let lever = range.distance.max(NEAREST_FLAG_M);
            equations.add([along.x, along.y], implied.dot(along), range.variance);
            equations.add(
                [across.x, across.y, range.distance],
                implied.dot(across),
                lever * lever * DIRECTION_VARIANCE,
            );
        }
        Self { equations, face, flags: flags.len() }
    }

    /// The facing, from this look alone where it tells.
    pub fn rough_face(&self) -> Angle {
        self.face
    }

    /// The look combined with dead reckoning, as far as the two agree.
    pub fn fix(&self, mut expected: Fix) -> Fix {
        if self.flags >= 2 {
            let blank = Fix {
                position_variance: UNKNOWN_VARIANCE,
                face_variance: UNKNOWN_VARIANCE,
                ..expected
            };
            let alone = self.equations.solve(&blank, self.face);
            let disagrees = |gap: f64, variance: f64| {
                gap * gap > DISAGREEMENT_SIGMAS * DISAGREEMENT_SIGMAS * variance
            };
            let gap = alone.position.distance_to(expected.position);
            if disagrees(gap, alone.position_variance + expected.position_variance) {
                expected.position_variance = UNKNOWN_VARIANCE;
            }
            if disagrees(
                alone.face.to(expected.face).to_radians(),
                alone.face_variance + expected.face_variance,
            ) {
                expected.face_variance = UNKNOWN_VARIANCE;
            }
        }
        self.equations.solve(&expected, self.face)
    }
}

/// The rotation that best lays the seen flags over the true ones.
fn rough_face(flags: &[Flag], expected: &Fix) -> Angle {
    match flags {
        [] => expected.face,
        [only] => (only.place - expected.position).direction() - only.ray.direction(),
        [first, rest @ ..] => {
            let origin = first.ray * first.range.distance;
            let (mut dot, mut cross) = (0.0, 0.0);
            for flag in rest {
                let (seen, actual) =
                    (flag.ray * flag.range.distance - origin, flag.place - first.place);
                dot += seen.dot(actual);
                cross += seen.cross(actual);
            }
            Vector::<()>::new(dot, cross).direction()
        }
    }
}
