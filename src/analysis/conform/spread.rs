//! Shares and spreads, as the report gives them.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spread {
    pub samples: u64,
    pub mean: f64,
    pub deviation: f64,
}

impl Spread {
    pub(super) fn add(&mut self, value: f64) {
        let squares = self.deviation * self.deviation * self.samples as f64;
        let surprise = value - self.mean;
        self.samples += 1;
        self.mean += surprise / self.samples as f64;
        self.deviation = ((squares + surprise * (value - self.mean)) / self.samples as f64).sqrt();
    }
}

pub(super) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
