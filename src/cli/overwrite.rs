//! Keeps a mistyped output path from replacing a file of another kind.

use std::path::Path;

use super::UsageError;

/// Whether a file's name ends in this extension, in any letter case, gzipped or not.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, last)| last == extension)
}

/// Refuses an output that exists, unless it has one of the extensions of what is to be written.
/// `stats --csv *.rcg` would otherwise turn the first log into a table.
pub fn check_output(path: Option<&Path>, extensions: &[&str]) -> Result<(), UsageError> {
    match path {
        Some(path) if path.is_file() && !extensions.iter().any(|it| has_extension(path, it)) => {
            Err(UsageError(format!(
                "{} exists and would be lost; name another file, or delete it first",
                path.display()
            )))
        }
        _ => Ok(()),
    }
}

/// Refuses an output that exists, unless `--force` was given.
pub fn check_new(path: &Path, force: bool) -> Result<(), UsageError> {
    if path.exists() && !force {
        return Err(UsageError(format!(
            "{} is there already; --force replaces it",
            path.display()
        )));
    }
    Ok(())
}
