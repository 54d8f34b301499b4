//! The scratch directory of one game, in which the server runs.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::{fs, io};

use reasm_base::files::{AtomicFile, WriteError, create_directory};
use reasm_rules::protocol::Side;
use tempfile::TempDir;

use crate::series::{FAILED, Staging};

/// How much of a program's output a failure's message quotes.
const LAST_LINES: usize = 4;
const LAST_BYTES: u64 = 1000;
const RECORDINGS: &str = "record";
const OUTPUTS: &str = "output";

pub struct GameFolder<'a> {
    directory: TempDir,
    /// Where the game's files go, if any are kept.
    files: Option<&'a Staging>,
}

impl<'a> GameFolder<'a> {
    /// Makes the directory beside the game's files, so that it can be moved there, or else among
    /// the system's temporary files.
    pub fn new(files: Option<&'a Staging>) -> anyhow::Result<Self> {
        let parent = files.map_or_else(std::env::temp_dir, |files| files.directory().to_owned());
        let directory = tempfile::Builder::new()
            .prefix("reasm-game-")
            .tempdir_in(std::path::absolute(&parent)?)
            .map_err(|cause| WriteError::new(&parent, cause))?;
        create_directory(&directory.path().join(OUTPUTS))?;
        Ok(Self { directory, files })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    /// The file of what a team prints, or with no side the server.
    pub fn output(&self, side: Option<Side>) -> PathBuf {
        let name = side.map_or("server", |side| ["left", "right"][side.index()]);
        self.path().join(OUTPUTS).join(name).with_extension("txt")
    }

    /// Where our players record, if they do.
    pub fn recordings(&self) -> Option<PathBuf> {
        self.files?.recordings().map(|_| self.path().join(RECORDINGS))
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

    /// The end of [`GameFolder::output`].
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

    pub fn copy_logs(&self, to: Option<[PathBuf; 2]>) -> anyhow::Result<()> {
        for (path, extension) in to.into_iter().flatten().zip(["rcg", "rcl"]) {
            if let Some(log) = self.log(extension) {
                let mut copy = AtomicFile::create(&path)?;
                io::copy(&mut File::open(log)?, &mut copy)
                    .map_err(|cause| WriteError::new(&path, cause))?;
                copy.commit()?;
            }
        }
        Ok(())
    }

    /// Hands over a finished game's logs and recordings, and removes the rest.
    pub fn deliver(self) -> anyhow::Result<()> {
        let Some(files) = self.files else { return Ok(()) };
        self.copy_logs(files.logs())?;
        if let Some((made, path)) = self.recordings().zip(files.recordings()) {
            fs::rename(made, &path).map_err(|cause| WriteError::new(&path, cause))?;
        }
        Ok(())
    }

    /// Hands over everything, if the game's files are kept.
    pub fn keep_as_failed(self) -> Result<(), WriteError> {
        let Some(path) = self.files.map(|files| files.path(FAILED)) else { return Ok(()) };
        fs::rename(self.path(), &path).map_err(|cause| WriteError::new(&path, cause))
    }

    fn files(&self) -> impl Iterator<Item = fs::DirEntry> {
        self.path().read_dir().into_iter().flatten().flatten()
    }
}
