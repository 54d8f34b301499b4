//! A perceptron: a small neural network of fully linked layers.
//!
//! It uses only arithmetic and square roots, in a fixed order, so it gives the same bits on every platform.

mod training;

pub use training::{Example, Trainer};

/// The most units that a hidden layer has, and the most outputs.
pub const MOST_UNITS: usize = 256;
pub const MOST_OUTPUTS: usize = 4;
/// So many hidden units are summed at a time, which fills half of a processor's vector registers.
const BLOCK: usize = 32;
/// A chance is kept this far from 0 and 1, where log-odds have no end.
const LEAST_CHANCE: f64 = 1e-3;

/// Those that a perceptron does not have are 0.
pub type Outputs = [f32; MOST_OUTPUTS];

#[derive(Clone, Debug, PartialEq)]
pub struct Perceptron {
    /// The last gives the outputs.
    layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq)]
struct Layer {
    units: usize,
    /// The length of a row: the units, padded to whole blocks.
    stride: usize,
    /// A row of biases, and then a row of weights from each input.
    rows: Vec<f32>,
}

impl Perceptron {
    /// Takes each layer's number of units, and its rows: the biases, and then the weights from
    /// each input. The error gives the first layer that does not fit, and why.
    pub fn new(inputs: usize, layers: &[(usize, Vec<f32>)]) -> Result<Self, (usize, String)> {
        let (mut built, mut inputs) = (Vec::new(), inputs);
        for (index, &(units, ref weights)) in layers.iter().enumerate() {
            let is_last = index + 1 == layers.len();
            let (most, block) =
                if is_last { (MOST_OUTPUTS, MOST_OUTPUTS) } else { (MOST_UNITS, BLOCK) };
            if !(1..=most).contains(&units) {
                return Err((index, format!("this layer takes 1 to {most} units, not {units}")));
            }
            let wanted = (inputs + 1) * units;
            if weights.len() != wanted {
                let cause = format!(
                    "{inputs} inputs and {units} units need {wanted} weights, not {}",
                    weights.len()
                );
                return Err((index, cause));
            }
            let stride = units.next_multiple_of(block);
            let padded = weights
                .chunks(units)
                .flat_map(|row| row.iter().copied().chain(std::iter::repeat(0.0)).take(stride));
            built.push(Layer { units, stride, rows: padded.collect() });
            inputs = units;
        }
        if built.is_empty() {
            Err((0, "there is no layer".into()))
        } else {
            Ok(Self { layers: built })
        }
    }

    /// The layers as [`Self::new`] takes them.
    pub fn layers(&self) -> Vec<(usize, Vec<f32>)> {
        let unpadded = |it: &Layer| {
            it.rows.chunks(it.stride).flat_map(|row| &row[..it.units]).copied().collect()
        };
        self.layers.iter().map(|layer| (layer.units, unpadded(layer))).collect()
    }

    pub fn output_count(&self) -> usize {
        self.layers[self.layers.len() - 1].units
    }

    pub fn outputs(&self, inputs: &[f32]) -> Outputs {
        let (last, hidden) = self.layers.split_last().expect("there is a layer");
        let ([mut units, mut next], mut count) =
            ([&mut [0.0; MOST_UNITS], &mut [0.0; MOST_UNITS]], None);
        for layer in hidden {
            let inputs = count.map_or(inputs, |count| &units[..count]);
            for (block, units) in
                next[..layer.stride].as_chunks_mut::<BLOCK>().0.iter_mut().enumerate()
            {
                *units = layer.sums(block, inputs);
            }
            rectify(&mut next[..layer.stride]);
            (units, next, count) = (next, units, Some(layer.units));
        }
        last.sums(0, count.map_or(inputs, |count| &units[..count]))
    }
}

impl Layer {
    /// The sums of one block of units. Inlined, they would no longer stay in whole vectors.
    #[inline(never)]
    fn sums<const N: usize>(&self, block: usize, inputs: &[f32]) -> [f32; N] {
        let blocks = self.rows.as_chunks::<N>().0;
        let mut rows = blocks.chunks_exact(self.stride / N).map(|row| &row[block]);
        let mut sums = *rows.next().expect("the biases come first");
        for (weights, input) in rows.zip(inputs) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums
    }
}

/// Applies squareplus, a smooth rectifier.
#[inline(never)]
fn rectify(sums: &mut [f32]) {
    sums.iter_mut().for_each(|sum| *sum = (*sum + (*sum * *sum + 1.0).sqrt()) / 2.0);
}

pub fn log_odds(chance: f64) -> f32 {
    let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
    libm::logf((chance / (1.0 - chance)) as f32)
}

pub fn chance(log_odds: f32) -> f64 {
    (1.0 / (1.0 + libm::expf(-log_odds))).into()
}
