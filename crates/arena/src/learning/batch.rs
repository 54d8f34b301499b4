//! Many episodes of one setup, stepped together.

use std::sync::Arc;

use anyhow::Context;
use rayon::prelude::*;

use super::{Episode, Outcome, Setup};

/// A clone is a saved batch: it goes on exactly as the original does.
#[derive(Clone)]
pub struct Batch {
    setup: Arc<Setup>,
    games: Vec<Episode>,
    /// Whether a game whose episode ends begins the next at once.
    restarts: bool,
}

/// For each game and seat in turn.
pub struct Observed {
    pub numbers: Vec<f32>,
    pub masks: Vec<bool>,
}

pub struct Stepped {
    pub observed: Observed,
    /// For each game, with the last observation of an episode that the next has replaced.
    pub outcomes: Vec<(Outcome, Option<Vec<f32>>)>,
}

impl Batch {
    /// One game for each seed. A game's next episode has its seed plus the number of games, so that
    /// episodes depend on no thread and on no other game.
    pub fn new(setup: &Arc<Setup>, seeds: &[u64], restarts: bool) -> anyhow::Result<Self> {
        let start = |&seed: &u64| Episode::new(setup, seed, ());
        let games = if is_alone() {
            seeds.iter().map(start).collect::<anyhow::Result<_>>()
        } else {
            seeds.par_iter().map(start).collect()
        };
        Ok(Self { setup: Arc::clone(setup), games: games?, restarts })
    }

    /// Each game's present episode.
    pub fn games(&self) -> &[Episode] {
        &self.games
    }

    /// Plays one game on with the actions of many steps.
    pub fn catch_up(&mut self, game: usize, actions: &[f32]) -> anyhow::Result<()> {
        self.games.get_mut(game).context("there is no such game")?.replay(actions)
    }

    /// The sizes of one game's observations and masks.
    fn sizes(&self) -> [usize; 2] {
        let Setup { seats, observation_names, mask_names, .. } = &*self.setup;
        [observation_names.len(), mask_names.len()].map(|each| each * seats.len())
    }

    fn blank(&self) -> Observed {
        let [numbers, masks] = self.sizes().map(|size| size * self.games.len());
        Observed { numbers: vec![0.0; numbers], masks: vec![false; masks] }
    }

    pub fn observe(&self) -> Observed {
        let (mut observed, [numbers, masks]) = (self.blank(), self.sizes());
        let rows = observed.numbers.chunks_mut(numbers).zip(observed.masks.chunks_mut(masks));
        self.games.iter().zip(rows).for_each(|(game, row)| game.observe(row.0, row.1));
        observed
    }

    /// Steps every game, on the present pool of threads if there is one. After an error about the
    /// actions, no game has moved.
    pub fn step(&mut self, actions: &[f32]) -> anyhow::Result<Stepped> {
        let (size, count) = (self.setup.seats.len() * self.setup.action_size(), self.games.len());
        anyhow::ensure!(
            actions.len() == size * count,
            "expected {size} numbers for each of {count} games"
        );
        for (index, (actions, game)) in actions.chunks(size).zip(&self.games).enumerate() {
            anyhow::ensure!(!game.has_ended(), "the episode has ended; call reset");
            let checked = self.setup.check(actions);
            if count == 1 { checked } else { checked.with_context(|| format!("game {index}")) }?;
        }
        let (mut observed, [numbers, masks]) = (self.blank(), self.sizes());
        let (setup, restarts) = (&self.setup, self.restarts);
        let rows = observed.numbers.chunks_mut(numbers).zip(observed.masks.chunks_mut(masks));
        let jobs = self.games.iter_mut().zip(actions.chunks(size)).zip(rows);
        type Job<'a> = ((&'a mut Episode, &'a [f32]), (&'a mut [f32], &'a mut [bool]));
        let step = |((episode, actions), (numbers, masks)): Job| {
            let (outcome, mut last) = (episode.step(actions), None);
            episode.observe(numbers, masks);
            if outcome.end.is_some() && restarts {
                last = Some(numbers.to_vec());
                *episode = Episode::new(setup, episode.seed().wrapping_add(count as u64), ())?;
                episode.observe(numbers, masks);
            }
            Ok((outcome, last))
        };
        let outcomes = if is_alone() {
            jobs.map(step).collect::<anyhow::Result<_>>()
        } else {
            Vec::from_iter(jobs).into_par_iter().with_max_len(1).map(step).collect()
        };
        Ok(Stepped { outcomes: outcomes?, observed })
    }
}

/// Whether this thread is in no pool. Work then stays on it, and no thread is ever started.
fn is_alone() -> bool {
    rayon::current_thread_index().is_none()
}
