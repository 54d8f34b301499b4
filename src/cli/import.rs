//! `reasm import`

use std::path::{Path, PathBuf};

use super::listing::files_in;
use super::overwrite::check_output;
use super::{Output, UsageError};
use crate::files::{FileError, Source, suggestion, write_atomic};
use crate::soccer::formation::import::{Imported, Purpose, import};

/// Convert the formation files of helios-base and fedit2 to a formation of ours
///
/// Their text, CSV and JSON layouts are read. A file's name, such as offense-formation.conf, says
/// which phase it gives; PHASE=FILE, such as attack=mine.conf, says so for any name. A file on its
/// own serves for open play.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm import helios-base/src/formations-dt --out helios.toml")]
pub struct Args {
    /// Files, or a directory of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the formation to this new file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        check_output(self.out.as_deref(), &[])?;
        let mut paths = Vec::new();
        for argument in &self.files {
            paths.extend(meant_by(argument)?);
        }
        if let [(purpose @ None, _)] = &mut paths[..] {
            *purpose = Some(Purpose::Normal);
        }
        let (mut files, mut notes) = (Vec::new(), Vec::new());
        for (purpose, path) in paths {
            let source = Source::read(&path)?;
            match purpose {
                Some(purpose) => files.push((purpose, source)),
                None => notes.push(format!("{} is left out: its name tells no phase", source.name)),
            }
        }
        if files.is_empty() {
            let cause = "no file's name says which phase it gives; name one as attack=FILE";
            return Err(UsageError(cause.into()).into());
        }
        let mut imported = import(&files)?;
        imported.notes.append(&mut notes);
        imported.notes.iter().for_each(|note| tracing::warn!("{note}"));
        let Some(path) = &self.out else { return output.report(&imported, || &imported.formation) };
        write_atomic(path, imported.formation.as_bytes())?;
        output.report(&imported, || describe(&imported))
    }
}

/// The files of an argument, each with what it is for if that is known.
fn meant_by(argument: &Path) -> Result<Vec<(Option<Purpose>, PathBuf)>, FileError> {
    let by_name = |path: PathBuf| {
        (Purpose::of_file(&path.file_name().unwrap_or_default().to_string_lossy()), path)
    };
    if argument.is_dir() {
        return Ok(files_in(argument, &["conf", "json", "csv"])?
            .into_iter()
            .map(by_name)
            .collect());
    }
    let named = argument.to_str().and_then(|text| text.split_once('='));
    let Some((phase, path)) = named.filter(|_| !argument.exists()) else {
        return Ok(vec![by_name(argument.to_owned())]);
    };
    let phases = Purpose::phases();
    match phases.iter().find(|(key, _)| key.eq_ignore_ascii_case(phase)) {
        Some((_, purpose)) => Ok(vec![(Some(*purpose), path.into())]),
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
