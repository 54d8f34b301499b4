//! `reasm replay`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use reasm_base::files::{Claim, FileError, contents_of};

use super::{Force, Output};
use crate::analysis::replay::{ErrorSize, Replay, ReplayOptions, check_pairs, replay};
use crate::team::Team;

/// Run a player's recording through the agent again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm replay recordings/Reds-9.rec.gz --truth game.rcg")]
pub struct Args {
    /// A recording made with --record, or a librcsc team's .ocl log
    file: PathBuf,
    /// Decide with this team instead of the recorded one
    #[arg(long)]
    team: Option<String>,
    /// Measure the player's belief against the match's game log
    #[arg(long, value_name = "GAME.rcg")]
    truth: Option<PathBuf>,
    /// Write a copy that expects this replay's decisions; it may replace the recording itself
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let claim = self.save.as_ref().map(|save| self.claim(save)).transpose()?.flatten();
        if let Some(log) = &self.truth {
            check_pairs(log, std::slice::from_ref(&self.file))?.remove(0)?;
        }
        let team = self.team.as_deref().map(Team::load).transpose()?;
        let options = ReplayOptions {
            team: team.as_ref(),
            truth: self.truth.as_deref(),
            save: self.save.as_deref(),
        };
        let result = replay(&self.file, options)?;
        claim.iter().try_for_each(|(claim, save)| claim.sign(save))?;
        output.report(&result, || describe(&result))
    }

    /// The claim to a copy. The recording itself needs none, since it keeps all that it held.
    fn claim<'a>(&self, save: &'a Path) -> Result<Option<(Claim, &'a Path)>, FileError> {
        let is_input =
            save.canonicalize().is_ok_and(|it| self.file.canonicalize().ok() == Some(it));
        if is_input && save.metadata().is_ok_and(|file| !file.permissions().readonly()) {
            return Ok(None);
        }
        let recording =
            contents_of(&self.file).map_err(|cause| FileError::unreadable(&self.file, cause))?;
        let claim = self.force.claim(format!("replay {recording}"));
        claim.check(save).map(|()| Some((claim, save)))
    }
}

fn describe(replay: &Replay) -> String {
    let Replay { messages, unparsed, cycles, diverged, .. } = replay;
    let mut text = format!("{cycles} cycles, {messages} messages, {unparsed} unparsed\n");
    _ = match &replay.first_divergence {
        Some(first) => writeln!(
            text,
            "{diverged} decisions differ, the first in cycle {}:\n  recorded  {}\n  replayed  {}",
            first.cycle,
            first.recorded.replace(char::is_control, " "),
            first.replayed
        ),
        None if replay.compared => writeln!(text, "every decision is as recorded"),
        None => writeln!(text, "an .ocl log holds no commands to compare"),
    };
    if let Some(errors) = &replay.error_m {
        text.push_str("\nerror in m    mean     p95  samples\n");
        for (name, &ErrorSize { mean, p95, samples }) in
            [("self", &errors.own), ("ball", &errors.ball), ("players", &errors.players)]
        {
            let [mean, p95] =
                [mean, p95].map(|size| size.map_or("-".into(), |m| format!("{m:.3}")));
            _ = writeln!(text, "{name:<10} {mean:>7} {p95:>7} {samples:>8}");
        }
    }
    text
}
