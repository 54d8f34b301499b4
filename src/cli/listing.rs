//! A directory given in place of its files.

use std::path::{Path, PathBuf};

use reasm_base::files::FileError;

use crate::analysis::replay::check_pairs;

/// Whether a file's name ends in this extension, in any letter case, gzipped or not.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, last)| last == extension)
}

/// A name for the files of a live match that no other match has. Servers in containers may share
/// a folder, a port and a second, hence the random end.
pub fn fresh_stem(kind: &str, port: impl std::fmt::Display) -> String {
    let seconds = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) as u32;
    format!("{kind}-{seconds}-{port}-{random:08x}")
}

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

/// The recordings that `match --record` has left beside a game log. All must be of that game.
pub fn recordings_of(game_log: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_gzipped = game_log.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
    let log = if is_gzipped { game_log.with_extension("") } else { game_log.to_owned() };
    let recordings = files_in(&log.with_extension("record"), &["rec"]).map_err(|error| {
        error.with_help("`match --record` keeps recordings beside each game log")
    })?;
    check_pairs(game_log, &recordings)?.into_iter().collect::<Result<(), _>>()?;
    Ok(recordings)
}

/// The paths, with each directory replaced by its game logs.
pub fn game_logs(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { files_in(path, &["rcg"])? } else { vec![path.clone()] });
    }
    Ok(files)
}
