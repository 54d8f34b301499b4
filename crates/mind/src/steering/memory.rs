//! Memory: history blending, over one earlier step or several.

use arrayvec::ArrayVec;

use super::{MAX_DIRECTIONS, Maps};

/// The present step and those before it.
pub const MAX_HISTORY: usize = 6;

/// The maps of the last steps as they were perceived, the latest first.
#[derive(Clone, Debug, Default)]
pub struct Memory(ArrayVec<Maps, MAX_HISTORY>);

impl Memory {
    /// The weighted mean of this step's maps and the earlier ones. `weights` starts with this step's.
    pub fn blend(&mut self, now: Maps, weights: &[f32]) -> Maps {
        self.0.truncate(weights.len() - 1);
        self.0.insert(0, now);
        let whole: f32 = weights[..self.0.len()].iter().sum();
        let mut blend = Maps::default();
        for (maps, weight) in self.0.iter().zip(weights) {
            for slot in 0..MAX_DIRECTIONS {
                blend.interest[slot] += maps.interest[slot] * (weight / whole);
                blend.danger[slot] += maps.danger[slot] * (weight / whole);
            }
        }
        blend
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
