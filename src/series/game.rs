//! What is kept of one game of a series.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use reasm_rules::logs::CommandFaults;
use serde::{Deserialize, Serialize};

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// Counted from 1.
    #[serde(rename = "game")]
    pub number: u32,
    pub seed: u64,
}

impl Fixture {
    /// The name of the game's files, without an extension.
    pub fn stem(self) -> String {
        format!("game-{:04}", self.number)
    }

    pub fn path(self, directory: &Path, extension: &str) -> PathBuf {
        directory.join(format!("{}.{extension}", self.stem()))
    }
}

/// A finished game. Pairs hold the series' first team and then its second, wherever they stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finished {
    #[serde(flatten)]
    pub fixture: Fixture,
    pub teams: [String; 2],
    /// With extra time, without the shoot-out.
    pub score: [u32; 2],
    pub cycles: u32,
    /// The goals of the shoot-out, if there was one.
    pub penalties: Option<[u32; 2]>,
    /// Whether the first team had the right half of the pitch, as the logs show it.
    pub swapped: bool,
    /// The goals that each team's play deserved. Games of the first release lack it.
    pub threat: Option<[f64; 2]>,
    /// Only for games on an outside server.
    pub faults: Option<[CommandFaults; 2]>,
}

impl Finished {
    pub fn goal_difference(&self) -> f64 {
        f64::from(self.score[0]) - f64::from(self.score[1])
    }

    /// `Greater` if the first team won, on goals or else in the shoot-out.
    pub fn result(&self) -> Ordering {
        let [first, second] = self.penalties.unwrap_or_default();
        self.score[0].cmp(&self.score[1]).then(first.cmp(&second))
    }
}

/// A game that has no result.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    #[serde(flatten)]
    pub fixture: Fixture,
    pub cause: Cause,
    pub message: String,
}

/// Left and right mean the series' first and second team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    LeftAbsent,
    RightAbsent,
    LeftCrashed,
    RightCrashed,
    ServerFailed,
}

/// How a game ended.
pub type Played = Result<Finished, Failure>;
