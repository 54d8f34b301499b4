//! Writing a file whole or not at all.

use std::fs::File;
use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use either::Either;
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::{NamedTempFile, TempPath};

use super::paths::{directory_of, unpacked};
use super::unfinished::Unfinished;

/// An output that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

/// Makes a directory and those above it.
pub fn create_directory(path: &Path) -> Result<(), WriteError> {
    std::fs::create_dir_all(path).map_err(|cause| WriteError::new(path, cause))
}

/// Replaces a file in one step, as [`AtomicFile`] does.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes).map_err(|cause| WriteError::new(path, cause))?;
    file.commit()
}

/// Writes a file in one step, unless the name is taken. Of two processes that race, one wins.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        if path.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let (mut file, _unfinished) = Unfinished::create(|| temporary_beside(path))?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist_noclobber(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|cause| WriteError::new(path, cause))
}

/// A file that takes its name only at [`AtomicFile::commit`], so that a failure leaves any earlier
/// one whole. A name that ends in `.gz` is gzipped. Missing directories are made.
pub struct AtomicFile {
    path: PathBuf,
    sink: BufWriter<Either<File, GzEncoder<File>>>,
    /// Apart from its file, whose errors would otherwise name it.
    temporary: TempPath,
    unfinished: Unfinished,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        // Through a symbolic link, the file that it names is replaced and the link stays.
        let path = if path.is_symlink() {
            path.canonicalize().unwrap_or(path.to_owned())
        } else {
            path.to_owned()
        };
        let (file, unfinished) = Unfinished::create(|| temporary_beside(&path))
            .map_err(|cause| WriteError::new(&path, cause))?;
        let (file, temporary) = file.into_parts();
        let sink = if unpacked(&path) == path {
            Either::Left(file)
        } else {
            Either::Right(GzEncoder::new(file, Compression::fast()))
        };
        Ok(Self { path, sink: BufWriter::new(sink), temporary, unfinished })
    }

    pub fn commit(self) -> Result<(), WriteError> {
        self.commit_after(|_| Ok(()))
    }

    /// Shows `step` the finished file under its temporary name, and then commits.
    pub(super) fn commit_after(
        self,
        step: impl FnOnce(&Path) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        let Self { path, sink, temporary, unfinished: _until_it_has_its_name } = self;
        let finish = || sink.into_inner()?.either(Ok, GzEncoder::finish)?.sync_data();
        finish().map_err(|cause| WriteError::new(&path, cause))?;
        step(&temporary)?;
        temporary.persist(&path).map_err(|refused| WriteError::new(&path, refused.error))
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let earlier = path.metadata().ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Err(io::Error::other("it exists and is not a regular file"));
    }
    let directory = directory_of(path);
    std::fs::create_dir_all(directory)?;
    // Opened like any new file: a temporary file's own permissions would hide it from the group.
    let file = tempfile::Builder::new().make_in(directory, |name| File::create_new(name))?;
    if let Some(earlier) = earlier {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    Ok(file)
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_is_given_up_leaves_the_earlier_file_and_nothing_else() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("team.toml");
        write_atomic(&path, b"earlier").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"later").unwrap();
        drop(file);
        assert_eq!(std::fs::read(&path).unwrap(), b"earlier");
        assert_eq!(directory.path().read_dir().unwrap().count(), 1);
    }
}
