//! Checking a file of any kind.

use std::path::Path;

use super::team_file::{self, TeamFile};
use super::{Kind, Team, shipped};
use crate::files::{Document, FileError, Source, nearest_name};
use crate::mind::network::Network;
use crate::soccer::{self, formation::Formation};

/// What [`check`] found.
#[derive(Default)]
pub struct Checked {
    /// `None` if the file is too broken to tell.
    pub kind: Option<Kind>,
    pub error: Option<FileError>,
    pub warnings: Vec<FileError>,
    /// The network that the file is, or that it names.
    pub network: Option<Network>,
}

/// Checks a team with the files that it names, a network or a formation. `path` may be a shipped name.
pub fn check(path: &Path) -> Checked {
    let mut checked = Checked::default();
    checked.error = checked.examine(path).err();
    checked
}

impl Checked {
    fn examine(&mut self, path: &Path) -> Result<(), FileError> {
        let (source, directory) = Kind::Team.find(path).or_else(|error| {
            Kind::Network.find(path).or_else(|_| Kind::Formation.find(path)).map_err(|_| error)
        })?;
        let unknown = || {
            FileError::new(&source.name, "this is not a team, a network, a formation or a scenario")
        };
        let kind = Kind::of(&Document::parse(&source)?).ok_or_else(unknown)?;
        self.kind = Some(kind);
        match kind {
            Kind::Formation => Formation::parse(&source).map(drop),
            Kind::Network => self.examine_network(&source),
            Kind::Team => {
                let file = TeamFile::parse(&source, &[&shipped::default_team()])?;
                self.examine_network(&file.network.follow(
                    Kind::Network,
                    &source,
                    directory.as_deref(),
                )?)?;
                Team::from_source(source, directory.as_deref()).map(drop)
            }
        }
    }

    fn examine_network(&mut self, source: &Source) -> Result<(), FileError> {
        let network = soccer::parse_network(source)?;
        self.warnings = network.warnings(source);
        self.network = Some(network);
        Ok(())
    }
}

impl Kind {
    /// The kind whose keys the file has most of, misspelt ones included.
    pub(super) fn of(document: &Document) -> Option<Self> {
        let entries = document.top().all_entries();
        let matches = |keys: &[&str]| {
            entries.iter().filter(|entry| nearest_name(entry.key(), keys).is_some()).count()
        };
        let kinds = [
            (Self::Formation, Formation::KEYS),
            (Self::Network, Network::KEYS),
            (Self::Team, team_file::KEYS),
        ];
        let (kind, keys) = kinds.into_iter().max_by_key(|(_, keys)| matches(keys))?;
        (matches(keys) > 0).then_some(kind)
    }
}
