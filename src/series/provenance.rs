//! What it takes, besides its logs, to play a simulated game of a series again.

use std::collections::BTreeMap;
use std::path::Path;

use reasm_base::files::{Claim, FileError};
use serde::{Deserialize, Serialize};

use super::Finished;
use super::stored::{read, to_bytes};
use crate::team::Team;

pub(super) const TEAMS_FILE: &str = "teams.json";

/// The [`Team::files`] of the left and the right team.
type Files = [BTreeMap<String, String>; 2];

#[derive(Serialize, Deserialize)]
struct Kept {
    teams: Files,
}

pub struct Provenance {
    pub seed: u64,
    /// `None` in the directory of a release that did not keep them.
    pub teams: Option<Files>,
}

impl Provenance {
    /// Keeps the teams' files in a series' directory.
    pub fn keep(directory: &Path, claim: &Claim, teams: [&Team; 2]) -> anyhow::Result<()> {
        let (path, kept) =
            (directory.join(TEAMS_FILE), Kept { teams: teams.map(|team| team.files.clone()) });
        claim.write(&path, &to_bytes(&kept)?)
    }

    /// `None` if there is no such result, or the game was played on an outside server.
    pub fn of_game(result: &Path) -> Result<Option<Self>, FileError> {
        if !result.is_file() {
            return Ok(None);
        }
        let (game, teams): (Finished, _) = (read(result)?, result.with_file_name(TEAMS_FILE));
        let teams = teams.is_file().then(|| read::<Kept>(&teams)).transpose()?;
        let provenance = Self { seed: game.fixture.seed, teams: teams.map(|kept| kept.teams) };
        Ok(game.faults.is_none().then_some(provenance))
    }
}
