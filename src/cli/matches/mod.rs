//! `reasm match`

mod args;
mod inside;
mod outside;
mod text;

use std::num::NonZero;

use anyhow::Context;
use signal_hook::consts::TERM_SIGNALS;

pub use args::Args;

use super::Output;
use crate::lab::series::{
    Cancel, Fixture, Interrupted, Ledger, LogFiles, Played, Provenance, Series, Settings, Shard,
    Summary, fingerprint,
};
use crate::sim::Rules;
use crate::team::Team;
use args::Logs;
use text::{Progress, summary_text};

/// The most games that a sequential test plays unless told otherwise.
const SPRT_GAMES: u32 = 10_000;

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let summary = match &args.server {
        _ if !args.merge.is_empty() => Ledger::merge(&args.merge, args.sprt())?,
        Some(server) => outside::play(&args, server)?,
        None => inside::play(&args)?,
    };
    output.report(&summary, || summary_text(&summary))?;
    let failed = summary.failures.len();
    anyhow::ensure!(
        failed == 0,
        "{failed} of {} games had no result",
        failed + summary.games.len()
    );
    Ok(())
}

impl Args {
    fn series(&self, cores_per_game: usize) -> Series {
        let sprt = self.sprt();
        let games = self.games.map_or(if sprt.is_some() { SPRT_GAMES } else { 1 }, NonZero::get);
        let whole = Series::new(self.seed, games);
        let fitting =
            NonZero::new(whole.threads.get() / cores_per_game).unwrap_or(NonZero::<usize>::MIN);
        Series {
            sprt,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            threads: self.jobs.unwrap_or(fitting),
            ..whole
        }
    }

    fn log_files(&self) -> Option<LogFiles> {
        let directory = self.out.clone().filter(|_| self.logs != Logs::None)?;
        Some(LogFiles { directory, gzip: self.logs == Logs::Gzip })
    }

    /// Plays a series with a progress bar, and keeps its results if `--out` is given.
    fn play(
        &self,
        series: &Series,
        rules: &Rules,
        mut settings: Settings,
        simulated: Option<[&Team; 2]>,
        play: impl Fn(Fixture, &Cancel) -> anyhow::Result<Played> + Sync,
    ) -> anyhow::Result<Summary> {
        let mut ledger = None;
        if let Some(out) = &self.out {
            settings.extend(rules.changes().map(|(name, value)| (name, value.to_string())));
            // The teams' skills are compiled in, so another build plays other games.
            let program = std::env::current_exe()
                .and_then(std::fs::read)
                .context("cannot read this program's file")?;
            settings.insert(
                "reasm".into(),
                format!("{} build {}", env!("CARGO_PKG_VERSION"), fingerprint([program])),
            );
            let opened = ledger.insert(Ledger::open(out, series, settings)?);
            if let Some(teams) = simulated.filter(|_| self.logs != Logs::None) {
                Provenance::keep(out, teams)?;
            }
            let finished = series.fixtures().filter(|&fixture| opened.has(fixture)).count();
            if finished > 0 {
                tracing::info!("{} has {finished} of these games already", out.display());
            }
        }
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, series.interrupted.clone())?;
        }
        let mut progress = Progress::new(series.fixtures().count() as u64);
        match series.play(ledger.as_ref(), play, |summary| progress.show(summary)) {
            Err(error) if error.is::<Interrupted>() && ledger.is_some() => {
                anyhow::bail!("interrupted; the same command plays the games that are left")
            }
            played => played,
        }
    }
}

/// A team as a setting of a series: it changes with any of its files, and not with their place.
fn team_mark(team: &Team) -> String {
    format!("{} (files {})", team.name, fingerprint(team.files.values()))
}

/// The rules that the user's changes start from: a game ends after normal time, as in a league.
pub fn league_rules() -> Rules {
    let mut rules = Rules::default();
    (rules.server.nr_extra_halfs, rules.server.penalty_shoot_outs) = (0, false);
    rules
}
