//! `reasm import`

use std::path::{Path, PathBuf};

use reasm_base::files::{FileError, Source, suggestion};
use reasm_player::formation::import::{Imported, Purpose, import, pick_files};

use super::listing::some_files_in;
use super::{Force, Output, UsageError};

/// Convert the formation files of helios-base and fedit2 to a formation of ours
///
/// Their text, CSV and JSON layouts are read. A file's name, such as offense-formation.conf, says
/// which phase it gives; PHASE=FILE, such as attack=mine.conf, says so for any name. A file on its
/// own serves for open play. Spare files, such as offense-formation_old.conf, are left out.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm import helios-base/src/formations-dt --out helios.toml")]
pub struct Args {
    /// Files, or a directory of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The system of play to take, if the files hold several: F433 for F433_offense-formation.conf
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// Write the formation to this new file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let claim = self.force.once();
        self.out.iter().try_for_each(|path| claim.check(path))?;
        let mut notes = Vec::new();
        let mut files = Vec::new();
        for (purpose, path) in self.files_to_read(&mut notes)? {
            files.push((purpose, Source::read(&path)?));
        }
        if files.is_empty() {
            let cause = "no file's name says which phase it gives; name one as attack=FILE";
            return Err(UsageError(cause.into()).into());
        }
        let mut imported = import(&files)?;
        imported.notes.append(&mut notes);
        imported.notes.iter().for_each(|note| tracing::warn!("{note}"));
        let Some(path) = &self.out else { return output.report(&imported, || &imported.formation) };
        claim.write(path, imported.formation.as_bytes())?;
        output.report(&imported, || describe(&imported))
    }

    /// Each with what it is for.
    fn files_to_read(&self, notes: &mut Vec<String>) -> anyhow::Result<Vec<(Purpose, PathBuf)>> {
        let (mut by_name, mut by_phase) = (Vec::new(), Vec::new());
        for argument in &self.files {
            match argument.to_str().and_then(|text| text.split_once('=')) {
                _ if argument.is_dir() => {
                    by_name.extend(some_files_in(argument, &["conf", "json", "csv"])?);
                }
                _ if argument.exists() => by_name.push(argument.clone()),
                Some((phase, path)) => by_phase.push((phase_named(phase, argument)?, path.into())),
                // Its name might have it left out, and the slip would then go unnoticed.
                None => drop(Source::read(argument)?),
            }
        }
        let mut files = pick_files(&by_name, self.system.as_deref(), notes)
            .map_err(|error| UsageError(error.to_string()))?;
        if let ([only], [], []) = (&by_name[..], &files[..], &by_phase[..]) {
            notes.clear();
            files.push((Purpose::Normal, only.clone()));
        }
        files.append(&mut by_phase);
        Ok(files)
    }
}

/// The phase of an argument `PHASE=FILE`.
fn phase_named(phase: &str, argument: &Path) -> Result<Purpose, FileError> {
    let phases = Purpose::phases();
    match phases.iter().find(|(key, _)| key.eq_ignore_ascii_case(phase)) {
        Some((_, purpose)) => Ok(*purpose),
        None => Err(FileError::new(argument.display(), format!("unknown phase `{phase}`"))
            .with_help(suggestion(phase, phases.map(|(key, _)| key)))),
    }
}

fn describe(imported: &Imported) -> String {
    let mut text = format!("{:<16} samples  from\n", "phase");
    for phase in &imported.phases {
        text += &format!("{:<16} {:>7}  {}\n", phase.phase, phase.samples, phase.files.join(", "));
    }
    text
}
