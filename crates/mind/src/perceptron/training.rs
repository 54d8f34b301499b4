//! Fitting a perceptron to examples: cross-entropy, minimised by Adam with weight decay.

use std::array::from_fn;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Perceptron, chance, squareplus};

const BATCH: usize = 128;
/// What Adam keeps of its running mean of the gradient, and of its square.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.999;
const LEAST_SCALE: f32 = 1e-8;
/// Per unit of the learning rate. It pulls the correction toward none where examples are few.
const WEIGHT_DECAY: f32 = 0.02;
/// The first weights from the inputs lie within this of 0.
const FIRST_WEIGHT: f32 = 0.5;

pub struct Example<'a> {
    pub inputs: &'a [f32],
    /// The log-odds that are to be corrected.
    pub guess: f32,
    /// What came of it, from 0 to 1 on average.
    pub outcome: f32,
}

pub struct Trainer {
    pub perceptron: Perceptron,
    mean: Perceptron,
    square: Perceptron,
    steps: u32,
    dice: Pcg32,
}

impl Perceptron {
    fn zero(inputs: usize) -> Self {
        Self { inputs: vec![Default::default(); inputs], ..Self::default() }
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.inputs.iter_mut().chain([&mut self.bias, &mut self.output]);
        layers.flatten().chain([&mut self.offset])
    }

    fn add_gradient(&self, example: &Example, gradient: &mut Self) {
        let sums = self.sums(example.inputs);
        let units = sums.map(squareplus);
        let error = chance(example.guess + self.read_out(&units)) as f32 - example.outcome;
        let slopes: super::Layer = from_fn(|unit| {
            error * self.output[unit] * units[unit] / (sums[unit] * sums[unit] + 1.0).sqrt()
        });
        let add = |layer: &mut super::Layer, by: &super::Layer, factor: f32| {
            layer.iter_mut().zip(by).for_each(|(weight, by)| *weight += by * factor);
        };
        gradient.offset += error;
        add(&mut gradient.output, &units, error);
        add(&mut gradient.bias, &slopes, 1.0);
        for (weights, input) in gradient.inputs.iter_mut().zip(example.inputs) {
            add(weights, &slopes, *input);
        }
    }
}

impl Trainer {
    /// Starts from a perceptron that corrects nothing.
    pub fn new(inputs: usize, seed: u64) -> Self {
        let (zero, mut dice) = (Perceptron::zero(inputs), Pcg32::seed_from_u64(seed));
        let mut perceptron = zero.clone();
        for weight in perceptron.inputs.iter_mut().flatten() {
            *weight = dice.random_range(-FIRST_WEIGHT..FIRST_WEIGHT);
        }
        Self { perceptron, mean: zero.clone(), square: zero, steps: 0, dice }
    }

    /// Goes once through the examples, in a random order.
    pub fn epoch(&mut self, examples: &mut [Example], rate: f32) {
        examples.shuffle(&mut self.dice);
        for batch in examples.chunks(BATCH) {
            let mut gradient = Perceptron::zero(self.perceptron.inputs.len());
            batch.iter().for_each(|example| self.perceptron.add_gradient(example, &mut gradient));
            self.steps += 1;
            let [mean_share, square_share] =
                [MEAN_KEPT, SQUARE_KEPT].map(|kept| 1.0 - libm::powf(kept, self.steps as f32));
            let moments = self.mean.weights().zip(self.square.weights());
            for ((weight, slope), (mean, square)) in
                self.perceptron.weights().zip(gradient.weights()).zip(moments)
            {
                *mean = MEAN_KEPT * *mean + (1.0 - MEAN_KEPT) * *slope;
                *square = SQUARE_KEPT * *square + (1.0 - SQUARE_KEPT) * *slope * *slope;
                let step = *mean / mean_share / ((*square / square_share).sqrt() + LEAST_SCALE);
                *weight -= rate * (step + WEIGHT_DECAY * *weight);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_what_no_straight_line_can_on_top_of_a_wrong_guess() {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        let truth = |inputs: &[f32]| if inputs[0] == inputs[1] { 0.9 } else { 0.2 };
        let example = |inputs| Example { inputs, guess: 1.0, outcome: truth(inputs) };
        let mut examples: Vec<_> = corners.iter().map(|inputs| example(&inputs[..])).collect();
        let mut trainer = Trainer::new(2, 1);
        assert_eq!(trainer.perceptron.correction(&corners[0]), 0.0);
        (0..600).for_each(|_| trainer.epoch(&mut examples, 0.02));
        for inputs in corners {
            let fitted = chance(1.0 + trainer.perceptron.correction(&inputs)) as f32;
            assert!((fitted - truth(&inputs)).abs() < 0.03, "{inputs:?}: {fitted}");
        }
    }
}
