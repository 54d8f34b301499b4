//! What the parsers of all fuzz targets share.

use reasm_base::files::FileError;

use crate::team::Team;

/// Gives an input to a parser, and says whether it was accepted.
pub type Parser = fn(&[u8]) -> bool;

pub fn default_team() -> &'static Team {
    static TEAM: std::sync::OnceLock<Team> = std::sync::OnceLock::new();
    TEAM.get_or_init(|| Team::shipped("default").unwrap())
}

/// The value, or else nothing once the error has been laid out as for a user.
pub fn reported<T>(result: Result<T, FileError>) -> Option<T> {
    result.inspect_err(|error| assert!(error.report().starts_with("error"))).ok()
}
