//! `reasm init`

use std::path::PathBuf;

use reasm_base::files::{Document, FileError, Source, set_value};
use serde_json::json;

use super::{Force, Output};
use crate::team::shipped::DEFAULT;
use crate::team::{Kind, among_copies, schema};

/// Write the shipped files out for editing, with the schemas that let an editor check them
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
                    Kind::Script => Source::new(*name, text),
                    _ => extending_copy(Source::new(*name, text))?,
                };
                let schema =
                    schema::of(kind).map(|_| format!("#:schema ../{}\n", schema::path_of(kind)));
                files.push((
                    self.directory.join(kind.path_of(name)),
                    schema.unwrap_or_default() + &source.text,
                ));
            }
            let schema = schema::of(kind).map(|schema| format!("{schema:#}\n"));
            files.extend(schema.map(|text| (self.directory.join(schema::path_of(kind)), text)));
        }
        let is_there = |(path, text): &&(PathBuf, String)| {
            Source::read(path).is_ok_and(|present| present.text == *text)
        };
        let (claim, wanted) =
            (self.force.once(), Vec::from_iter(files.iter().filter(|it| !is_there(it))));
        wanted.iter().try_for_each(|(path, _)| claim.check(path))?;
        wanted.iter().try_for_each(|(path, text)| claim.write(path, text.as_bytes()))?;
        let paths: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
        let (schemas, paths): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|it| it.ends_with(".json"));
        let team = self.directory.join(Kind::Team.path_of(DEFAULT));
        output.report(&json!({ "files": paths, "schemas": schemas }), || {
            format!(
                "{}\n\nPlay your copy against the original:\n  reasm match --left {}",
                paths.join("\n"),
                team.display()
            )
        })
    }
}

/// A file that extends a shipped one extends its copy in the same directory.
fn extending_copy(mut source: Source) -> Result<Source, FileError> {
    let document = Document::parse(&source)?;
    let base =
        document.top().child("extends").map(|it| it.text().map(|name| format!("{name}.toml")));
    if let Some(base) = base.transpose()? {
        drop(document);
        set_value(&mut source, &["extends"], base)?;
    }
    Ok(source)
}
