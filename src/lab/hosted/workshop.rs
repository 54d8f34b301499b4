//! The scratch directory of one game, in which the server runs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempDir;

use crate::files::{AtomicFile, WriteError, create_directory};
use crate::lab::series::{Fixture, LogFiles};
use crate::protocol::Side;

/// How much of a program's output a failure's message quotes.
const LAST_LINES: usize = 4;
const LAST_BYTES: u64 = 1000;
const RECORDINGS: &str = "record";
const OUTPUTS: &str = "output";

pub struct Workshop {
    directory: TempDir,
    out: Option<PathBuf>,
    fixture: Fixture,
}

impl Workshop {
    /// Makes the directory inside `out`, so that its files can be moved there, or else among the
    /// system's temporary files.
    pub fn new(out: Option<&Path>, fixture: Fixture) -> anyhow::Result<Self> {
        let parent = std::path::absolute(out.map_or_else(std::env::temp_dir, Path::to_owned))?;
        let directory = tempfile::Builder::new()
            .prefix(&format!(".{}-", fixture.stem()))
            .tempdir_in(&parent)
            .map_err(|cause| WriteError::new(&parent, cause))?;
        create_directory(&directory.path().join(OUTPUTS))?;
        Ok(Self { directory, out: out.map(Path::to_owned), fixture })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// The file of what a team prints, or with no side the server.
    pub fn output(&self, side: Option<Side>) -> PathBuf {
        let name = side.map_or("server", |side| ["left", "right"][side.index()]);
        self.path().join(OUTPUTS).join(name).with_extension("txt")
    }

    pub fn recordings(&self) -> PathBuf {
        self.path().join(RECORDINGS)
    }

    /// The log with this extension, whatever the server has named it.
    pub fn log(&self, extension: &str) -> Option<PathBuf> {
        self.files()
            .map(|file| file.path())
            .find(|path| path.extension() == Some(extension.as_ref()))
    }

    /// The size of the logs so far, which grows for as long as the server works.
    pub fn logged_bytes(&self) -> u64 {
        self.files().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
    }

    /// The end of [`Workshop::output`].
    pub fn last_words(&self, side: Option<Side>) -> Vec<String> {
        let tail = |mut file: File| -> io::Result<Vec<u8>> {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LAST_BYTES)))?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = File::open(self.output(side)).and_then(tail).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let printable = |line: &&str| line.replace(char::is_control, " ");
        lines[lines.len().saturating_sub(LAST_LINES)..].iter().map(printable).collect()
    }

    /// Gives a finished game's logs and recordings their final names, and removes the rest.
    pub fn deliver(self, logs: Option<&LogFiles>) -> anyhow::Result<()> {
        for extension in ["rcg", "rcl"] {
            if let (Some(logs), Some(log)) = (logs, self.log(extension)) {
                let path = logs.path(self.fixture, extension);
                let mut copy = AtomicFile::create(&path)?;
                io::copy(&mut File::open(log)?, &mut copy)
                    .map_err(|cause| WriteError::new(&path, cause))?;
                copy.commit()?;
            }
        }
        if self.recordings().exists() {
            self.move_out(&self.recordings(), RECORDINGS)?;
        }
        Ok(())
    }

    /// Keeps everything, if there is a directory for results, and tells where.
    pub fn keep_as_failed(self) -> anyhow::Result<Option<PathBuf>> {
        self.move_out(self.path(), "failed")
    }

    /// Moves a directory to `game-N.extension`, in place of that of an earlier try at this game.
    fn move_out(&self, directory: &Path, extension: &str) -> anyhow::Result<Option<PathBuf>> {
        let Some(out) = &self.out else {
            return Ok(None);
        };
        let target = out.join(self.fixture.stem()).with_extension(extension);
        if target.exists() {
            fs::remove_dir_all(&target)
                .with_context(|| format!("cannot replace {}", target.display()))?;
        }
        fs::rename(directory, &target).map_err(|cause| WriteError::new(&target, cause))?;
        Ok(Some(target))
    }

    fn files(&self) -> impl Iterator<Item = fs::DirEntry> {
        self.path().read_dir().into_iter().flatten().flatten()
    }
}
