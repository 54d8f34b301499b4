//! Noticing that a team's files have been edited.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use reasm_base::files::FileError;

use super::{Kind, Sources, Team};

/// What a look at the files came to: their texts, or why they cannot be read.
type Look = Result<BTreeMap<String, String>, FileError>;

/// Follows a team's files. Each look reads them all and compares their texts, so it covers every
/// file that the team names now, however the editor saves it.
pub struct Watch {
    team: PathBuf,
    told: Look,
    last: Look,
    looked_at: Instant,
}

impl Watch {
    /// The least time between two looks.
    pub const INTERVAL: Duration = Duration::from_millis(200);

    /// `team` is the path or shipped name that `in_play` was loaded from.
    pub fn new(team: impl Into<PathBuf>, in_play: &Team) -> Self {
        let told = Ok(in_play.files.clone());
        Self { team: team.into(), last: told.clone(), told, looked_at: Instant::now() }
    }

    /// The team anew, or what is wrong with it, once for each change. It may be called at any rate.
    pub fn poll(&mut self) -> Option<Result<Team, FileError>> {
        if self.looked_at.elapsed() < Self::INTERVAL {
            return None;
        }
        let change = self.look();
        self.looked_at = Instant::now();
        change
    }

    /// A change counts when two looks in a row agree on it: one may have caught a save half done.
    fn look(&mut self) -> Option<Result<Team, FileError>> {
        let sources = Kind::Team.find(&self.team).and_then(|(team, directory)| {
            Sources::read(team, directory.as_deref(), &super::Extensions::installed())
        });
        let look = sources.as_ref().map(Sources::files).map_err(FileError::clone);
        let is_settled = std::mem::replace(&mut self.last, look) == self.last;
        (is_settled && self.last != self.told).then(|| {
            self.told = self.last.clone();
            sources.and_then(Team::build)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{remove_file, rename, write};

    use super::*;

    #[test]
    fn each_finished_save_is_told_once() {
        let directory = tempfile::tempdir().unwrap();
        let [team, shape, other] =
            ["team.toml", "shape.toml", "other.toml"].map(|name| directory.path().join(name));
        let [first, second] =
            ["4-4-2", "3-5-2"].map(|name| Kind::Formation.shipped_file(name).unwrap().text);
        write(&team, "formation = \"shape.toml\"").unwrap();
        write(&shape, &first).unwrap();
        let mut watch = Watch::new(&team, &Team::load(&team).unwrap());
        let told = |watch: &mut Watch| {
            let [early, change, again] = [(); 3].map(|()| watch.look());
            assert!(early.is_none() && again.is_none());
            change.map(|change| change.map(|team| team.source(Kind::Formation).text))
        };
        assert_eq!(told(&mut watch), None);

        // Emptied, then written.
        write(&shape, "").unwrap();
        assert!(watch.look().is_none());
        write(&shape, &second).unwrap();
        assert_eq!(told(&mut watch), Some(Ok(second.clone())));

        // Removed, then replaced by rename.
        write(&other, &first).unwrap();
        remove_file(&shape).unwrap();
        assert!(watch.look().is_none());
        rename(&other, &shape).unwrap();
        assert_eq!(told(&mut watch), Some(Ok(first.clone())));

        // The team names a file that is missing, then broken, then mended.
        write(&team, "formation = \"other.toml\"").unwrap();
        assert!(told(&mut watch).unwrap().unwrap_err().message().contains("there is no file"));
        write(&other, "[").unwrap();
        assert!(told(&mut watch).unwrap().unwrap_err().file().ends_with("other.toml"));
        write(&other, &second).unwrap();
        assert_eq!(told(&mut watch), Some(Ok(second)));

        write(&shape, "no longer the team's").unwrap();
        assert_eq!(told(&mut watch), None);
    }
}
