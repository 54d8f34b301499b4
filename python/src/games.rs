//! A batch of games, stepped without Python's lock.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use reasm_arena::learning::{Batch, Observed, Outcome, Stepped};

use crate::errors::raised;
use crate::setting::Setting;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// A game whose episode has ended: its place, the ending, whether that is a truncation, and the last observation.
type Ended<'py> = (usize, String, bool, Option<Array<'py, f32>>);
type Observation<'py> = (Array<'py, f32>, Array<'py, bool>);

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
    fn run<T: Send>(
        &mut self,
        work: impl FnOnce() -> anyhow::Result<T> + Send,
    ) -> anyhow::Result<T> {
        if self.count == 1 {
            return work();
        }
        std::mem::forget(self.pool.take_if(|(process, _)| *process != std::process::id()));
        if self.pool.is_none() {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count).build()?;
            self.pool = Some((std::process::id(), pool.into()));
        }
        self.pool.as_ref().expect("it was just made").1.install(work)
    }
}

fn arrays(py: Python, Observed { numbers, masks }: Observed) -> Observation {
    (numbers.into_pyarray(py), masks.into_pyarray(py))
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
        let mut threads = Threads { count: if seeds.len() == 1 { 1 } else { threads }, pool: None };
        let batch = py.detach(|| threads.run(|| Batch::new(&setting.setup, &seeds, restarts)));
        Ok(Self { batch: batch.map_err(raised)?, threads })
    }

    fn copy(&self) -> Self {
        Self { batch: self.batch.clone(), threads: self.threads.clone() }
    }

    fn observe<'py>(&self, py: Python<'py>) -> Observation<'py> {
        arrays(py, py.detach(|| self.batch.observe()))
    }

    /// Also gives seven numbers for each game: the left team's reward, the kickers' bits, the ball's
    /// place, the score and the episode's steps.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<f32>,
    ) -> PyResult<(Observation<'py>, Array<'py, f32>, Vec<Ended<'py>>)> {
        // A copy, since another Python thread may write to the array once the lock is released.
        let (actions, Self { batch, threads }) = (actions.as_array().to_vec(), self);
        let stepped = py.detach(|| threads.run(|| batch.step(&actions)));
        let Stepped { observed, outcomes } = stepped.map_err(raised)?;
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
        Ok((arrays(py, observed), figures.into_pyarray(py), ended))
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
