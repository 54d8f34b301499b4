//! Every game of a study, kept as it ends, so that a study resumes and its shards merge.
//!
//! A study is deterministic. To resume, it starts again and finds its games already played.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, RandomState};
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Context;
use parking_lot::Mutex;
use reasm_base::files::{FileError, Lines, WriteError, create_directory, program_fingerprint};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Contest;
use crate::progress::Progress;
use crate::series::{Cancel, Runner};
use crate::team::Team;

const FORMAT_VERSION: u32 = 1;
/// The directory of the journal's files, within the study's.
const DIRECTORY: &str = "journal";

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    /// A hash of all that decides the game: the program, the rules, the teams and the seed.
    key: String,
    result: serde_json::Value,
}

pub struct Journal {
    program: u64,
    /// Each process appends to a file of its own.
    path: PathBuf,
    kept: Mutex<(HashMap<String, serde_json::Value>, Option<File>)>,
    runner: Runner,
    pub progress: Progress,
}

impl Journal {
    /// Reads what earlier runs and other shards have left in the study's directory.
    pub fn open(study: &Path, jobs: Option<NonZero<usize>>) -> anyhow::Result<Self> {
        let directory = study.join(DIRECTORY);
        create_directory(&directory)?;
        let mut results = HashMap::new();
        for file in
            directory.read_dir().with_context(|| format!("cannot list {}", directory.display()))?
        {
            results.extend(Self::results_in(&file?.path())?);
        }
        let program = program_fingerprint().context("cannot read the program's own file")?;
        let name = RandomState::new().hash_one(std::process::id());
        let path = directory.join(format!("{name:016x}.jsonl"));
        Ok(Self {
            program: hash(program),
            path,
            kept: Mutex::new((results, None)),
            runner: Runner::new(jobs)?,
            progress: Progress::new(0),
        })
    }

    /// The results in one of a journal's files, by key.
    pub fn results_in(path: &Path) -> Result<HashMap<String, serde_json::Value>, FileError> {
        let (mut lines, mut results) = (Lines::open(path)?, HashMap::new());
        while lines.advance()? {
            // A line that a kill has torn costs its game again, and no more.
            if let Ok(Entry { version: FORMAT_VERSION, key, result }) =
                serde_json::from_str(lines.line())
            {
                results.insert(key, result);
            }
        }
        Ok(results)
    }

    /// The result of `play` for each seed, in order. `purpose` tells apart what the other arguments do not.
    pub fn results<T: Serialize + DeserializeOwned + Send>(
        &self,
        (purpose, contest, teams): (&str, &Contest, [&Team; 2]),
        seeds: &[u64],
        play: impl Fn(u64) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<Vec<T>> {
        self.trials((purpose, format!("{contest:?}"), teams.map(|team| &team.files)), seeds, play)
    }

    /// The same for any trial that `setting` and a seed decide.
    pub fn trials<T: Serialize + DeserializeOwned + Send>(
        &self,
        setting: impl Hash,
        seeds: &[u64],
        play: impl Fn(u64) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<Vec<T>> {
        self.cancellable(setting, seeds, |seed, _| play(seed))
    }

    /// The same for trials that are long enough to be broken off.
    pub fn cancellable<T: Serialize + DeserializeOwned + Send>(
        &self,
        setting: impl Hash,
        seeds: &[u64],
        play: impl Fn(u64, &Cancel) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<Vec<T>> {
        let setting = hash((self.program, setting));
        let result = |&seed: &u64, cancel: &Cancel| {
            let key = format!("{setting:016x}-{seed}");
            if let Some(result) =
                self.kept.lock().0.get(&key).and_then(|it| T::deserialize(it).ok())
            {
                return Ok(result);
            }
            let result = play(seed, cancel)?;
            let entry =
                Entry { version: FORMAT_VERSION, key, result: serde_json::to_value(&result)? };
            let (results, file) = &mut *self.kept.lock();
            self.append(file, &serde_json::to_string(&entry)?)
                .map_err(|cause| WriteError::new(&self.path, cause))?;
            results.insert(entry.key, entry.result);
            Ok(result)
        };
        self.progress.expect(seeds.len());
        self.runner.collect(seeds.iter(), |seed, cancel| {
            result(seed, cancel).inspect(|_| self.progress.advance())
        })
    }

    /// The goals of the two teams in each game.
    pub fn goals(
        &self,
        contest: &Contest,
        teams: [&Team; 2],
        seeds: &[u64],
    ) -> anyhow::Result<Vec<[u32; 2]>> {
        self.results(("goals", contest, teams), seeds, |seed| contest.goals(teams, seed))
    }

    fn append(&self, file: &mut Option<File>, line: &str) -> std::io::Result<()> {
        let file = match file {
            Some(file) => file,
            None => file.insert(File::create_new(&self.path)?),
        };
        file.write_all(format!("{line}\n").as_bytes())
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
