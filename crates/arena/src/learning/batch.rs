//! Many episodes of one setup, stepped together.

use std::iter::Zip;
use std::slice::ChunksMut;
use std::sync::{Arc, Mutex};

use anyhow::Context;
use rayon::ThreadPool;

use super::{Episode, Outcome, Setup};

/// A clone is a saved batch: it goes on exactly as the original does.
#[derive(Clone)]
pub struct Batch {
    setup: Arc<Setup>,
    games: Vec<Episode>,
    /// Whether a game whose episode ends begins the next at once.
    restarts: bool,
}

/// Where the observations go, for each game and seat in turn.
pub struct Observed<'a> {
    pub numbers: &'a mut [f32],
    pub masks: &'a mut [bool],
}

/// What a step came to in one game, with the last observation of an episode that the next has replaced.
pub type Stepped = (Outcome, Option<Vec<f32>>);

impl Batch {
    /// One game for each seed. A game's next episode has its seed plus the number of games, so that
    /// episodes depend on no thread and on no other game.
    pub fn new(
        setup: &Arc<Setup>,
        seeds: &[u64],
        restarts: bool,
        helpers: Option<&ThreadPool>,
    ) -> anyhow::Result<Self> {
        let games = share_out(helpers, seeds.iter(), |&seed| Episode::new(setup, seed, ()))?;
        Ok(Self { setup: Arc::clone(setup), games, restarts })
    }

    /// Each game's present episode.
    pub fn games(&self) -> &[Episode] {
        &self.games
    }

    /// Plays one game on with the actions of many steps.
    pub fn catch_up(&mut self, game: usize, actions: &[f32]) -> anyhow::Result<()> {
        self.games.get_mut(game).context("there is no such game")?.replay(actions)
    }

    pub fn observe(&self, observed: Observed) -> anyhow::Result<()> {
        let rows = observed.rows(&self.setup, self.games.len())?;
        self.games.iter().zip(rows).for_each(|(game, row)| game.observe(row.0, row.1));
        Ok(())
    }

    /// Steps every game, on this thread and its helpers. After an error about the actions, no game
    /// has moved.
    pub fn step(
        &mut self,
        actions: &[f32],
        observed: Observed,
        helpers: Option<&ThreadPool>,
    ) -> anyhow::Result<Vec<Stepped>> {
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
        let (setup, restarts) = (&self.setup, self.restarts);
        let jobs =
            self.games.iter_mut().zip(actions.chunks(size)).zip(observed.rows(setup, count)?);
        share_out(helpers, jobs, |((episode, actions), (numbers, masks))| {
            let (outcome, mut last) = (episode.step(actions), None);
            episode.observe(numbers, masks);
            if outcome.end.is_some() && restarts {
                last = Some(numbers.to_vec());
                *episode = Episode::new(setup, episode.seed().wrapping_add(count as u64), ())?;
                episode.observe(numbers, masks);
            }
            Ok((outcome, last))
        })
    }
}

type Rows<'a> = Zip<ChunksMut<'a, f32>, ChunksMut<'a, bool>>;

impl<'a> Observed<'a> {
    fn rows(self, setup: &Setup, games: usize) -> anyhow::Result<Rows<'a>> {
        let [numbers, masks] = [&setup.observation_names, &setup.mask_names]
            .map(|names| names.len() * setup.seats.len());
        anyhow::ensure!(
            [self.numbers.len(), self.masks.len()] == [numbers * games, masks * games],
            "expected room for {numbers} numbers and {masks} flags for each of {games} games"
        );
        Ok(self.numbers.chunks_mut(numbers).zip(self.masks.chunks_mut(masks)))
    }
}

/// Does the jobs, and gives their results in order. This thread begins at once, while its helpers
/// wake up. They work from the other end, so that a game mostly stays in one core's cache.
fn share_out<Job, Done: Send>(
    helpers: Option<&ThreadPool>,
    jobs: impl DoubleEndedIterator<Item = Job> + ExactSizeIterator + Send,
    work: impl Fn(Job) -> anyhow::Result<Done> + Sync,
) -> anyhow::Result<Vec<Done>> {
    let Some(helpers) = helpers else { return jobs.map(work).collect() };
    let mut results = Vec::from_iter((0..jobs.len()).map(|_| None));
    let queue = Mutex::new(jobs.zip(&mut results));
    let next = |is_helper: bool| {
        let mut queue = queue.lock().expect("no job is done under the lock");
        if is_helper { queue.next_back() } else { queue.next() }
    };
    let drain = |is_helper| {
        while let Some((job, result)) = next(is_helper) {
            *result = Some(work(job));
        }
    };
    helpers.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| drain(true));
        drain(false);
    });
    drop(queue);
    results.into_iter().flatten().collect()
}
