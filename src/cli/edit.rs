//! `reasm edit`.

use std::path::{Path, PathBuf};

use reasm_base::files::Document;

use super::browser::PageArgs;
use super::{Output, UsageError};
use crate::team::{Kind, Team};
use crate::viewer::{Drawn, Editor};

const DEFAULT_TEMPLATE: &str = "4-3-3";

/// Draw a formation or a set play in the browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  reasm edit mine/formations/4-3-3.toml
  reasm edit wide.toml --from 4-4-2
  reasm edit my_corner.toml --from cut_back")]
pub struct Args {
    /// The file. One that does not exist is made at the first save
    file: PathBuf,
    /// What a new file starts from: a path or a shipped name [default: 4-3-3]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The team whose propositions and behaviors a set play may name
    #[arg(long, value_name = "TEAM", default_value = "default")]
    team: PathBuf,
    #[command(flatten)]
    page: PageArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        if self.from.is_some() && self.file.exists() {
            let file = self.file.display();
            return Err(UsageError(format!("{file} exists, and --from is for a new file")).into());
        }
        let start = self.from.as_deref().or(self.file.exists().then_some(&*self.file));
        let start = start.unwrap_or(Path::new(DEFAULT_TEMPLATE));
        let (template, _) =
            Kind::Formation.find(start).or_else(|error| Kind::Play.find(start).or(Err(error)))?;
        let drawn = match Kind::of(&Document::parse(&template)?) {
            Some(Kind::Play) => Drawn::SetPlay(Team::load(&self.team)?),
            _ => Drawn::Formation,
        };
        let editor = Editor::open(self.file, drawn, template)?;
        self.page.listen(output)?.run(editor.routes())
    }
}
