//! The mean and the 95th percentile of errors, in memory that does not grow with their number.

use std::collections::BTreeMap;

use serde::Serialize;

/// The percentile is exact to one part of a metre in so many.
const STEPS_PER_METRE: f64 = 1000.0;

/// In metres. Without samples there is no mean and no percentile.
#[derive(Debug, PartialEq, Serialize)]
pub struct ErrorSize {
    pub mean: Option<f64>,
    pub p95: Option<f64>,
    pub samples: usize,
}

#[derive(Default)]
pub(super) struct Errors {
    sum: f64,
    /// How many errors had each size, in steps.
    counts: BTreeMap<u32, usize>,
}

impl Errors {
    pub fn add(&mut self, metres: f64) {
        self.sum += metres;
        *self.counts.entry((metres * STEPS_PER_METRE).round() as u32).or_default() += 1;
    }

    pub fn size(&self) -> ErrorSize {
        let (samples, mut so_far) = (self.counts.values().sum::<usize>(), 0);
        let p95 = self.counts.iter().find(|(_, count)| {
            so_far += **count;
            100 * so_far >= 95 * samples
        });
        ErrorSize {
            mean: (samples > 0).then(|| self.sum / samples as f64),
            p95: p95.map(|(&steps, _)| f64::from(steps) / STEPS_PER_METRE),
            samples,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_that_repeat_take_no_more_room() {
        let mut errors = Errors::default();
        assert_eq!(errors.size(), ErrorSize { mean: None, p95: None, samples: 0 });
        (0..1000).for_each(|index| errors.add(f64::from(index % 100 + 1) / 4.0));
        assert_eq!(
            errors.size(),
            ErrorSize { mean: Some(12.625), p95: Some(23.75), samples: 1000 }
        );
        assert_eq!(errors.counts.len(), 100);
    }
}
