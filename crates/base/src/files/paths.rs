//! The names of files that may be gzipped, and of the files that lie beside them.

use std::path::{Path, PathBuf};

use super::FileError;

/// A path without its `.gz`, if it has one.
pub(super) fn unpacked(path: &Path) -> PathBuf {
    let packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    if packed { path.with_extension("") } else { path.to_owned() }
}

/// Whether a file's name ends in this extension, in any letter case, gzipped or not.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    unpacked(path).extension().is_some_and(|last| last.eq_ignore_ascii_case(extension))
}

/// The same name with another extension, and without any `.gz`.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    unpacked(path).with_extension(extension)
}

/// The file, or its gzipped twin.
pub fn existing(path: PathBuf) -> Option<PathBuf> {
    [path.clone(), path.with_added_extension("gz")].into_iter().find(|path| path.exists())
}

pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The files that have one of these extensions, in the order of their names.
pub fn files_in(directory: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    let listed = directory.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.map_err(|cause| FileError::unreadable(directory, cause))?;
    // An archive from macOS has a `._NAME` of its own beside each file.
    paths
        .retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"._"));
    paths.retain(|path| extensions.iter().any(|it| has_extension(path, it)));
    paths.sort();
    Ok(paths)
}
