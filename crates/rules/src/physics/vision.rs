//! How the server blurs what a player sees.

use std::sync::LazyLock;

use reasm_base::geometry::{Angle, nearest_whole};

use crate::protocol::{ServerParams, ViewWidth};

/// The grid on which distances are sent, in metres.
pub const DISTANCE_STEP: f64 = 0.1;
/// The grid on which directions are sent.
pub const DIRECTION_STEP: Angle = Angle::degrees(1.0);
/// The grid of a change of distance, as a share of the distance.
pub const DISTANCE_CHANGE_STEP: f64 = 0.02;
/// The grid of a change of direction.
pub const DIRECTION_CHANGE_STEP: Angle = Angle::degrees(0.1);
/// The grid of a player's own sensed speed, in metres per cycle.
pub const SPEED_STEP: f64 = 0.01;
/// What the server adds to a distance before it takes the logarithm.
const LOGARITHM_GUARD: f64 = 1e-10;

/// The full width of the view cone.
#[inline]
pub fn view_angle(server: &ServerParams, width: ViewWidth) -> Angle {
    Angle::degrees(server.visible_angle * 2.0 * f64::from(width.period()) / 3.0)
}

/// The nearest multiple of a step. Dividing by the inverse gives the number that prints shortest.
#[inline]
pub fn quantise(value: f64, step: f64) -> f64 {
    nearest_whole(value / step).copysign(value) / step.recip()
}

/// A distance rounded on a logarithmic grid.
pub fn quantise_logarithm(distance: f64, step: f64) -> f64 {
    libm::exp(quantise(libm::log(distance + LOGARITHM_GUARD), step))
}

/// The distance that is sent for an object this far from the eye and from the focus point.
pub fn seen_distance(distance: f64, focus_distance: f64, step: f64) -> f64 {
    let blur = |length: f64| quantise_logarithm(length, step) - length;
    let own = blur(distance);
    let focus = if focus_distance == distance { own } else { blur(focus_distance) };
    quantise((distance + (own + focus) / 2.0).max(0.0), DISTANCE_STEP)
}

/// [`seen_distance`] with the focus point at the eye, looked up instead of worked out.
#[derive(Debug)]
pub struct DistanceTable {
    step: f64,
    /// For each level of the logarithmic grid, the distance at which it ends and the one that is sent.
    levels: Vec<(f64, f64)>,
    /// The level at which each slice of the distances begins. No slice is as wide as a level.
    slices: Vec<u16>,
}

impl DistanceTable {
    const COVERED_M: [f64; 2] = [0.25, 256.0];

    /// The table for one of the server's default steps. All matches share it.
    pub fn of(step: f64) -> Option<&'static Self> {
        static USUAL: LazyLock<[DistanceTable; 2]> = LazyLock::new(|| {
            let server = ServerParams::default();
            [server.quantize_step, server.quantize_step_l].map(DistanceTable::work_out)
        });
        USUAL.iter().find(|table| table.step == step)
    }

    fn work_out(step: f64) -> Self {
        let [lowest, highest] =
            Self::COVERED_M.map(|it| nearest_whole(libm::log(it) / step) as i32);
        let level = |level: f64| {
            let (middle, end) = (libm::exp(level * step), libm::exp((level + 0.5) * step));
            (end - LOGARITHM_GUARD, seen_distance(middle, middle, step))
        };
        let levels: Vec<_> = (lowest..=highest).map(f64::from).map(level).collect();
        let slices = (0..Self::slice(Self::COVERED_M[1]))
            .map(|slice| levels.partition_point(|(end, _)| Self::slice(*end) < slice) as u16)
            .collect();
        Self { step, levels, slices }
    }

    /// The leading bits of a float grow as its logarithm does. These cut each doubling into 128.
    #[inline]
    fn slice(distance: f64) -> i64 {
        let leading = |value: f64| (value.to_bits() >> (f64::MANTISSA_DIGITS - 8)) as i64;
        leading(distance) - leading(Self::COVERED_M[0])
    }

    #[inline]
    pub fn seen(&self, distance: f64) -> f64 {
        let Some(&level) = self.slices.get(Self::slice(distance) as usize) else {
            return seen_distance(distance, distance, self.step);
        };
        let level = usize::from(level);
        self.levels[level + usize::from(distance > self.levels[level].0)].1
    }
}

/// The least and the greatest true distance behind a seen one, while the focus point is at the eye.
pub fn distance_bounds(seen: f64, step: f64) -> (f64, f64) {
    let half = DISTANCE_STEP / 2.0;
    let level = |length: f64| libm::log(length.max(LOGARITHM_GUARD)) / step;
    let (lowest, highest) = (libm::ceil(level(seen - half)), libm::floor(level(seen + half)));
    // A distance that is on no level of the grid (another focus, Gaussian noise) takes both neighbours.
    let (lowest, highest) = (lowest.min(highest), highest.max(lowest));
    (libm::exp((lowest - 0.5) * step), libm::exp((highest + 0.5) * step))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_gives_the_distances_that_the_formula_does() {
        for step in [0.1, 0.01] {
            let table = DistanceTable::of(step).unwrap();
            for distance in (0..300_000).map(|millimetres| f64::from(millimetres) / 1000.0) {
                assert_eq!(table.seen(distance), seen_distance(distance, distance, step));
            }
        }
    }

    #[test]
    fn the_true_distance_lies_within_the_bounds_of_the_seen_one() {
        for step in [0.1, 0.01] {
            for centimetres in 1..12_000 {
                let distance = f64::from(centimetres) / 100.0;
                let (least, greatest) =
                    distance_bounds(seen_distance(distance, distance, step), step);
                assert!((least..=greatest).contains(&distance), "{distance} at step {step}");
                assert!(greatest - least <= 1.1 * (distance * step + DISTANCE_STEP) + 0.02);
            }
        }
    }
}
