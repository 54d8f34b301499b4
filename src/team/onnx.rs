//! Running an ONNX file.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, ensure};
use reasm_player::policy::Model;
use rten::{Dimension, RunOptions, ThreadPool, ValueView};

/// A model that takes one row of numbers, and gives one.
pub struct Onnx {
    model: rten::Model,
    /// Of its input: 1 in every dimension but the last.
    shape: Vec<usize>,
}

impl Onnx {
    /// Loads a model that takes so many numbers, and tells how many it gives.
    pub fn load(bytes: Vec<u8>, inputs: usize) -> anyhow::Result<(Self, usize)> {
        let model = rten::Model::load(bytes).context("is no ONNX model that can be run")?;
        let count = model.input_ids().len();
        ensure!(count == 1, "takes {count} inputs, and a policy takes one: the observation");
        let dimensions = model.input_shape(0).context("does not state the shape of its input")?;
        if let Some(&Dimension::Fixed(size)) = dimensions.last() {
            ensure!(size == inputs, "takes {size} numbers, and these observations have {inputs}");
        }
        let shape = [vec![1; dimensions.len().saturating_sub(1)], vec![inputs]].concat();
        let onnx = Self { model, shape };
        let outputs = onnx.try_run(&vec![0.0; inputs]).context("fails on an observation")?.len();
        Ok((onnx, outputs))
    }

    fn try_run(&self, inputs: &[f32]) -> anyhow::Result<Vec<f32>> {
        let input = ValueView::from_shape(&self.shape, inputs)?;
        let options = RunOptions::default().with_thread_pool(Some(threads()));
        let output = self.model.run_one(input.into(), Some(options))?;
        let output = output.into_tensor::<f32>().context("its first output is not of floats")?;
        Ok(output.into_data())
    }
}

/// The threads of this process. A process that was forked has none of its parent's.
fn threads() -> Arc<ThreadPool> {
    static POOLS: Mutex<Vec<(u32, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if pools.last().is_none_or(|(process, _)| *process != std::process::id()) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        pools.push((std::process::id(), ThreadPool::with_num_threads(cores).into()));
    }
    Arc::clone(&pools[pools.len() - 1].1)
}

impl Model for Onnx {
    fn run(&self, inputs: &[f32]) -> Option<Vec<f32>> {
        // A pool's thread that waits for another pool takes up other games in the middle of this decision.
        let outputs = match rayon::current_thread_index() {
            Some(_) => {
                std::thread::scope(|scope| scope.spawn(|| self.try_run(inputs)).join()).ok()?
            }
            None => self.try_run(inputs),
        };
        outputs.inspect_err(|error| tracing::warn!("a policy fails: {error:#}")).ok()
    }
}

impl std::fmt::Debug for Onnx {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Onnx").field("shape", &self.shape).finish_non_exhaustive()
    }
}
