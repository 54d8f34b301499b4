//! A series of games: seeded, in parallel, resumable and divisible among machines.

mod embedded;
mod game;
mod game_files;
mod ledger;
mod provenance;
mod runner;
mod schedule;
mod sprt;
mod stored;
mod summary;
#[cfg(test)]
mod tests;

pub use embedded::play_simulated;
pub use game::{Cause, Failure, Finished, Fixture, Played};
pub use game_files::{FAILED, Logs, Staging, Wanted};
pub use ledger::{Ledger, Request, Settings};
pub use provenance::Provenance;
pub use runner::{Cancel, Interrupted, Runner};
pub use schedule::{Series, Shard};
pub use sprt::{Measure, Sprt, SprtState, Verdict};
pub use summary::Summary;

/// So many failures in a row show a fault that the other games would meet too.
const MAX_FAILURES_IN_A_ROW: usize = 3;

impl Series {
    /// Plays the games that `ledger` lacks, and records each as it finishes.
    ///
    /// An error from `play` ends the series. `progress` sees the summary after each game.
    pub fn play(
        &self,
        ledger: Option<&Ledger>,
        play: impl Fn(Fixture, Option<&Staging>, &Cancel) -> anyhow::Result<Played> + Sync,
        mut progress: impl FnMut(&Summary) + Send,
    ) -> anyhow::Result<Summary> {
        let settle = |fixture, cancel: &Cancel| match ledger {
            Some(ledger) => ledger.settle(fixture, |files| play(fixture, Some(files), cancel)),
            None => play(fixture, None, cancel),
        };
        let mut summary = Summary::new(self.sprt);
        Runner::new(Some(self.threads))?.run(self.fixtures(), settle, |played| {
            summary.add(played);
            progress(&summary);
            !summary.is_decided() && summary.failures_in_a_row() < MAX_FAILURES_IN_A_ROW
        })?;
        Ok(summary)
    }
}
