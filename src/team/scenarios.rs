//! The shipped scenarios, and finding one by its path or its name.

use std::path::Path;

use reasm_arena::scenario::Scenario;
use reasm_base::files::{FileError, Source, suggestion};

macro_rules! compiled_in {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),+] };
}

/// The names and texts of the shipped scenarios.
pub const SHIPPED: &[(&str, &str)] =
    compiled_in!("one-on-one", "through-ball", "corner", "penalty", "goalie-grid");

/// Loads the file at this path, or else the shipped scenario of this name.
pub fn load(path: &Path) -> Result<Scenario, FileError> {
    Scenario::parse(&find(path)?)
}

pub fn find(path: &Path) -> Result<Source, FileError> {
    let name = path.to_string_lossy();
    match SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(&name)) {
        Some((name, text)) if !path.is_file() => {
            Ok(Source::new(format!("<shipped>/scenarios/{name}.toml"), text))
        }
        _ if matches!(path.try_exists(), Ok(false)) => {
            let help = suggestion(&name, SHIPPED.iter().map(|(name, _)| name));
            Err(FileError::new(&name, "no such file, and no shipped scenario").with_help(help))
        }
        _ => Source::read(path),
    }
}
