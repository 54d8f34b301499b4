//! The right to replace a file: a command replaces only what it made itself, unchanged since.
//!
//! What a command has made is known from a receipt, a small file of the same name in the folder
//! `.reasm-receipts` beside it. A file without one, such as a copy, belongs to the user.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::{AtomicFile, FileError, WriteError, write_atomic};

const RECEIPTS: &str = ".reasm-receipts";
const VERSION: u32 = 1;

#[derive(PartialEq, Serialize, Deserialize)]
struct Receipt {
    version: u32,
    job: String,
    contents: String,
}

/// A command's claim to the paths that it writes.
#[derive(Clone, Debug)]
pub struct Claim {
    /// `None` for a command that replaces nothing.
    job: Option<String>,
    force: bool,
}

impl Claim {
    /// May replace what an equal `job` has made. A result that is costly to make again names its
    /// settings in the job, so that a run with other settings spares it.
    pub fn new(job: impl Into<String>, force: bool) -> Self {
        Self { job: Some(job.into()), force }
    }

    /// For files that are made in order to be edited. It leaves no receipts.
    pub fn once(force: bool) -> Self {
        Self { job: None, force }
    }

    /// To be called before any work: refuses a path that cannot be written, or must not be.
    pub fn check(&self, path: &Path) -> Result<(), FileError> {
        probe(path).map_err(|cause| {
            FileError::new(path.display(), format!("cannot be written: {cause}"))
        })?;
        self.check_replaceable(path)
    }

    /// Refuses a file, or a folder of files, that this job must not replace.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), FileError> {
        match self.objection(path).filter(|_| !self.force) {
            None => Ok(()),
            Some(cause) => Err(FileError::new(path.display(), cause)
                .with_help("move it, name another output, or replace it with --force")),
        }
    }

    /// Why what lies at a path is not this job's to replace, whatever `force` says.
    pub fn objection(&self, path: &Path) -> Option<&'static str> {
        let is_read_only = path.metadata().ok()?.permissions().readonly();
        let Some(job) = &self.job else { return Some("exists already") };
        let receipt = fs::read(receipt_path(path)).ok();
        match receipt.and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok()) {
            _ if is_read_only => Some("exists, and is read-only"),
            None => Some("exists, and this command did not make it"),
            Some(receipt) if receipt.job != *job => {
                Some("exists, and comes from another command or other settings")
            }
            Some(receipt) => match contents_of(path) {
                Ok(contents) if contents == receipt.contents => None,
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                _ => Some("exists, and has been changed since this command made it"),
            },
        }
    }

    /// Writes a file in one step. It is checked again, as it may have been edited during the work.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        self.check_replaceable(path)?;
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes).map_err(|cause| WriteError::new(path, cause))?;
        Ok(file.commit_after(|finished| self.sign_for(finished, path))?)
    }

    /// Leaves the receipt for a file that has been written as a stream.
    pub fn sign(&self, path: &Path) -> Result<(), WriteError> {
        self.sign_for(path, path)
    }

    /// Gives a finished file or folder its name, which is free. The receipt comes first, so that
    /// neither a kill nor another process ever finds the one without the other.
    pub fn move_in(&self, finished: &Path, path: &Path) -> Result<(), WriteError> {
        self.sign_for(finished, path)?;
        fs::rename(finished, path).map_err(|cause| WriteError::new(path, cause))
    }

    fn sign_for(&self, finished: &Path, path: &Path) -> Result<(), WriteError> {
        let Some(job) = self.job.clone() else { return Ok(()) };
        let failed = |cause| WriteError::new(path, cause);
        let contents = contents_of(finished).map_err(failed)?;
        let text = serde_json::to_vec(&Receipt { version: VERSION, job, contents });
        write_atomic(&receipt_path(path), &text.map_err(io::Error::from).map_err(failed)?)
    }
}

fn receipt_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(RECEIPTS).join(name).with_added_extension("json")
}

/// Tries whether a file could be made here, and leaves nothing behind.
fn probe(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(present) if !present.is_file() => {
            return Err(io::Error::other("it exists and is not a regular file"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let path = std::path::absolute(path)?;
    let nearest = path.ancestors().skip(1).find(|above| above.exists());
    tempfile::tempfile_in(nearest.ok_or(ErrorKind::NotFound)?).map(drop)
}

/// The mark of what a file or a folder holds.
pub fn contents_of(path: &Path) -> io::Result<String> {
    if !path.is_dir() {
        let mut file = flate2::CrcReader::new(File::open(path)?);
        let length = io::copy(&mut file, &mut io::sink())?;
        return Ok(format!("{:08x}-{length}", file.crc().sum()));
    }
    let mut files = Vec::new();
    for entry in path.read_dir()? {
        let entry = entry?;
        files.push(format!("{} {}", entry.file_name().display(), contents_of(&entry.path())?));
    }
    files.sort();
    Ok(fingerprint(files))
}

/// A short mark of some content. It tells accidents apart, and guards against nothing else.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut checksum = flate2::Crc::new();
    parts.into_iter().for_each(|part| checksum.update(part.as_ref()));
    format!("{:08x}", checksum.sum())
}

/// The mark of this very program. The teams' skills are compiled in, so another build plays other games.
pub fn program_fingerprint() -> io::Result<String> {
    contents_of(&super::program::program_code()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_job_replaces_a_file_and_only_while_it_is_unchanged() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("table.csv.gz");
        let refusal = |claim: Claim| claim.write(&path, b"later").unwrap_err().to_string();
        Claim::new("a", false).write(&path, b"first").unwrap();
        Claim::new("a", false).write(&path, b"second").unwrap();
        assert!(refusal(Claim::new("b", false)).contains("other settings"));
        assert!(refusal(Claim::once(false)).contains("exists already"));
        fs::write(&path, "edited").unwrap();
        assert!(refusal(Claim::new("a", false)).contains("has been changed"));
        assert_eq!(fs::read(&path).unwrap(), b"edited");
        Claim::new("b", true).write(&path, b"forced").unwrap();
        assert_eq!(Claim::new("b", false).objection(&path), None);
    }

    #[test]
    fn a_receipt_of_version_1_still_counts() {
        let sample =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/receipt/v1.json");
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("a.dot");
        write_atomic(&receipt_path(&path), &fs::read(sample).unwrap()).unwrap();
        fs::write(&path, "123456789").unwrap();
        assert_eq!(Claim::new("graph", false).objection(&path), None);
    }
}
