//! Holds the simulator to a server's logs.
//!
//! Each logged state is put into the simulator with that cycle's logged commands. Where the
//! simulator would draw noise, it takes what the next frame shows, cut to the noise's bound. The
//! result must then be that frame, and the referee must have made the logged calls.

mod commands;
mod compare;
mod hindsight;
mod leeway;
mod pile_up;
mod report;
mod retrace;
mod sight;
mod spread;

use std::path::{Path, PathBuf};

use commands::CommandLog;
use reasm_base::files::FileError;
use reasm_rules::logs::{LoggedParams, RcgReader};
use reasm_sim::Rules;
pub use report::Conformance;
use retrace::Retracer;
use sight::SightCheck;

impl Conformance {
    /// Adds a match. `recordings` are what some of its players received, ours or `.ocl` logs.
    pub fn add_match(
        &mut self,
        rcg: &Path,
        rcl: &Path,
        recordings: &[PathBuf],
    ) -> Result<(), FileError> {
        let mut frames = RcgReader::open(rcg)?;
        let params = frames.params().clone();
        check(&params).map_err(|cause| FileError::new(rcg.display(), cause))?;
        let mut commands = CommandLog::open(rcl)?;
        let mut sights = Vec::new();
        for path in recordings {
            sights.push(SightCheck::open(path, &params.server)?);
        }
        let mut retracer = Retracer::new(&params, rcg);
        let checked_before = self.checked;
        let mut after = frames.next_frame()?.cloned();
        while let Some(frame) = &after.take() {
            after = frames.next_frame()?.cloned();
            let is_referees_drop = || retracer.is_referees_drop(frame, after.as_ref());
            let Some(cycle) = commands.up_to(frame, is_referees_drop)? else {
                tracing::warn!(
                    "{} ends before cycle {}; the rest is not checked",
                    rcl.display(),
                    frame.time
                );
                break;
            };
            retracer
                .advance(frame, &cycle, self)
                .map_err(|cause| FileError::new(rcg.display(), cause))?;
            for sight in &mut sights {
                sight.compare(&mut retracer.play.field, self.sight.get_or_insert_default())?;
            }
        }
        if self.checked == checked_before {
            return Err(FileError::new(rcg.display(), "holds no two frames in a row to check"));
        }
        sights.iter().try_for_each(SightCheck::finish)?;
        self.matches += 1;
        Ok(())
    }
}

fn check(params: &LoggedParams) -> Result<(), String> {
    let rules = Rules { server: params.server.clone(), player: params.player.clone() };
    rules.check().map_err(|error| format!("cannot be checked: {error}"))?;
    let server = &params.server;
    if !server.wind_none && (server.wind_random || server.wind_rand > 0.0) {
        return Err("cannot be checked: it was played in wind, whose gusts no log shows".into());
    }
    Ok(())
}
