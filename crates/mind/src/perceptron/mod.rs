//! A perceptron with one small hidden layer, which corrects the log-odds of a guess.
//!
//! It uses only arithmetic and square roots, so it gives the same bits on every platform.

mod training;

pub use training::{Example, Trainer};

pub const UNITS: usize = 24;
/// No correction is wider, in log-odds: far from its examples a perceptron is not to be trusted.
const WIDEST_CORRECTION: f32 = 6.0;
/// A guess is kept this far from 0 and 1, where log-odds have no end.
const LEAST_CHANCE: f64 = 1e-3;

/// One number for each hidden unit.
pub type Layer = [f32; UNITS];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Perceptron {
    /// The weights from each input.
    pub inputs: Vec<Layer>,
    pub bias: Layer,
    pub output: Layer,
    pub offset: f32,
}

impl Perceptron {
    /// What is to be added to the guess's log-odds.
    pub fn correction(&self, inputs: &[f32]) -> f32 {
        self.read_out(&rectified(&self.sums(inputs))).clamp(-WIDEST_CORRECTION, WIDEST_CORRECTION)
    }

    /// Inlined, the steps of a correction would no longer keep their units in whole vectors.
    #[inline(never)]
    fn sums(&self, inputs: &[f32]) -> Layer {
        let mut sums = self.bias;
        for (weights, input) in self.inputs.iter().zip(inputs) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums
    }

    fn read_out(&self, units: &Layer) -> f32 {
        units.iter().zip(&self.output).fold(self.offset, |sum, (unit, weight)| sum + unit * weight)
    }
}

#[inline(never)]
fn rectified(sums: &Layer) -> Layer {
    let mut units = *sums;
    units.iter_mut().for_each(|unit| *unit = squareplus(*unit));
    units
}

/// A smooth rectifier.
fn squareplus(x: f32) -> f32 {
    (x + (x * x + 1.0).sqrt()) / 2.0
}

pub fn log_odds(chance: f64) -> f32 {
    let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
    libm::logf((chance / (1.0 - chance)) as f32)
}

pub fn chance(log_odds: f32) -> f64 {
    (1.0 / (1.0 + libm::expf(-log_odds))).into()
}
