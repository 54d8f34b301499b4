//! Loading and checking a team from its files.

mod check;
mod extensions;
mod heirs;
mod lineage;
mod onnx;
mod personalities;
mod policies;
pub mod schema;
pub mod shipped;
mod sources;
mod team_file;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use check::{Checked, check};
pub use extensions::Extensions;
use reasm_arena::Lineup;
use reasm_base::files::{FileError, Source, set_value};
use reasm_player::extension::ExtensionSet;
use reasm_player::{Intervention, Playbook, Reloaded};
use reasm_rules::protocol::TeamName;
pub use shipped::Kind;
pub use sources::DEFAULTS;
use sources::Sources;
pub use team_file::{among_copies, parse_name};
pub use watch::Watch;

/// A team, ready to play.
#[derive(Clone)]
pub struct Team {
    pub name: TeamName,
    pub playbook: Arc<Playbook>,
    /// The texts that [`Team::from_files`] builds the same team from, by [`Kind::name`], a
    /// script's by [`Kind::path_of`], and those that the team file extends by `base-1`, `base-2`, ….
    pub files: BTreeMap<String, String>,
}

impl Team {
    /// Loads the team file at this path, or else the shipped team of this name.
    pub fn load(team: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::load_with(team, &Extensions::installed())
    }

    /// The same with these extensions, in place of the installed ones.
    pub fn load_with(team: impl AsRef<Path>, extensions: &ExtensionSet) -> Result<Self, FileError> {
        let (source, directory) = Kind::Team.find(team.as_ref())?;
        Self::build(Sources::read(source, directory.as_deref(), extensions)?)
    }

    /// The shipped team of this name, whatever files there are.
    pub fn shipped(name: &str) -> Result<Self, FileError> {
        let source = Kind::Team.shipped_file(name);
        let source = source.ok_or_else(|| FileError::new(name, "no such shipped team"))?;
        Self::build(Sources::read(source, None, &Extensions::installed())?)
    }

    /// Eleven players and the coach, for a game.
    pub fn lineup(&self) -> Lineup {
        Lineup::full(self.name, Arc::clone(&self.playbook))
    }

    /// What makes a running player or coach go on with this team's files.
    pub fn reload(&self) -> Intervention {
        Intervention::Reload(self.reloaded())
    }

    pub fn reloaded(&self) -> Reloaded {
        Reloaded { files: Arc::new(self.files.clone()), playbook: Arc::clone(&self.playbook) }
    }

    /// The text of one of the team's files.
    pub fn source(&self, kind: Kind) -> Source {
        Source::new(kind.name(), &self.files[kind.name()])
    }

    /// What is doubtful in the scripts, and in the network or the evaluators that take its place.
    pub fn warnings(&self) -> Result<Vec<FileError>, FileError> {
        let Playbook { network, catalog, scripts, .. } = &*self.playbook;
        let kind = if network.evaluators.is_some() { Kind::Evaluators } else { Kind::Network };
        let mistakes = self.sources()?.mistakes(network, catalog, scripts);
        Ok([mistakes, network.warnings(&self.source(kind))].concat())
    }

    /// The team with another text for one of its files.
    pub fn with_file(&self, kind: Kind, text: String) -> Result<Self, FileError> {
        let mut files = self.files.clone();
        files.insert(kind.name().to_owned(), text);
        Self::build(Sources::of_files(&files, &self.playbook.catalog.extensions)?)
    }

    /// The team with a value set in one of its files, under a path of keys.
    pub fn with_value(
        &self,
        kind: Kind,
        keys: &[&str],
        value: impl Into<toml_edit::Value>,
    ) -> Result<Self, FileError> {
        let mut source = self.source(kind);
        set_value(&mut source, keys, value)?;
        self.with_file(kind, source.text)
    }

    /// The team as files that name only each other, by their paths within one directory.
    pub fn standalone(&self) -> Result<Vec<(String, Vec<u8>)>, FileError> {
        self.sources()?.standalone()
    }

    /// Whether its team files set parameters in place of the network's own.
    pub fn overrides_parameters(&self) -> Result<bool, FileError> {
        Ok(self.sources()?.overrides_parameters())
    }

    fn sources(&self) -> Result<Sources, FileError> {
        Sources::of_files(&self.files, &self.playbook.catalog.extensions)
    }

    /// Builds a team again from its [`Team::files`], without reading anything else.
    pub fn from_files(files: &BTreeMap<String, String>) -> Result<Self, FileError> {
        Self::build(Sources::of_files(files, &Extensions::installed())?)
    }

    fn build(sources: Sources) -> Result<Self, FileError> {
        let playbook = Arc::new(sources.playbook()?);
        Ok(Self { name: sources.file.name, playbook, files: sources.files() })
    }
}

impl std::fmt::Debug for Team {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Team").field("name", &self.name).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use reasm_base::files::Document;
    use reasm_player::Tuning;

    use super::*;

    fn tuning(team: &Team) -> String {
        format!("{:?}", team.playbook.tuning)
    }

    #[test]
    fn the_default_team_gives_every_tuning_key() {
        let source = shipped::default_team();
        let document = Document::parse(&source).unwrap();
        for key in Tuning::KEYS {
            let value = ["tuning", key.table, key.key]
                .iter()
                .try_fold(document.top(), |table, key| table.child(key));
            assert!(value.is_some(), "{}.{}", key.table, key.key);
        }
    }

    #[test]
    fn the_default_network_weighs_a_risk_as_the_searches_do() {
        let Playbook { network, tuning, .. } = &*Team::load("default").unwrap().playbook;
        let importance = |name| network.goals.iter().find(|it| it.name == name).unwrap().importance;
        assert_eq!(importance("protect") / importance("score"), tuning.value.risk_weight);
    }

    #[test]
    fn tuning_is_laid_over_the_default_and_survives_a_rebuild() {
        let (default, key) = (Team::load("DEFAULT").unwrap(), &Tuning::KEYS[0]);
        let with = |value: f64| {
            let text = format!("[Tuning.{}]\n{} = {value}", key.table, key.key.to_uppercase());
            default.with_file(Kind::Team, text)
        };
        let mut expected = default.playbook.tuning.clone();
        expected.set(key, key.max);
        let team = with(key.max).unwrap();
        assert_eq!(tuning(&team), format!("{expected:?}"));
        assert_ne!(tuning(&team), tuning(&with(key.min).unwrap()));
        assert_eq!(tuning(&Team::from_files(&team.files).unwrap()), tuning(&team));
        assert!(with(key.max + 1.0).unwrap_err().message().contains("must be from"));
    }
}
