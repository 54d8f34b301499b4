//! A series of games: seeded, in parallel, resumable and divisible among machines.
//!
//! Results are added up in the order of the games, whichever finishes first, so nothing that is
//! reported depends on the number of threads.

mod embedded;
mod game;
mod game_files;
mod ledger;
mod provenance;
mod sprt;
mod stored;
mod summary;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};

use crate::files::interrupt;
pub use embedded::play_simulated;
pub use game::{Cause, Failure, Fixture, Game, Played};
pub use game_files::{FAILED, Logs, Staging, Wanted};
pub use ledger::{Ledger, Request, Settings};
pub use provenance::Provenance;
pub use sprt::{Sprt, SprtState, Verdict};
pub use summary::Summary;

/// So many failures in a row show a fault that the other games would meet too.
const MAX_FAILURES_IN_A_ROW: usize = 3;

/// Which games to play, and on how many threads.
#[derive(Clone, Debug)]
pub struct Series {
    /// The seed of game 1. Each later game has the next number.
    pub first_seed: u64,
    pub games: u32,
    pub shard: Shard,
    pub threads: NonZero<usize>,
    /// Ends the series at the game that decides this test.
    pub sprt: Option<Sprt>,
}

/// Every `count`-th game, starting with game `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}

/// Tells a game under way that its result is no longer wanted.
#[derive(Debug, Default)]
pub struct Cancel {
    series_is_over: AtomicBool,
}

/// The error with which a game answers a [`Cancel`].
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Cancel {
    /// To be called often during a game.
    pub fn check(&self) -> Result<(), Interrupted> {
        let is_set = self.series_is_over.load(Ordering::Relaxed) || interrupt::has_come();
        if is_set { Err(Interrupted) } else { Ok(()) }
    }
}

/// Cancels however its scope is left, a panic included.
struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.series_is_over.store(true, Ordering::Relaxed);
    }
}

impl Series {
    /// The whole series, on every core.
    pub fn new(first_seed: u64, games: u32) -> Self {
        let threads = std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self { first_seed, games, shard: Shard::WHOLE, threads, sprt: None }
    }

    /// The games of this shard, in order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + use<> {
        let first_seed = self.first_seed;
        (self.shard.number..=self.games).step_by(self.shard.count as usize).map(move |number| {
            Fixture { number, seed: first_seed.wrapping_add(u64::from(number - 1)) }
        })
    }

    /// Plays the games that `ledger` lacks, and records each as it finishes.
    ///
    /// An error from `play` ends the series. `progress` sees the summary after each game.
    pub fn play(
        &self,
        ledger: Option<&Ledger>,
        play: impl Fn(Fixture, Option<&Staging>, &Cancel) -> anyhow::Result<Played> + Sync,
        mut progress: impl FnMut(&Summary),
    ) -> anyhow::Result<Summary> {
        let queue = Mutex::new(self.fixtures());
        let cancel = Cancel::default();
        let next_fixture = || {
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.next().filter(|_| !cancel.series_is_over.load(Ordering::Relaxed))
        };
        let settle = |fixture| {
            cancel.check()?;
            match ledger {
                Some(ledger) => ledger.settle(fixture, |files| play(fixture, Some(files), &cancel)),
                None => play(fixture, None, &cancel),
            }
        };
        let (next_fixture, settle, cancel) = (&next_fixture, &settle, &cancel);

        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(0);
            for _ in self.fixtures().take(self.threads.get()) {
                let sender = sender.clone();
                scope.spawn(move || {
                    let on_panic = CancelOnDrop(cancel);
                    while let Some(fixture) = next_fixture()
                        && sender.send((fixture.number, settle(fixture))).is_ok()
                    {
                    }
                    std::mem::forget(on_panic);
                });
            }
            drop(sender);
            let _at_the_end = CancelOnDrop(cancel);

            let (mut summary, mut early) = (Summary::new(self.sprt), BTreeMap::new());
            let mut order = self.fixtures().peekable();
            for (number, played) in finished {
                early.insert(number, played?);
                while let Some(played) = order.peek().and_then(|next| early.remove(&next.number)) {
                    order.next();
                    summary.add(played);
                    progress(&summary);
                    if summary.is_decided() || summary.failures_in_a_row() >= MAX_FAILURES_IN_A_ROW
                    {
                        return Ok(summary);
                    }
                }
            }
            Ok(summary)
        })
    }
}
