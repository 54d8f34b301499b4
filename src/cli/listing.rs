//! A directory given in place of its files.

use std::path::{Path, PathBuf};

use super::overwrite::has_extension;
use crate::files::FileError;

/// The files that have one of these extensions, in the order of their names. There must be some.
pub fn files_in(directory: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    let error = |cause| FileError::new(directory.display(), cause);
    let listed = directory.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.map_err(|cause| error(format!("cannot be read: {cause}")))?;
    // An archive from macOS has a `._NAME` of its own beside each file.
    let is_shadow = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
    };
    paths.retain(|path| !is_shadow(path) && extensions.iter().any(|it| has_extension(path, it)));
    if paths.is_empty() {
        return Err(error(format!("holds no .{}", extensions.join(" or ."))));
    }
    paths.sort();
    Ok(paths)
}
