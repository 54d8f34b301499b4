//! `reasm init`

use std::path::PathBuf;

use reasm_base::files::Source;
use serde_json::json;

use super::{Force, Output};
use crate::team::shipped::DEFAULT;
use crate::team::{Kind, among_copies};

/// Write the shipped teams, networks, evaluators, models, scripts, formations and scenarios out for editing
///
/// The team files name the other files by their paths, and extend teams/default.toml, so an edit
/// takes effect at the next run.
/// If any file is there already with other contents, nothing is written.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm init mine\n  reasm match --left mine/teams/default.toml")]
pub struct Args {
    /// The directory to fill; it is made if it is missing
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut files = Vec::new();
        for kind in Kind::SHIPPED {
            for (name, text) in kind.shipped() {
                let source = match kind {
                    Kind::Team => among_copies(name, text)?,
                    _ => Source::new(*name, text),
                };
                files.push((self.directory.join(kind.path_of(name)), source.text));
            }
        }
        let is_there = |(path, text): &&(PathBuf, String)| {
            Source::read(path).is_ok_and(|present| present.text == *text)
        };
        let (claim, wanted) =
            (self.force.once(), Vec::from_iter(files.iter().filter(|it| !is_there(it))));
        wanted.iter().try_for_each(|(path, _)| claim.check(path))?;
        wanted.iter().try_for_each(|(path, text)| claim.write(path, text.as_bytes()))?;
        let paths: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
        let team = self.directory.join(Kind::Team.path_of(DEFAULT));
        output.report(&json!({ "files": paths }), || {
            format!(
                "{}\n\nPlay your copy against the original:\n  reasm match --left {}",
                paths.join("\n"),
                team.display()
            )
        })
    }
}
