//! `reasm check`

use std::io::Write;
use std::path::{Path, PathBuf};

use reasm_arena::scenario::Scenario;
use reasm_base::files::FileError;
use serde::Serialize;

use super::{Output, UsageError};
use crate::team;
use crate::team::{Checked, Kind};

/// Check networks, evaluators, models, scripts, formations, teams and scenarios
///
/// A team is checked with the files that it names. Warnings, such as a goal that no module can
/// reach, leave the exit status at 0; an error makes it 2. A script's call that must fail, and a
/// `when` that can never hold, are errors.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm check teams/default.toml networks/*.toml")]
pub struct Args {
    /// Paths, or shipped names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Report {
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    path: String,
    kind: Option<&'static str>,
    ok: bool,
    errors: Vec<Remark>,
    warnings: Vec<Remark>,
    #[serde(flatten)]
    network: Option<Names>,
}

#[derive(Serialize)]
struct Remark {
    file: String,
    line: Option<usize>,
    message: String,
}

#[derive(Serialize)]
struct Names {
    goals: Vec<String>,
    modules: Vec<String>,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut report = Report { files: Vec::new() };
        for path in &self.files {
            let (kind, Checked { error, mistakes, warnings, network, .. }) = check(path);
            let errors = Vec::from_iter(error.into_iter().chain(mistakes));
            for text in warnings
                .iter()
                .map(FileError::report_as_warning)
                .chain(errors.iter().map(FileError::report))
            {
                writeln!(std::io::stderr(), "{text}\n")?;
            }
            let remark = |fault: &FileError| Remark {
                file: fault.file().into(),
                line: fault.line(),
                message: fault.message(),
            };
            report.files.push(FileReport {
                path: path.display().to_string(),
                kind,
                ok: errors.is_empty(),
                errors: errors.iter().map(remark).collect(),
                warnings: warnings.iter().map(remark).collect(),
                network: network.map(|network| Names {
                    goals: network.goals.into_iter().map(|goal| goal.name).collect(),
                    modules: network.modules.into_iter().map(|module| module.name).collect(),
                }),
            });
        }
        output
            .report(&report, || report.files.iter().map(FileReport::summary).collect::<String>())?;
        match report.files.iter().filter(|file| !file.ok).count() {
            0 => Ok(()),
            failed => {
                Err(UsageError(format!("{} failed the check", counted(failed, "file"))).into())
            }
        }
    }
}

/// Checks a file, and names its kind.
fn check(path: &Path) -> (Option<&'static str>, Checked) {
    if let Some(source) = crate::team::scenarios::find(path).ok().filter(Scenario::resembles) {
        return (
            Some("scenario"),
            Checked { error: Scenario::parse(&source).err(), ..Checked::default() },
        );
    }
    let checked = team::check(path);
    (checked.kind.map(Kind::name), checked)
}

impl FileReport {
    fn summary(&self) -> String {
        let mut facts: Vec<_> = self.kind.iter().map(|kind| kind.to_string()).collect();
        if let Some(Names { goals, modules }) = &self.network {
            facts.extend([counted(goals.len(), "goal"), counted(modules.len(), "module")]);
        }
        if !self.warnings.is_empty() {
            facts.push(counted(self.warnings.len(), "warning"));
        }
        if self.ok {
            format!("{}: ok ({})\n", self.path, facts.join(", "))
        } else {
            format!("{}: failed\n", self.path)
        }
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
