//! The JSON files of a series, each with its format's version.

use std::path::Path;

use reasm_base::files::{FileError, Source};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<Body> {
    version: u32,
    #[serde(flatten)]
    body: Body,
}

pub fn to_bytes(body: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    Ok((serde_json::to_string_pretty(&Versioned { version: VERSION, body })? + "\n").into())
}

pub fn read<Body: DeserializeOwned>(path: &Path) -> Result<Body, FileError> {
    let source = Source::read(path)?;
    let damaged = |error| {
        FileError::new(&source.name, format!("is not a result of a series: {error}"))
            .with_help("delete a game's file to have that game played again")
    };
    let Versioned::<IgnoredAny> { version, .. } =
        serde_json::from_str(&source.text).map_err(damaged)?;
    if version > VERSION {
        let cause = format!("has format version {version}, and this reasm reads up to {VERSION}");
        return Err(FileError::new(&source.name, cause).with_help("install a newer reasm"));
    }
    serde_json::from_str(&source.text).map_err(damaged)
}
