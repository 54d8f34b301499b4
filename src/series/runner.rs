//! Playing many games at once, for series and studies alike.
//!
//! Results are taken in the order of the games, whichever finishes first, so nothing that is
//! reported depends on the number of threads.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::OnceLock;

use parking_lot::Mutex;
use rayon::prelude::*;

use crate::interrupt;

pub struct Runner(rayon::ThreadPool);

/// Tells a game under way that its result is no longer wanted. It holds how the run ended.
#[derive(Debug, Default)]
pub struct Cancel(OnceLock<anyhow::Result<()>>);

/// The error with which a game answers a [`Cancel`].
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Cancel {
    /// To be called often during a game.
    pub fn check(&self) -> Result<(), Interrupted> {
        if self.0.get().is_some() || interrupt::has_come() { Err(Interrupted) } else { Ok(()) }
    }
}

impl Runner {
    /// With one thread for each core, unless their number is given.
    pub fn new(threads: Option<NonZero<usize>>) -> anyhow::Result<Self> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get));
        Ok(Self(builder.build()?))
    }

    /// How many games fit on this machine, if each keeps so many cores busy.
    pub fn games_at_a_time(cores_per_game: usize) -> NonZero<usize> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        NonZero::new(cores / cores_per_game).unwrap_or(NonZero::<usize>::MIN)
    }

    /// Runs work whose parallel parts then keep to this runner's threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }

    /// Plays the games, and hands their results to `take` for as long as it answers `true`.
    /// The first error ends the run.
    pub fn run<Game: Send, Outcome: Send>(
        &self,
        games: impl Iterator<Item = Game> + Send,
        play: impl Fn(Game, &Cancel) -> anyhow::Result<Outcome> + Sync,
        take: impl FnMut(Outcome) -> bool + Send,
    ) -> anyhow::Result<()> {
        let (cancel, order) = (Cancel::default(), Mutex::new((0, BTreeMap::new(), take)));
        let settle = |(place, game)| {
            cancel.check()?;
            let outcome = play(game, &cancel)?;
            let (next, early, take) = &mut *order.lock();
            early.insert(place, outcome);
            while let Some(outcome) = early.remove(next).filter(|_| cancel.0.get().is_none()) {
                *next += 1;
                if !take(outcome) {
                    _ = cancel.0.set(Ok(()));
                }
            }
            Ok(())
        };
        let wanted = games.enumerate().take_while(|_| cancel.0.get().is_none());
        self.0.install(|| {
            let errors = wanted.par_bridge().panic_fuse().filter_map(|game| settle(game).err());
            errors.for_each(|error| _ = cancel.0.set(Err(error)));
        });
        cancel.0.into_inner().unwrap_or(Ok(()))
    }

    /// The results of all the games.
    pub fn collect<Game: Send, Outcome: Send>(
        &self,
        games: impl Iterator<Item = Game> + Send,
        play: impl Fn(Game, &Cancel) -> anyhow::Result<Outcome> + Sync,
    ) -> anyhow::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        self.run(games, play, |outcome| {
            outcomes.push(outcome);
            true
        })?;
        Ok(outcomes)
    }
}
