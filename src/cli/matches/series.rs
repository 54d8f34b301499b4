//! Playing the series that the flags of `reasm match` ask for.

use std::num::NonZero;
use std::path::Path;

use anyhow::Context;
use reasm_base::files::{Claim, fingerprint, program_fingerprint};

use super::Args;
use super::text::show;
use crate::interrupt;
use crate::progress::Progress;
use crate::series::{
    Cancel, Fixture, Interrupted, Ledger, Played, Request, Runner, Series, Shard, Staging, Summary,
    Wanted,
};
use crate::studies::plot;
use crate::team::Team;

const PLOT: &str = "series.svg";
/// The most games that a sequential test plays unless told otherwise.
const SPRT_GAMES: u32 = 10_000;

impl Args {
    pub(super) fn series(&self, cores_per_game: usize) -> Series {
        let sprt = self.sprt();
        let games = self.games.map_or(if sprt.is_some() { SPRT_GAMES } else { 1 }, NonZero::get);
        let whole = Series::new(self.seed, games);
        Series {
            sprt,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            threads: self.jobs.unwrap_or(Runner::games_at_a_time(cores_per_game)),
            ..whole
        }
    }

    pub(super) fn wanted(&self) -> Wanted {
        Wanted { logs: self.logs, recordings: self.record, games_repeat: false }
    }

    /// Plays a series with a progress bar, and keeps its results if `--out` is given.
    pub(super) fn play(
        &self,
        series: &Series,
        mut request: Request,
        play: impl Fn(Fixture, Option<&Staging>, &Cancel) -> anyhow::Result<Played> + Sync,
    ) -> anyhow::Result<Summary> {
        let mut ledger = None;
        if let Some(out) = &self.out {
            let build = program_fingerprint().context("cannot read this program's file")?;
            let program = format!("{} build {build}", env!("CARGO_PKG_VERSION"));
            request.settings.insert("reasm".into(), program);
            let games_repeat = request.wanted.games_repeat;
            let opened = ledger.insert(Ledger::open(out, series, request)?);
            tell_what_is_there(out, series, opened, games_repeat);
        }
        // A shard has only some of the games.
        let picture = self.out.as_ref().filter(|_| self.shard.is_none()).map(|out| out.join(PLOT));
        let claim = Claim::new("match", self.force);
        picture.iter().try_for_each(|path| claim.check(path))?;
        interrupt::defer();
        let (progress, mut told) = (Progress::new(series.fixtures().count() as u64), 0);
        let summary = match series.play(ledger.as_ref(), play, |it| show(&progress, it, &mut told))
        {
            Err(error) if error.is::<Interrupted>() && ledger.is_some() => {
                anyhow::bail!("interrupted; the same command plays the games that are left")
            }
            played => played?,
        };
        if let Some(path) = picture.filter(|_| summary.games.len() > 1) {
            claim.write(&path, plot::series(&summary.games)?.as_bytes())?;
        }
        Ok(summary)
    }
}

fn tell_what_is_there(out: &Path, series: &Series, ledger: &Ledger, games_repeat: bool) {
    let finished: Vec<_> = series.fixtures().filter(|&fixture| ledger.has(fixture)).collect();
    if !finished.is_empty() {
        tracing::info!("{} has {} of these games already", out.display(), finished.len());
    }
    let lacking = finished.iter().flat_map(|&fixture| {
        ledger.lacking(fixture).into_iter().map(move |end| format!("{}.{end}", fixture.stem()))
    });
    match Vec::from_iter(lacking) {
        files if files.is_empty() => {}
        files if games_repeat => {
            tracing::info!("{} of their files are missing, and are made now", files.len());
        }
        files => tracing::warn!(
            "games on an outside server do not repeat, so these stay missing: {}; delete a game's \
             .json to have it played anew",
            files.join(", ")
        ),
    }
}

/// A team as a setting of a series: it changes with any of its files, and not with their place.
pub fn team_mark(team: &Team) -> String {
    format!("{} (files {})", team.name, fingerprint(team.files.values()))
}
