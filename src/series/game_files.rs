//! The files of a series' games: which are wanted, what they are called, and where they are made.

use std::path::{Path, PathBuf};

use reasm_base::files::{WriteError, existing};
use tempfile::TempDir;

use super::Fixture;

pub const RESULT: &str = "json";
pub const RECORDINGS: &str = "record";
/// The remains of a game without a result.
pub const FAILED: &str = "failed";
/// The ends of the names of all that a game can leave.
pub const EXTENSIONS: [&str; 7] = ["rcg", "rcl", "rcg.gz", "rcl.gz", RECORDINGS, FAILED, RESULT];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Logs {
    Plain,
    Gzip,
    #[default]
    None,
}

/// What is kept of each game besides its result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub logs: Logs,
    pub recordings: bool,
    /// Whether a game can be played again, so as to make files that were not wanted at first.
    pub games_repeat: bool,
}

impl Wanted {
    fn log_extensions(self) -> Option<[&'static str; 2]> {
        match self.logs {
            Logs::Plain => Some(["rcg", "rcl"]),
            Logs::Gzip => Some(["rcg.gz", "rcl.gz"]),
            Logs::None => None,
        }
    }

    /// The extensions of the wanted files that a game lacks. A log counts whether gzipped or not.
    pub fn lacking(self, directory: &Path, fixture: Fixture) -> Vec<&'static str> {
        let logs = self.log_extensions().into_iter().flatten();
        let is_there =
            |end: &str| existing(fixture.path(directory, end.trim_end_matches(".gz"))).is_some();
        logs.chain(self.recordings.then_some(RECORDINGS)).filter(|it| !is_there(it)).collect()
    }
}

/// The number of the game that a file's name belongs to, and the name's end.
pub fn parse_name(name: &str) -> Option<(u32, &str)> {
    let (stem, extension) = name.split_once('.').filter(|(_, end)| EXTENSIONS.contains(end))?;
    let number = stem.strip_prefix("game-")?.parse().ok()?;
    (Fixture { number, seed: 0 }.stem() == stem).then_some((number, extension))
}

/// A hidden directory in which one game's files are made, so that a game that is broken off leaves none.
pub struct Staging {
    directory: TempDir,
    fixture: Fixture,
    wanted: Wanted,
}

impl Staging {
    pub fn new(parent: &Path, fixture: Fixture, wanted: Wanted) -> Result<Self, WriteError> {
        let mut builder = tempfile::Builder::new();
        let prefix = format!(".{}-", fixture.stem());
        let directory = builder.prefix(&prefix).tempdir_in(parent);
        let directory = directory.map_err(|cause| WriteError::new(parent, cause))?;
        Ok(Self { directory, fixture, wanted })
    }

    pub fn directory(&self) -> &Path {
        self.directory.path()
    }

    pub fn path(&self, extension: &str) -> PathBuf {
        self.fixture.path(self.directory(), extension)
    }

    /// Where the `.rcg` and the `.rcl` go, if they are wanted.
    pub fn logs(&self) -> Option<[PathBuf; 2]> {
        Some(self.wanted.log_extensions()?.map(|extension| self.path(extension)))
    }

    /// The directory to make for recordings, if they are wanted.
    pub fn recordings(&self) -> Option<PathBuf> {
        self.wanted.recordings.then(|| self.path(RECORDINGS))
    }
}
