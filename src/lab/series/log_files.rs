//! Where a series keeps the logs of its games.

use std::path::PathBuf;

use super::Fixture;

#[derive(Clone, Debug)]
pub struct LogFiles {
    pub directory: PathBuf,
    pub gzip: bool,
}

impl LogFiles {
    /// The path of a game's `rcg` or `rcl`.
    pub fn path(&self, fixture: Fixture, extension: &str) -> PathBuf {
        let packed = if self.gzip { ".gz" } else { "" };
        self.directory.join(format!("{}.{extension}{packed}", fixture.stem()))
    }
}
