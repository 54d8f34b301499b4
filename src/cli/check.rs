//! `reasm check`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use reasm_base::files::FileError;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Output, UsageError};
use crate::team;
use crate::team::{Checked, Kind};

/// Check networks, evaluators, models, scripts, formations, set plays, teams and scenarios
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
    /// The team whose scripts, messages and set plays a file on its own may name [default: the team
    /// of the same name in ../teams, or else `default`]
    #[arg(long, value_name = "TEAM")]
    team: Option<PathBuf>,
    /// Print each file merged with those that it extends; for a team, its network
    #[arg(long)]
    merged: bool,
}

#[derive(Serialize)]
struct FileReport {
    path: String,
    kind: Option<&'static str>,
    ok: bool,
    errors: Vec<Value>,
    warnings: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    merged: Option<String>,
    #[serde(flatten)]
    network: Option<Names>,
}

#[derive(Serialize)]
struct Names {
    goals: Vec<String>,
    modules: Vec<String>,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut files = Vec::new();
        for path in &self.files {
            let Checked { kind, error, mistakes, warnings, network, merged, .. } =
                team::check(path, self.team.as_deref());
            let errors = Vec::from_iter(error.into_iter().chain(mistakes));
            let warned = warnings.iter().map(FileError::report_as_warning);
            for text in warned.chain(errors.iter().map(FileError::report)) {
                writeln!(std::io::stderr(), "{text}\n")?;
            }
            let remark = |it: &FileError| json!({ "file": it.file(), "line": it.line(), "message": it.message() });
            files.push(FileReport {
                path: path.display().to_string(),
                kind: kind.map(Kind::name),
                ok: errors.is_empty(),
                errors: errors.iter().map(remark).collect(),
                warnings: warnings.iter().map(remark).collect(),
                merged: merged.filter(|_| self.merged),
                network: network.map(|network| Names {
                    goals: network.goals.into_iter().map(|goal| goal.name).collect(),
                    modules: network.modules.into_iter().map(|module| module.name).collect(),
                }),
            });
        }
        let summaries = || String::from_iter(files.iter().map(FileReport::summary));
        output.report(&BTreeMap::from([("files", &files)]), summaries)?;
        let failed = files.iter().filter(|file| !file.ok).count();
        anyhow::ensure!(
            failed == 0,
            UsageError(format!("{} failed the check", counted(failed, "file")))
        );
        Ok(())
    }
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
        if let Some(merged) = &self.merged {
            merged.clone()
        } else if self.ok {
            format!("{}: ok ({})\n", self.path, facts.join(", "))
        } else {
            format!("{}: failed\n", self.path)
        }
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
