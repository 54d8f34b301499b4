//! A batch of games, stepped without Python's lock.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use reasm_arena::learning::{Batch, Observed, Outcome};

use crate::errors::raised;
use crate::setting::Setting;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// A game whose episode has ended: its place, the ending, whether that is a truncation, and the last observation.
type Ended<'py> = (usize, String, bool, Option<Array<'py, f32>>);
/// New arrays for the observations and the masks, which nobody else holds yet.
type Blanks<'py> = (PyReadwriteArray1<'py, f32>, PyReadwriteArray1<'py, bool>);

#[pyclass(module = "_reasm._native")]
pub struct Games {
    batch: Batch,
    threads: Threads,
}

/// The threads of a batch, with the process that started them. A forked one starts its own.
#[derive(Clone)]
struct Threads {
    count: usize,
    pool: Option<(u32, Arc<rayon::ThreadPool>)>,
}

impl Threads {
    /// Those that work beside the caller's own.
    fn helpers(&mut self) -> anyhow::Result<Option<&rayon::ThreadPool>> {
        std::mem::forget(self.pool.take_if(|(process, _)| *process != std::process::id()));
        if self.pool.is_none() && self.count > 1 {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count - 1).build()?;
            self.pool = Some((std::process::id(), pool.into()));
        }
        Ok(self.pool.as_ref().map(|(_, pool)| &**pool))
    }
}

fn observed<'a>((numbers, masks): &'a mut Blanks) -> PyResult<Observed<'a>> {
    Ok(Observed { numbers: numbers.as_slice_mut()?, masks: masks.as_slice_mut()? })
}

#[pymethods]
impl Games {
    /// 0 threads are one for each core.
    #[new]
    fn new(
        py: Python,
        setting: &Setting,
        seeds: Vec<u64>,
        restarts: bool,
        threads: usize,
    ) -> PyResult<Self> {
        let count =
            if threads == 0 { std::thread::available_parallelism()?.get() } else { threads };
        let mut threads = Threads { count: count.min(seeds.len()), pool: None };
        let batch = py.detach(|| Batch::new(&setting.setup, &seeds, restarts, threads.helpers()?));
        Ok(Self { batch: batch.map_err(raised)?, threads })
    }

    fn copy(&self) -> Self {
        Self { batch: self.batch.clone(), threads: self.threads.clone() }
    }

    fn observe(&self, py: Python, mut blanks: Blanks) -> PyResult<()> {
        let observed = observed(&mut blanks)?;
        py.detach(|| self.batch.observe(observed)).map_err(raised)
    }

    /// Gives seven numbers for each game: the left team's reward, the kickers' bits, the ball's
    /// place, the score and the episode's steps.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<f32>,
        mut blanks: Blanks,
    ) -> PyResult<(Array<'py, f32>, Vec<Ended<'py>>)> {
        // A copy, since another Python thread may write to the array once the lock is released.
        let (actions, Self { batch, threads }) = (actions.as_array().to_vec(), self);
        let observed = observed(&mut blanks)?;
        let outcomes =
            py.detach(|| batch.step(&actions, observed, threads.helpers()?)).map_err(raised)?;
        let (mut figures, mut ended) = (Vec::new(), Vec::new());
        for (game, (outcome, last)) in outcomes.into_iter().enumerate() {
            let Outcome { reward, end, kickers, ball: [x, y], score: [left, right], steps } =
                outcome;
            figures.extend([reward, kickers as f32, x, y, left as f32, right as f32, steps as f32]);
            ended.extend(
                end.map(|end| {
                    (game, end.name, end.is_truncated, last.map(|it| it.into_pyarray(py)))
                }),
            );
        }
        Ok((figures.into_pyarray(py), ended))
    }

    /// Plays one game on with the actions of many steps.
    fn catch_up(&mut self, game: usize, actions: PyReadonlyArray1<f32>) -> PyResult<()> {
        self.batch.catch_up(game, &actions.as_array().to_vec()).map_err(raised)
    }

    fn seeds(&self) -> Vec<u64> {
        self.batch.games().iter().map(|episode| episode.seed()).collect()
    }

    fn state<'py>(&self, py: Python<'py>) -> Array<'py, f32> {
        PyArray1::from_iter(py, self.batch.games().iter().flat_map(|episode| episode.state()))
    }
}
