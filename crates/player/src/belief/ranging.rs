//! From a sent distance back to the true one, by the server's quantisation bounds.

use std::sync::{Arc, LazyLock};

use reasm_rules::physics::vision::{DIRECTION_STEP, DISTANCE_STEP, distance_bounds};
use reasm_rules::protocol::ServerParams;

/// Beyond the longest sight line, from corner to corner of the outer flags.
const LONGEST_SIGHT_M: f64 = 150.0;

/// The variance of a value known only to lie somewhere in an interval this wide.
pub const fn uniform_variance(width: f64) -> f64 {
    width * width / 12.0
}

/// The variance of a seen direction, in square radians.
pub const DIRECTION_VARIANCE: f64 = uniform_variance(DIRECTION_STEP.to_radians());

/// The middle of the interval behind a seen distance, and its variance.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub distance: f64,
    pub variance: f64,
}

/// The range for every distance that the server can send with one quantisation step.
#[derive(Clone, Debug)]
pub struct Ranging(Arc<[[f32; 2]]>);

/// The tables for the server's default steps. One copy for all players stays in the processor's cache.
static USUAL: LazyLock<[(f64, Ranging); 2]> = LazyLock::new(|| {
    let server = ServerParams::default();
    [server.quantize_step, server.quantize_step_l].map(|step| (step, Ranging::work_out(step)))
});

impl Ranging {
    pub fn new(step: f64) -> Self {
        let usual = USUAL.iter().find(|(usual, _)| *usual == step);
        usual.map_or_else(|| Self::work_out(step), |(_, table)| table.clone())
    }

    fn work_out(step: f64) -> Self {
        let entry = |index| {
            let seen = f64::from(index) * DISTANCE_STEP;
            let (least, greatest) = if step > 0.0 {
                distance_bounds(seen, step)
            } else {
                (seen - DISTANCE_STEP / 2.0, seen + DISTANCE_STEP / 2.0)
            };
            [((least + greatest) / 2.0) as f32, uniform_variance(greatest - least) as f32]
        };
        Self((0..(LONGEST_SIGHT_M / DISTANCE_STEP) as u32).map(entry).collect())
    }

    #[inline]
    pub fn range(&self, seen: f64) -> Range {
        let index = ((seen * DISTANCE_STEP.recip() + 0.5) as u32 as usize).min(self.0.len() - 1);
        let [distance, variance] = self.0[index];
        Range { distance: distance.into(), variance: variance.into() }
    }
}
