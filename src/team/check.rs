//! Checking a file of any kind.

use std::path::Path;

use reasm_arena::scenario::Scenario;
use reasm_base::files::{Document, FileError, HEIR_KEYS, find_name, has_extension, nearest_name};
use reasm_mind::network::{Network, Vocabulary};
use reasm_player::formation::Formation;
use reasm_player::models::Models;
use reasm_player::set_play::SetPlay;
use reasm_player::{Coaching, Scripts};

use super::{Extensions, Kind, Sources, shipped, team_file};

/// What [`check`] found.
#[derive(Default)]
pub struct Checked {
    /// `None` if the file is too broken to tell.
    pub kind: Option<Kind>,
    /// Why it does not load.
    pub error: Option<FileError>,
    /// What loads, but can never work.
    pub mistakes: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The network that the file is, or that it names.
    pub network: Option<Network>,
    /// Its text with all that it extends. A team's is that of its network.
    pub merged: Option<String>,
    /// The names that it was read with.
    pub vocabulary: Vocabulary,
}

/// Checks a team with the files that it names, or one of those. `path` may be a shipped name.
/// A file that is no team is checked in a team, whose scripts, messages and plays it may name: in
/// `team`, or else in its namesake, or else in the default.
pub fn check(path: &Path, team: Option<&Path>) -> Checked {
    let mut checked = Checked::default();
    checked.error = checked.examine(path, team).err();
    let is_part = matches!(checked.kind, Some(Kind::Network | Kind::Evaluators | Kind::Play));
    if is_part && team.is_none() {
        checked.error = checked.error.map(suggest_team);
    }
    checked
}

/// A name with a dot that is like no known one is most likely a team's own.
fn suggest_team(error: FileError) -> FileError {
    let message = error.message();
    let name = message.strip_prefix("unknown ").and_then(|rest| rest.split('`').nth(1));
    if name.is_some_and(|name| name.contains('.')) && !message.contains("did you mean") {
        return error.with_help(
            "if a team's script, message or play gives it, name that team with `--team`",
        );
    }
    error
}

impl Checked {
    fn examine(&mut self, path: &Path, team: Option<&Path>) -> Result<(), FileError> {
        let (source, directory) = Kind::Team.find(path).or_else(|error| {
            Kind::SHIPPED.iter().find_map(|kind| kind.find(path).ok()).ok_or(error)
        })?;
        let unknown = || {
            let kinds = "a team, a network, a formation, a set play, a scenario, evaluators, models or a .lua script";
            FileError::new(&source.name, format!("this is not {kinds}"))
        };
        let is_script = has_extension(Path::new(&source.name), "lua");
        let kind = match is_script {
            true => Kind::Script,
            false if Scenario::resembles(&source) => Kind::Scenario,
            false => {
                let document = Document::parse(&source)?;
                if document.top().all_entries().is_empty() {
                    return Err(FileError::new(&source.name, "this file is empty"));
                }
                Kind::of(&document).ok_or_else(unknown)?
            }
        };
        self.kind = Some(kind);
        let source = kind.complete(&source, directory.as_deref())?;
        self.merged = Some(source.text.clone());
        let extensions = Extensions::installed();
        let read = |team: &Path| {
            let (team, place) = Kind::Team.find(team)?;
            Sources::read(team, place.as_deref(), &extensions)
        };
        let namesake = match &directory {
            Some(directory) => {
                directory.join("../teams").join(path.file_name().unwrap_or_default())
            }
            None => path.into(),
        };
        let mut sources = match team {
            Some(team) => read(team)?,
            None => read(&namesake)
                .or_else(|_| Sources::read(shipped::default_team(), None, &extensions))?,
        };
        match kind {
            Kind::Formation => return Formation::parse(&source).map(drop),
            Kind::Scenario => return Scenario::parse(&source).map(drop),
            Kind::Models => return Models::parse(&source).map(drop),
            Kind::Script => {
                let name = team_file::name_of_file(&source.name);
                let budget = &sources.file.tuning.script;
                let scripts = Scripts::load([(&name, &source)], budget, &mut sources.catalog)?;
                // Which other scripts there are, only a team can tell.
                let is_known = |script: &str| script.eq_ignore_ascii_case(&name);
                self.mistakes = scripts.faulty_calls(&sources.catalog, &is_known);
                return Ok(());
            }
            Kind::Play => {
                sources.plays.insert(team_file::name_of_file(&source.name), source);
                return sources.playbook().map(drop);
            }
            Kind::Network if Coaching::resembles(&source) => {
                let network = Coaching::parse(&source)?;
                self.warnings = network.warnings(&source);
                (self.network, self.vocabulary) = (Some(network), Coaching::vocabulary());
                return Ok(());
            }
            Kind::Network => (sources.network, sources.evaluators) = (source, None),
            Kind::Evaluators => sources.evaluators = Some(source),
            Kind::Team => sources = Sources::read(source, directory.as_deref(), &extensions)?,
        }
        let ((mut network, catalog, scripts), playbook) = (sources.brain()?, sources.playbook());
        network
            .tested_elsewhere
            .extend(playbook.iter().flat_map(|it| &it.network.tested_elsewhere));
        self.merged = Some(sources.evaluators.as_ref().unwrap_or(&sources.network).text.clone());
        self.mistakes = sources.mistakes(&network, &catalog, &scripts);
        self.warnings = network.warnings(sources.evaluators.as_ref().unwrap_or(&sources.network));
        (self.network, self.vocabulary) = (Some(network), catalog.vocabulary);
        if kind == Kind::Team { playbook.map(drop) } else { Ok(()) }
    }
}

impl Kind {
    /// The kind whose keys the file has most of, misspelt ones included.
    pub fn of(document: &Document) -> Option<Self> {
        let entries = document.top().all_entries();
        let matches = |keys: &[&str]| {
            let near = entries.iter().filter(|entry| nearest_name(entry.key(), keys).is_some());
            let exact = entries.iter().filter(|entry| find_name(entry.key(), keys).is_some());
            (near.count(), exact.count())
        };
        let kinds = [
            (Self::Play, SetPlay::KEYS),
            (Self::Models, Models::KEYS),
            (Self::Formation, Formation::KEYS),
            (Self::Evaluators, Network::EVALUATORS_KEYS),
            (Self::Network, Network::KEYS),
            (Self::Team, team_file::KEYS),
        ];
        let counts = kinds.map(|(kind, keys)| {
            (kind, matches(&[keys, if kind.may_extend() { &HEIR_KEYS } else { &[] }].concat()))
        });
        let (kind, (near, _)) = counts.into_iter().max_by_key(|(_, count)| *count)?;
        (near > 0).then_some(kind)
    }
}
