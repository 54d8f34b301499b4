//! Directions that are about to be cut to whole degrees: the nearest entry of a table, and a short
//! series for the rest. They are the same on every platform, and differ from
//! [`Polar::direction`] in the last bits only.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use reasm_base::geometry::{Angle, Polar, Vector, nearest_entry, nearest_whole};

/// The table of arctangents divides the slopes from 0 to 1 into so many steps.
const SLOPES: usize = 64;

static ARCTANGENTS: LazyLock<[f64; SLOPES + 1]> = LazyLock::new(|| {
    std::array::from_fn(|entry| libm::atan(entry as f64 / SLOPES as f64).to_degrees())
});

#[inline]
pub fn direction(vector: Vector) -> Angle {
    /// For each eighth of a half circle: the axis that bounds it, and the way from there.
    const EIGHTHS: [(f64, f64); 4] = [(0.0, 1.0), (90.0, -1.0), (180.0, -1.0), (90.0, 1.0)];
    let (x, y) = vector.abs().to_tuple();
    let steep = y > x;
    let slope = select_unpredictable(steep, x, y) / select_unpredictable(steep, y, x);
    let Some(tabled) = nearest_entry(&*ARCTANGENTS, 0, slope * SLOPES as f64) else {
        return vector.direction();
    };
    let tabled_slope = nearest_whole(slope * SLOPES as f64) / SLOPES as f64;
    let rest = (slope - tabled_slope) / (1.0 + slope * tabled_slope);
    let square = rest * rest;
    let series = square * (1.0 / 3.0 + square * (square * (1.0 / 7.0) - 1.0 / 5.0));
    let (axis, way) = EIGHTHS[usize::from(steep) + 2 * usize::from(vector.x < 0.0)];
    Angle::degrees((axis + way * (tabled + (rest - rest * series).to_degrees())).copysign(vector.y))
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
        }
        assert_eq!(direction(Vector::new(-2.0, -2.0)), Angle::degrees(-135.0));
    }
}
