//! A series' results on disk: `series.json`, and one file for each finished game.
//!
//! Every file is written in one step and no two games share one, so a kill loses no finished game
//! and shards need no lock to share a directory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Fixture, Game, Series, Summary};
use crate::files::{FileError, Source, write_atomic};

const VERSION: u32 = 1;
const HEAD_FILE: &str = "series.json";

/// All that a game's result depends on besides its seed, by name.
pub type Settings = BTreeMap<String, String>;

/// The directory in which a series keeps its results.
pub struct Ledger {
    directory: PathBuf,
    head: Head,
}

#[derive(Serialize, Deserialize)]
struct Head {
    first_seed: u64,
    /// The length of the longest series that was asked for.
    games: u32,
    settings: Settings,
}

#[derive(Serialize, Deserialize)]
struct Versioned<Body> {
    version: u32,
    #[serde(flatten)]
    body: Body,
}

impl Ledger {
    /// Starts a directory of results, or takes up one that has the same settings.
    pub fn open(directory: &Path, series: &Series, settings: Settings) -> anyhow::Result<Self> {
        let mut head = Head { first_seed: series.first_seed, games: series.games, settings };
        let path = directory.join(HEAD_FILE);
        if path.exists() {
            let earlier = Self::read(directory)?;
            earlier
                .require_same(&head)
                .map_err(|error| error.with_help("choose another directory"))?;
            head.games = head.games.max(earlier.head.games);
        }
        write(&path, &head)?;
        Ok(Self { directory: directory.to_owned(), head })
    }

    /// The summary of the series whose games lie in these directories, as one run would give it.
    pub fn merge(directories: &[PathBuf], sprt: Option<super::Sprt>) -> Result<Summary, FileError> {
        let ledgers: Vec<_> =
            directories.iter().map(|path| Self::read(path)).collect::<Result<_, _>>()?;
        let mut summary = Summary::new(sprt);
        let Some(first) = ledgers.first() else {
            return Ok(summary);
        };
        ledgers.iter().try_for_each(|ledger| ledger.require_same(&first.head))?;
        let games = ledgers.iter().map(|ledger| ledger.head.games).max().unwrap_or_default();
        for fixture in Series::new(first.head.first_seed, games).fixtures() {
            let found = ledgers.iter().find_map(|ledger| ledger.game(fixture).transpose());
            summary.add(Ok(found.ok_or_else(|| {
                let cause =
                    format!("game {} of {games} is in none of the directories", fixture.number);
                FileError::new(first.directory.display(), cause)
                    .with_help("name every shard's directory, and run an unfinished shard again")
            })??));
            if summary.is_decided() {
                break;
            }
        }
        Ok(summary)
    }

    pub fn has(&self, fixture: Fixture) -> bool {
        self.game_path(fixture).exists()
    }

    /// The result of a game, if it has been played.
    pub fn game(&self, fixture: Fixture) -> Result<Option<Game>, FileError> {
        if !self.has(fixture) {
            return Ok(None);
        }
        let path = self.game_path(fixture);
        let game: Game = read(&path)?;
        if game.fixture != fixture {
            let Fixture { number, seed } = fixture;
            return Err(FileError::new(
                path.display(),
                format!("is not game {number} with seed {seed}"),
            ));
        }
        Ok(Some(game))
    }

    pub fn record(&self, game: &Game) -> anyhow::Result<()> {
        write(&self.game_path(game.fixture), game)
    }

    fn read(directory: &Path) -> Result<Self, FileError> {
        Ok(Self { directory: directory.to_owned(), head: read(&directory.join(HEAD_FILE))? })
    }

    fn game_path(&self, fixture: Fixture) -> PathBuf {
        self.directory.join(fixture.stem()).with_extension("json")
    }

    fn require_same(&self, other: &Head) -> Result<(), FileError> {
        let [here, there] = [&self.head, other].map(|head| {
            let mut settings = head.settings.clone();
            settings.insert("seed".into(), head.first_seed.to_string());
            settings
        });
        let Some(name) =
            here.keys().chain(there.keys()).find(|&name| here.get(name) != there.get(name))
        else {
            return Ok(());
        };
        let [here, there] =
            [&here, &there].map(|settings| settings.get(name).map_or("not set", String::as_str));
        let cause =
            format!("holds a series with other settings: `{name}` is {here} there, not {there}");
        Err(FileError::new(self.directory.display(), cause))
    }
}

pub(super) fn write(path: &Path, body: &impl Serialize) -> anyhow::Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version: VERSION, body })? + "\n";
    Ok(write_atomic(path, text.as_bytes())?)
}

pub(super) fn read<Body: DeserializeOwned>(path: &Path) -> Result<Body, FileError> {
    #[derive(Deserialize)]
    struct Anything {}

    let source = Source::read(path)?;
    let damaged = |error| {
        FileError::new(&source.name, format!("is not a result of a series: {error}"))
            .with_help("delete a game's file to have that game played again")
    };
    let Versioned::<Anything> { version, .. } =
        serde_json::from_str(&source.text).map_err(damaged)?;
    if version > VERSION {
        let cause = format!("has format version {version}, and this reasm reads up to {VERSION}");
        return Err(FileError::new(&source.name, cause).with_help("install a newer reasm"));
    }
    serde_json::from_str(&source.text).map_err(damaged)
}

/// A short mark of some content, for [`Settings`]. It tells accidents apart, and guards against nothing else.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut checksum = flate2::Crc::new();
    parts.into_iter().for_each(|part| checksum.update(part.as_ref()));
    format!("{:08x}", checksum.sum())
}
