//! The temporary files that must not outlast a program that ends at once.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes them, and then calls `end`. No other file is begun until that returns.
pub fn abandon_writes(end: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = std::fs::remove_file(path));
    end();
}

/// Marks a temporary file for removal, should the program end at once while this lives.
pub(super) struct Unfinished(PathBuf);

impl Unfinished {
    /// No signal comes between `create` and the marking.
    pub fn create<File: AsRef<Path>>(
        create: impl FnOnce() -> std::io::Result<File>,
    ) -> std::io::Result<(File, Self)> {
        let mut paths = unfinished();
        let file = create()?;
        let path = file.as_ref().to_owned();
        paths.push(path.clone());
        Ok((file, Self(path)))
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
