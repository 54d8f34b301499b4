//! A directory given in place of its files.

use std::path::{Path, PathBuf};

use reasm_base::files::{FileError, beside, files_in};

use crate::analysis::replay::check_pairs;

/// A name for the files of a live match that no other match has. Servers in containers may share
/// a folder, a port and a second, hence the random end.
pub fn fresh_stem(kind: &str, port: impl std::fmt::Display) -> String {
    let seconds = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) as u32;
    format!("{kind}-{seconds}-{port}-{random:08x}")
}

/// The files that have one of these extensions, in the order of their names. There must be some.
pub fn some_files_in(directory: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    let none =
        || FileError::new(directory.display(), format!("holds no .{}", extensions.join(" or .")));
    Some(files_in(directory, extensions)?).filter(|paths| !paths.is_empty()).ok_or_else(none)
}

/// The recordings that `match --record` has left beside a game log. All must be of that game.
pub fn recordings_of(game_log: &Path) -> Result<Vec<PathBuf>, FileError> {
    let recordings = some_files_in(&beside(game_log, "record"), &["rec"]).map_err(|error| {
        error.with_help("`match --record` keeps recordings beside each game log")
    })?;
    check_pairs(game_log, &recordings)?.into_iter().collect::<Result<(), _>>()?;
    Ok(recordings)
}

/// The paths, with each directory replaced by its game logs.
pub fn game_logs(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() {
            some_files_in(path, &["rcg"])?
        } else {
            vec![path.clone()]
        });
    }
    Ok(files)
}
