//! `reasm view`, and the flags that it shares with `explain`.

use std::path::{Path, PathBuf};

use reasm_base::files::{FileError, has_extension};
use reasm_rules::protocol::Cycle;
use serde_json::json;

use super::browser::PageArgs;
use super::listing::some_files_in;
use super::{Force, Output};
use crate::team::Team;
use crate::viewer::{Request, Review, Shelf, Shirt, Sources, export};

/// Watch a match or a series in the browser, and see why each player acted as it did
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  reasm match --out results && reasm view results/game-0001.rcg
  reasm view results
  reasm view game.rcg --recordings recordings
  reasm view game.rcg --cycle 1234 --player l7 --export game.html")]
pub struct Args {
    #[command(flatten)]
    game: MatchArgs,
    /// Open on this cycle
    #[arg(long, value_name = "N")]
    cycle: Option<Cycle>,
    /// Write one HTML file that needs no server, and exit
    #[arg(long, value_name = "FILE.html", conflicts_with_all = ["host", "port"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    page: PageArgs,
}

#[derive(clap::Args)]
pub struct MatchArgs {
    /// A game log (.rcg), or a player's recording; for `view`, also a directory of game logs
    pub file: PathBuf,
    /// The player, by side and number, such as l7 or r11
    #[arg(long)]
    pub player: Option<Shirt>,
    /// A recording, or a directory of them, that does not lie beside the log; may be repeated
    #[arg(long, value_name = "PATH")]
    recordings: Vec<PathBuf>,
    /// Decide with this team on the left, instead of the one that played
    #[arg(long, visible_alias = "team", value_name = "TEAM")]
    left: Option<String>,
    /// The same on the right
    #[arg(long, visible_alias = "opponent", value_name = "TEAM")]
    right: Option<String>,
}

impl MatchArgs {
    pub fn sources(&self) -> Result<Sources, FileError> {
        self.sources_of(&self.file)
    }

    fn sources_of(&self, file: &Path) -> Result<Sources, FileError> {
        if has_extension(file, "toml") || file.is_dir() {
            let error = FileError::new(file.display(), "is not a game log or a recording");
            return Err(error.with_help("`reasm edit` opens a formation, `reasm graph` a network"));
        }
        let [left, right] = [&self.left, &self.right].map(|it| it.as_ref().map(Team::load));
        let teams = [left.transpose()?, right.transpose()?];
        let mut sources = Sources::find(&Request { file, recordings: &self.recordings, teams })?;
        sources.player = self.player.map(|shirt| shirt.0).or(sources.player);
        sources.notes.iter().for_each(|note| tracing::warn!("{note}"));
        Ok(sources)
    }
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let claim = self.force.claim("view");
        self.export.iter().try_for_each(|path| claim.check(path))?;
        let title = self.game.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if self.game.file.is_dir() && self.export.is_none() {
            let logs = some_files_in(&self.game.file, &["rcg"])?;
            let shelf = Shelf::open(title, logs, Box::new(move |log| self.game.sources_of(log)));
            return self.page.listen(output)?.run(shelf.routes());
        }
        let review = Review::open(title, self.game.sources()?, self.cycle)?;
        let Some(path) = self.export else {
            return self.page.listen(output)?.run(review.routes());
        };
        let (page, decisions) = export(&review)?;
        claim.write(&path, page.as_bytes())?;
        let (file, bytes) = (path.display().to_string(), page.len());
        output.report(&json!({ "file": file, "bytes": bytes, "decisions": decisions }), || {
            format!("{file}: {:.1} MB, with {decisions} decisions explained", bytes as f64 / 1e6)
        })
    }
}
