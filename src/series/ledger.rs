//! A series' results on disk: `series.json`, and one file for each finished game.
//!
//! The first process to create `series.json` owns the directory, and every result carries the mark
//! of its series. Files are written in one step and no two games share one, so a kill loses no
//! finished game and shards need no lock to share a directory, on a network's file system too.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use reasm_base::files::{Claim, FileError, WriteError, fingerprint, write_atomic, write_new};
use serde::{Deserialize, Serialize};

use super::game_files::{EXTENSIONS, FAILED, RESULT, Staging, Wanted};
use super::provenance::{Provenance, TEAMS_FILE};
use super::stored::{read, to_bytes};
use super::{Finished, Fixture, Played, Series, Summary, game_files};
use crate::team::Team;

const HEAD_FILE: &str = "series.json";

/// All that a game's result depends on besides its seed, by name.
pub type Settings = BTreeMap<String, String>;

/// What a series asks of its directory.
#[derive(Default)]
pub struct Request<'a> {
    pub settings: Settings,
    pub wanted: Wanted,
    /// The teams whose files are kept beside the logs.
    pub teams: Option<[&'a Team; 2]>,
    /// Whether to delete what others have left under the series' names.
    pub force: bool,
}

/// The directory in which a series keeps its results.
pub struct Ledger {
    directory: PathBuf,
    head: Head,
    wanted: Wanted,
    force: bool,
}

#[derive(Serialize, Deserialize)]
struct Head {
    first_seed: u64,
    /// The length of the longest series that was asked for.
    games: u32,
    settings: Settings,
}

impl Head {
    /// The same for every shard and every length of a series.
    fn mark(&self) -> String {
        let settings = self.settings.iter().map(|(name, value)| format!("{name}={value}\n"));
        fingerprint(settings.chain([self.first_seed.to_string()]))
    }
}

#[derive(Serialize, Deserialize)]
struct Marked {
    /// [`Head::mark`]. The format does not require it.
    series: Option<String>,
    #[serde(flatten)]
    game: Finished,
}

impl Ledger {
    /// Starts a directory of results, or takes up one that has the same settings.
    pub fn open(directory: &Path, series: &Series, request: Request) -> anyhow::Result<Self> {
        let Request { settings, wanted, teams, force } = request;
        let head = Head { first_seed: series.first_seed, games: series.games, settings };
        let mut ledger = Self { directory: directory.to_owned(), head, wanted, force };
        let (claim, path) = (ledger.claim(), directory.join(HEAD_FILE));
        if !path.exists() {
            Claim::once(true).check(&path)?;
        } else if !force {
            ledger.join_earlier()?;
        }
        let strays = ledger.strays()?;
        teams.iter().try_for_each(|_| claim.check_replaceable(&directory.join(TEAMS_FILE)))?;

        match write_new(&path, &to_bytes(&ledger.head)?) {
            // Also when another series has begun here since the look above.
            Err(error) if error.cause.kind() == ErrorKind::AlreadyExists => {
                if ledger.join_earlier().or_else(|error| force.then_some(true).ok_or(error))? {
                    write_atomic(&path, &to_bytes(&ledger.head)?)?;
                }
            }
            written => written?,
        }
        strays.iter().try_for_each(|path| remove(path))?;
        teams.into_iter().try_for_each(|teams| Provenance::keep(directory, &claim, teams))?;
        Ok(ledger)
    }

    /// Refuses a `series.json` of another series. Tells whether this run is longer than it says.
    fn join_earlier(&mut self) -> Result<bool, FileError> {
        let earlier = Self::read(&self.directory)?;
        let help = "choose another directory, or delete that series with --force";
        earlier.require_same(&self.head).map_err(|error| error.with_help(help))?;
        self.head.games = self.head.games.max(earlier.head.games);
        Ok(self.head.games > earlier.head.games)
    }

    /// What lies under a game's name and is not of this series. Without `force` that is an error.
    fn strays(&self) -> Result<Vec<PathBuf>, FileError> {
        let entries = self.directory.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        let (claim, mut strays) = (self.claim(), Vec::new());
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let Some((number, _)) = game_files::parse_name(&name) else { continue };
            let seed = self.head.first_seed.wrapping_add(number.into()).wrapping_sub(1);
            let objection = match self.marked_game(Fixture { number, seed }) {
                Ok(Some(Marked { series: Some(_), .. })) => None,
                Ok(None) if claim.objection(&path).is_none() => None,
                Ok(_) => Some(self.foreign(&path)),
                Err(error) => Some(error),
            };
            match objection {
                Some(_) if self.force => strays.push(path),
                Some(error) => return Err(error),
                None => {}
            }
        }
        Ok(strays)
    }

    fn foreign(&self, path: &Path) -> FileError {
        FileError::new(path.display(), "exists, and is not as this series made it")
            .with_help("move it, choose another directory, or delete it with --force")
    }

    fn claim(&self) -> Claim {
        Claim::new(format!("match {}", self.head.mark()), self.force)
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
        fixture.path(&self.directory, RESULT).exists()
    }

    /// The extensions of the wanted files that a game lacks.
    pub fn lacking(&self, fixture: Fixture) -> Vec<&'static str> {
        self.wanted.lacking(&self.directory, fixture)
    }

    /// The result of a game. It is played if it is new, or to make files that it lacks.
    pub fn settle(
        &self,
        fixture: Fixture,
        play: impl FnOnce(&Staging) -> anyhow::Result<Played>,
    ) -> anyhow::Result<Played> {
        let (earlier, lacking) = (self.game(fixture)?, self.lacking(fixture));
        if let Some(game) =
            earlier.clone().filter(|_| lacking.is_empty() || !self.wanted.games_repeat)
        {
            return Ok(Ok(game));
        }
        let staging = Staging::new(&self.directory, fixture, self.wanted)?;
        let mut played = play(&staging)?;
        let path = |extension| fixture.path(&self.directory, extension);
        match (&mut played, earlier) {
            (Ok(game), Some(earlier)) if *game == earlier => {
                self.deliver(fixture, &staging, &lacking)?;
            }
            (_, Some(_)) => {
                let cause = "is not what this game gives when it is played again";
                return Err(FileError::new(path(RESULT).display(), cause).into());
            }
            (Ok(game), None) => {
                self.deliver(fixture, &staging, &EXTENSIONS)?;
                let marked = Marked { series: Some(self.head.mark()), game: game.clone() };
                write_atomic(&path(RESULT), &to_bytes(&marked)?)?;
            }
            (Err(failure), None) if staging.path(FAILED).exists() => {
                self.deliver(fixture, &staging, &[FAILED])?;
                let kept = path(FAILED);
                failure.message += &format!("\n  its logs and output are in {}", kept.display());
            }
            (Err(_), None) => {}
        }
        Ok(played)
    }

    /// Moves a game's files into place, and takes away those of an earlier try at it.
    fn deliver(&self, fixture: Fixture, from: &Staging, extensions: &[&str]) -> anyhow::Result<()> {
        let claim = self.claim();
        for &extension in extensions {
            let (made, path) = (from.path(extension), fixture.path(&self.directory, extension));
            // The remains of a failure tell of that try, and mislead nobody about this one.
            if made.exists() || extension != FAILED {
                claim.check_replaceable(&path)?;
                remove(&path)?;
            }
            if made.exists() {
                claim.move_in(&made, &path)?;
            }
        }
        Ok(())
    }

    /// The result of a game, if it has been played.
    fn game(&self, fixture: Fixture) -> Result<Option<Finished>, FileError> {
        Ok(self.marked_game(fixture)?.map(|marked| marked.game))
    }

    fn marked_game(&self, fixture: Fixture) -> Result<Option<Marked>, FileError> {
        if !self.has(fixture) {
            return Ok(None);
        }
        let path = fixture.path(&self.directory, RESULT);
        let marked: Marked = read(&path)?;
        let is_foreign = marked.series.as_ref().is_some_and(|mark| *mark != self.head.mark());
        if is_foreign || marked.game.fixture != fixture {
            let Fixture { number, seed } = fixture;
            let cause = format!("is not game {number} of this series, with seed {seed}");
            return Err(FileError::new(path.display(), cause));
        }
        Ok(Some(marked))
    }

    fn read(directory: &Path) -> Result<Self, FileError> {
        let head = read(&directory.join(HEAD_FILE))?;
        Ok(Self { directory: directory.to_owned(), head, wanted: Wanted::default(), force: false })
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

fn remove(path: &Path) -> Result<(), WriteError> {
    match if path.is_dir() { std::fs::remove_dir_all(path) } else { std::fs::remove_file(path) } {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(WriteError::new(path, cause)),
        _ => Ok(()),
    }
}
