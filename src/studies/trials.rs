//! Plays a scenario over many seeds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use reasm_arena::scenario::{Scenario, Trial};
use reasm_base::files::{Claim, FileError, WriteError};
use serde::Serialize;
use statrs::distribution::{Beta, ContinuousCDF};

use crate::hosted::Host;
use crate::records::Outputs;
use crate::series::{Cancel, Runner};
use crate::team::Team;

/// What a 95% interval leaves out at each end.
const TAIL: f64 = 0.025;
const RECORD: &str = "record";

/// How a scenario went.
#[derive(Clone, Debug, Serialize)]
pub struct Trials {
    pub successes: u32,
    pub success_rate: f64,
    /// The Clopper-Pearson interval of the rate.
    pub ci95: [f64; 2],
    /// How often each event ended a trial.
    pub endings: BTreeMap<String, u32>,
    pub trials: Vec<Trial>,
}

/// Where each trial leaves `STEM-SEED.rcg` and `.rcl`.
pub struct TrialLogs {
    pub stem: PathBuf,
    pub claim: Claim,
    /// Whether the players' recordings go into `STEM-SEED.record`.
    pub records: bool,
}

impl TrialLogs {
    /// Refuses seeds whose logs would replace somebody else's.
    pub fn check(&self, seeds: impl Iterator<Item = u64>) -> Result<(), FileError> {
        seeds.into_iter().try_for_each(|seed| {
            self.paths(seed).iter().try_for_each(|path| self.claim.check(path))?;
            self.claim.check_replaceable(&self.path(seed, RECORD))
        })
    }

    /// An earlier trial's recordings go, as they would not belong to the new logs.
    fn outputs(&self, seed: u64) -> anyhow::Result<Outputs> {
        let recordings = self.path(seed, RECORD);
        if recordings.exists() {
            self.claim.check_replaceable(&recordings)?;
            std::fs::remove_dir_all(&recordings)
                .map_err(|cause| WriteError::new(&recordings, cause))?;
        }
        Ok(Outputs { logs: Some(self.paths(seed)), recordings: self.records.then_some(recordings) })
    }

    fn sign(&self, seed: u64) -> anyhow::Result<()> {
        let mut paths =
            self.paths(seed).into_iter().chain(self.records.then(|| self.path(seed, RECORD)));
        Ok(paths.try_for_each(|path| self.claim.sign(&path))?)
    }

    fn paths(&self, seed: u64) -> [PathBuf; 2] {
        ["rcg", "rcl"].map(|ending| self.path(seed, ending))
    }

    fn path(&self, seed: u64, ending: &str) -> PathBuf {
        let mut name = self.stem.as_os_str().to_owned();
        name.push(format!("-{seed}.{ending}"));
        name.into()
    }
}

impl Trials {
    /// Plays a trial for each seed.
    pub fn play(
        scenario: &Scenario,
        teams: [&Team; 2],
        seeds: impl Iterator<Item = u64> + Send,
        logs: Option<&TrialLogs>,
        runner: &Runner,
    ) -> anyhow::Result<Self> {
        let trial = |seed, _: &Cancel| {
            let outputs = logs.map(|logs| logs.outputs(seed)).transpose()?.unwrap_or_default();
            let lineups = teams.map(Team::lineup);
            let mut game = scenario.stage(lineups, seed, outputs.records(teams))?;
            let trial = scenario.play_out(&mut game);
            game.into_watcher().finish()?;
            logs.map(|logs| logs.sign(seed)).transpose()?;
            Ok(trial)
        };
        runner.collect(seeds, trial).map(Self::of)
    }

    /// The same on a host's server, for teams that run as processes.
    pub fn host(
        host: &Host,
        seeds: impl Iterator<Item = u64> + Send,
        logs: Option<&TrialLogs>,
        runner: &Runner,
    ) -> anyhow::Result<Self> {
        let trials = runner.collect(seeds, |seed, cancel| {
            let outputs = logs.map(|logs| logs.outputs(seed)).transpose()?.unwrap_or_default();
            let trial = host.trial(seed, outputs.logs, cancel)?;
            logs.map(|logs| logs.sign(seed)).transpose()?;
            Ok(trial)
        });
        trials.map(Self::of)
    }

    fn of(trials: Vec<Trial>) -> Self {
        let mut endings = BTreeMap::new();
        trials.iter().for_each(|trial| *endings.entry(trial.ending.clone()).or_default() += 1);
        let successes = trials.iter().filter(|trial| trial.success).count() as u32;
        let (won, lost) = (f64::from(successes), trials.len() as f64 - f64::from(successes));
        // With no success, or no failure, that end of the interval is the end of the scale.
        let quantile = |a, b, at, end| Beta::new(a, b).map_or(end, |beta| beta.inverse_cdf(at));
        let ci95 =
            [quantile(won, lost + 1.0, TAIL, 0.0), quantile(won + 1.0, lost, 1.0 - TAIL, 1.0)];
        Self { successes, success_rate: won / (won + lost).max(1.0), ci95, endings, trials }
    }
}
