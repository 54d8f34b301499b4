//! `reasm edit`.

use std::path::{Path, PathBuf};

use super::browser::PageArgs;
use super::{Output, UsageError};
use crate::team::Kind;
use crate::viewer::Editor;

const DEFAULT_TEMPLATE: &str = "4-3-3";

/// Edit a formation in the browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  reasm edit mine/formations/4-3-3.toml
  reasm edit wide.toml --from 4-4-2")]
pub struct Args {
    /// The formation's file. One that does not exist is made at the first save
    file: PathBuf,
    /// What a new file starts from: a path or a shipped name [default: 4-3-3]
    #[arg(long, value_name = "FORMATION")]
    from: Option<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        if self.from.is_some() && self.file.exists() {
            let file = self.file.display();
            return Err(UsageError(format!("{file} exists, and --from is for a new file")).into());
        }
        let (template, _) =
            Kind::Formation.find(self.from.as_deref().unwrap_or(Path::new(DEFAULT_TEMPLATE)))?;
        let editor = Editor::open(self.file, template)?;
        self.page.listen(output)?.run(editor.routes())
    }
}
