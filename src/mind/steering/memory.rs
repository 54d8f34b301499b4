//! Memory: history blending, over one earlier step or several.

use arrayvec::ArrayVec;

use super::{Map, Maps};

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
            let add = |sum: &Map, map: &Map| -> Map {
                std::array::from_fn(|slot| sum[slot] + map[slot] * (weight / whole))
            };
            blend.interest = add(&blend.interest, &maps.interest);
            blend.danger = add(&blend.danger, &maps.danger);
        }
        blend
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
