//! Directions that are about to be cut to whole degrees, from tables. They are the same on every
//! platform, and take no branch that is hard to foresee.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use reasm_base::geometry::{Angle, Polar, Vector, nearest_entry, nearest_whole};

/// The tables divide the slopes from 0 to 1 into so many steps, each narrower than a degree.
const SLOPES: usize = 64;

/// A vector's direction, within 10⁻¹³ degrees: the nearest slope's, and a short series for the rest.
#[inline]
pub fn direction(vector: Vector) -> Angle {
    static DEGREES: LazyLock<[f64; SLOPES + 1]> =
        LazyLock::new(|| from_fn(|step| degrees_at(step as f64)));
    let by_slope = |slope: f64| {
        let tabled = nearest_entry(&*DEGREES, 0, slope * SLOPES as f64)?;
        let tabled_slope = nearest_whole(slope * SLOPES as f64) / SLOPES as f64;
        let rest = (slope - tabled_slope) / (1.0 + slope * tabled_slope);
        let square = rest * rest;
        let series = square * (1.0 / 3.0 + square * (square * (1.0 / 7.0) - 1.0 / 5.0));
        Some(tabled + (rest - rest * series).to_degrees())
    };
    Angle::degrees(all_round(vector, by_slope).unwrap_or_else(|| vector.direction().to_degrees()))
}

/// A vector's direction to the nearest degree, and never a negative zero.
#[inline]
pub fn whole_direction(vector: Vector) -> Angle {
    /// The whole degrees with which each step begins, and the slope at which they give way.
    static DEGREES: LazyLock<[(f64, f64); SLOPES + 1]> = LazyLock::new(|| {
        from_fn(|step| {
            let first = nearest_whole(degrees_at(step as f64 - 0.5));
            (first, libm::tan((first + 0.5).to_radians()))
        })
    });
    let by_slope = |slope: f64| {
        let &(first, edge) = nearest_entry(&*DEGREES, 0, slope * SLOPES as f64)?;
        Some(first + f64::from(u8::from(slope > edge)))
    };
    let worked_out = || nearest_whole(vector.direction().to_degrees());
    Angle::degrees(all_round(vector, by_slope).unwrap_or_else(worked_out) + 0.0)
}

fn degrees_at(step: f64) -> f64 {
    libm::atan(step / SLOPES as f64).to_degrees()
}

/// A vector's degrees, given those of the slopes from 0 to 1. The zero vector has no slope.
#[inline(always)]
fn all_round(vector: Vector, by_slope: impl Fn(f64) -> Option<f64>) -> Option<f64> {
    /// For each eighth of a half circle: the axis that bounds it, and the way from there.
    const EIGHTHS: [(f64, f64); 4] = [(0.0, 1.0), (90.0, -1.0), (180.0, -1.0), (90.0, 1.0)];
    let (x, y) = vector.abs().to_tuple();
    let steep = y > x;
    let slope = select_unpredictable(steep, x, y) / select_unpredictable(steep, y, x);
    let (axis, way) = EIGHTHS[usize::from(steep) + 2 * usize::from(vector.x < 0.0)];
    Some((axis + way * by_slope(slope)?).copysign(vector.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_are_right_all_round() {
        let sides = || (-300..=300).map(|step| f64::from(step) * 0.37).chain([-0.0, f64::INFINITY]);
        for vector in sides().flat_map(|x| sides().map(move |y| Vector::new(x, y))) {
            let error = direction(vector) - vector.direction();
            assert!(error.abs() < Angle::degrees(1e-13), "{vector:?}");
            let whole = nearest_whole(vector.direction().to_degrees());
            assert_eq!(
                whole_direction(vector).to_degrees().to_bits(),
                whole.to_bits(),
                "{vector:?}"
            );
        }
        assert_eq!(direction(Vector::new(-2.0, -2.0)), Angle::degrees(-135.0));
    }
}
