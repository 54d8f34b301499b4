//! Fitting a perceptron's outputs as log-odds: cross-entropy, minimised by Adam with weight decay.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{BLOCK, MOST_OUTPUTS, Outputs, Perceptron, chance, rectify};

const BATCH: usize = 128;
/// What Adam keeps of its running mean of the gradient, and of its square.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.999;
const LEAST_SCALE: f32 = 1e-8;
/// Per unit of the learning rate. It pulls the weights toward none where examples are few.
const WEIGHT_DECAY: f32 = 0.02;
/// A new perceptron's weights from the inputs lie within this of 0.
const FIRST_WEIGHT: f32 = 0.3;

pub struct Example<'a> {
    pub inputs: &'a [f32],
    /// The log-odds that the first output is added to.
    pub guess: f32,
    /// What came of it for each output, from 0 to 1 on average.
    pub outcomes: Outputs,
}

pub struct Trainer {
    pub perceptron: Perceptron,
    mean: Perceptron,
    square: Perceptron,
    steps: u32,
    dice: Pcg32,
}

impl Perceptron {
    /// One with a small hidden layer, which gives these outputs whatever it is told.
    pub fn untrained(inputs: usize, outputs: &[f32], seed: u64) -> Self {
        let mut dice = Pcg32::seed_from_u64(seed);
        let random =
            (0..(inputs + 1) * BLOCK).map(|_| dice.random_range(-FIRST_WEIGHT..FIRST_WEIGHT));
        let last = [outputs, &vec![0.0; BLOCK * outputs.len()]].concat();
        Self::new(inputs, &[(BLOCK, random.collect()), (outputs.len(), last)])
            .expect("the layers fit")
    }

    fn zeroed(&self) -> Self {
        let mut zero = self.clone();
        zero.weights().for_each(|weight| *weight = 0.0);
        zero
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.rows)
    }

    fn add_gradient(&self, example: &Example, gradient: &mut Self) {
        let (last, hidden) = self.layers.split_last().expect("there is a layer");
        let mut inputs = vec![example.inputs.to_vec()];
        for (depth, layer) in hidden.iter().enumerate() {
            let sums =
                (0..layer.stride / BLOCK).map(|block| layer.sums::<BLOCK>(block, &inputs[depth]));
            let mut units = Vec::from_iter(sums).into_flattened();
            units.truncate(layer.units);
            rectify(&mut units);
            inputs.push(units);
        }
        let mut outputs = last.sums::<MOST_OUTPUTS>(0, &inputs[hidden.len()]);
        outputs[0] += example.guess;
        let errors =
            outputs.iter().zip(example.outcomes).map(|(it, outcome)| chance(*it) as f32 - outcome);
        let mut slopes = Vec::from_iter(errors.take(last.units));
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let rows = gradient.layers[depth].rows.chunks_mut(layer.stride);
            for (row, input) in rows.zip([&1.0].into_iter().chain(&inputs[depth])) {
                row.iter_mut().zip(&slopes).for_each(|(weight, slope)| *weight += slope * input);
            }
            if depth > 0 {
                let back = |(row, unit): (&[f32], &f32)| {
                    let slope: f32 =
                        row.iter().zip(&slopes).map(|(weight, slope)| weight * slope).sum();
                    // The slope of squareplus, from its value.
                    slope * unit * unit / (unit * unit + 0.25)
                };
                slopes =
                    layer.rows.chunks(layer.stride).skip(1).zip(&inputs[depth]).map(back).collect();
            }
        }
    }
}

impl Trainer {
    pub fn new(perceptron: Perceptron, seed: u64) -> Self {
        let (zero, dice) = (perceptron.zeroed(), Pcg32::seed_from_u64(seed));
        Self { perceptron, mean: zero.clone(), square: zero, steps: 0, dice }
    }

    /// Goes once through the examples, in a random order.
    pub fn epoch(&mut self, examples: &mut [Example], rate: f32) {
        examples.shuffle(&mut self.dice);
        for batch in examples.chunks(BATCH) {
            let mut gradient = self.perceptron.zeroed();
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
        let truth =
            |it: &[f32]| [if it[0] == it[1] { 0.9 } else { 0.2 }, 0.5 + 0.3 * it[0], 0.0, 0.0];
        let example = |inputs| Example { inputs, guess: 1.0, outcomes: truth(inputs) };
        let mut examples: Vec<_> = corners.iter().map(|inputs| example(&inputs[..])).collect();
        let shallow = Perceptron::untrained(2, &[0.0; 2], 1);
        assert_eq!(shallow.outputs(&corners[0]), [0.0; MOST_OUTPUTS]);
        let mut layers = shallow.layers();
        layers.insert(1, Perceptron::untrained(BLOCK, &[0.0], 2).layers().remove(0));
        for perceptron in [shallow, Perceptron::new(2, &layers).unwrap()] {
            let mut trainer = Trainer::new(perceptron, 1);
            (0..800).for_each(|_| trainer.epoch(&mut examples, 0.01));
            for inputs in corners {
                let [first, second, ..] = trainer.perceptron.outputs(&inputs);
                for (fitted, truth) in
                    [1.0 + first, second].map(chance).into_iter().zip(truth(&inputs))
                {
                    assert!((fitted as f32 - truth).abs() < 0.04, "{inputs:?}: {fitted}");
                }
            }
        }
    }
}
