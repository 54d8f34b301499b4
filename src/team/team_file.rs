//! The team file: a name, the files that the team is made of, and its settings.

use super::policies::Declared;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use reasm_base::files::{Document, FileError, Source, Value, set_value};
use reasm_mind::idle::Habits;
use reasm_mind::network::Vocabulary;
use reasm_player::signals::{MessageForm, is_name, plain_name};
use reasm_player::{Catalog, MAX_SET_PLAYS, SteeringProfiles, Tuning};
use reasm_rules::protocol::TeamName;

use super::{Extensions, Kind, shipped};

const FORMAT_VERSION: u64 = 1;
pub const EXTENDS: &str = "extends";
pub const COACH: &str = "coach";
pub const FORMATIONS: &str = "formations";
pub const KEYS: &[&str] = &[
    EXTENDS,
    "name",
    "network",
    "evaluators",
    "formation",
    "formations",
    "models",
    "coach",
    "scripts",
    "plays",
    "messages",
    "policies",
    "personalities",
    "parameters",
    "tuning",
    "steering",
    "idle",
];

#[derive(Default)]
pub struct TeamFile {
    pub name: TeamName,
    pub network: Reference,
    pub evaluators: Option<Reference>,
    pub formation: Reference,
    pub models: Reference,
    /// By name: those that it inherits, with the team's own laid over them.
    pub scripts: BTreeMap<String, Reference>,
    /// By name, likewise.
    pub plays: BTreeMap<String, Reference>,
    pub policies: BTreeMap<String, Declared>,
    /// The other formations by name, those of the nearest file first.
    pub formations: Vec<(String, Reference)>,
    pub coach: Reference,
    pub messages: Vec<MessageForm>,
    pub tuning: Tuning,
    pub steering: SteeringProfiles,
    pub habits: Habits,
}

/// A path or a shipped name.
#[derive(Default)]
pub struct Reference {
    pub text: String,
    /// The file that gives it, by its place in the lineage: 0 is the team's own.
    pub depth: usize,
    /// Where that file gives it.
    pub span: Range<usize>,
}

impl TeamFile {
    /// Reads files of which each prevails over those after it.
    pub fn parse(vocabulary: &Vocabulary, lineage: &[&Source]) -> Result<Self, FileError> {
        let mut file = Self::default();
        for (depth, source) in lineage.iter().enumerate().rev() {
            file.overlay(vocabulary, source, depth)?;
        }
        Ok(file)
    }

    /// The depth of the nearest file that names the network or the evaluators.
    pub fn brain_depth(&self) -> usize {
        self.evaluators.as_ref().unwrap_or(&self.network).depth
    }

    /// The files that it names one by one, each with the keys under which it does.
    fn references(&self) -> impl Iterator<Item = (Kind, Vec<&str>, &Reference)> {
        let named = [
            (Kind::Network, Some(&self.network)),
            (Kind::Formation, Some(&self.formation)),
            (Kind::Models, Some(&self.models)),
            (Kind::Evaluators, self.evaluators.as_ref()),
        ];
        let named = named.into_iter().filter_map(|(kind, it)| Some((kind, vec![kind.name()], it?)));
        let others = self
            .formations
            .iter()
            .map(|(name, it)| (Kind::Formation, vec![FORMATIONS, name, "file"], it));
        named.chain(others).chain([(Kind::Network, vec![COACH], &self.coach)])
    }

    fn overlay(
        &mut self,
        vocabulary: &Vocabulary,
        source: &Source,
        depth: usize,
    ) -> Result<(), FileError> {
        let document = Document::parse(source)?;
        check_is_team(&document, source)?;
        let root = document.root(FORMAT_VERSION, KEYS)?;
        if let Some(name) = root.get("name") {
            self.name = parse_name(name.text()?.trim()).map_err(|cause| name.error(cause))?;
        }
        let reference = |value| Reference::read(value, depth);
        root.update("network", &mut self.network, reference)?;
        root.update("formation", &mut self.formation, reference)?;
        root.update("models", &mut self.models, reference)?;
        root.update("evaluators", &mut self.evaluators, |it| reference(it).map(Some))?;
        root.update(COACH, &mut self.coach, reference)?;
        self.scripts.append(&mut by_name(Kind::Script, root.list("scripts")?, depth)?);
        self.plays.append(&mut by_name(Kind::Play, root.list("plays")?, depth)?);
        if self.plays.len() > MAX_SET_PLAYS {
            return Err(root
                .require("plays")?
                .error(format!("a team has at most {MAX_SET_PLAYS} set plays")));
        }
        for entry in root.read(FORMATIONS, Value::entries)?.unwrap_or_default().into_iter().rev() {
            let (name, table) = (plain_name(entry)?, entry.table(&["file", "when"])?);
            table.require("when")?;
            self.formations.retain(|(other, _)| *other != name);
            self.formations.insert(0, (name, reference(table.require("file")?)?));
        }
        for entry in root.read("messages", Value::entries)?.unwrap_or_default() {
            MessageForm::add(&mut self.messages, entry)?;
        }
        for entry in root.read("policies", Value::entries)?.unwrap_or_default() {
            self.policies.extend([Declared::read(entry, depth)?]);
        }
        root.read("tuning", |tables| self.tuning.overlay(tables))?;
        root.read("steering", |table| self.steering.overlay(table))?;
        root.read("idle", |table| self.habits.overlay(table, &vocabulary.features))?;
        Ok(())
    }
}

/// The scripts or set plays of a list, by the names that modules call them.
fn by_name(
    kind: Kind,
    list: Vec<Value>,
    depth: usize,
) -> Result<BTreeMap<String, Reference>, FileError> {
    let mut named = BTreeMap::new();
    for value in list {
        let reference = Reference::read(value, depth)?;
        let name = name_of_file(&reference.text);
        if kind == Kind::Play && !is_name(&name) {
            return Err(value
                .error("a set play's file is named with letters, digits and `_`, before `.toml`"));
        }
        if let Some(twin) = named.insert(name, reference) {
            return Err(value.error(format!(
                "this {} has the same name as `{}`",
                kind.name(),
                twin.text
            )));
        }
    }
    Ok(named)
}

/// Refuses a file of another kind, and one of a newer version or with an unknown key.
pub fn check_is_team(document: &Document, source: &Source) -> Result<(), FileError> {
    let Some(other) = Kind::of(document).filter(|&kind| kind != Kind::Team).map(Kind::name) else {
        return document.root(FORMAT_VERSION, KEYS).map(drop);
    };
    let line = match other {
        "play" => format!("plays = [{:?}]", source.name),
        _ => format!("{other} = {:?}", source.name),
    };
    let article = if other.ends_with('s') { "a file of" } else { "a" };
    Err(FileError::new(&source.name, format!("this is {article} {other}, not a team"))
        .with_help(format!("name it in a team file, with the line {line}")))
}

/// What modules call a script or a set play: its file's name, without the ending.
pub fn name_of_file(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    file.trim_end_matches(".gz").trim_end_matches(".lua").trim_end_matches(".toml").to_owned()
}

impl Reference {
    pub fn read(value: Value, depth: usize) -> Result<Self, FileError> {
        Ok(Self { text: value.text()?.trim().replace('\\', "/"), depth, span: value.span() })
    }

    /// Reads the file. A shipped name always means the shipped file; a path starts from the
    /// directory of the file that gives it.
    pub fn follow(&self, kind: Kind, giver: &Layer) -> Result<Layer, FileError> {
        let directory = giver.directory.as_deref();
        let name = if directory.is_some() { &self.text } else { self.shipped_name() };
        if let Some(source) = kind.shipped_file(name) {
            return Ok(Layer::without_directory(source));
        }
        let path = directory.unwrap_or(Path::new("")).join(&self.text);
        if matches!(path.try_exists(), Ok(false)) || self.text.is_empty() {
            let cause = format!(
                "there is no file `{}`, and no shipped {} of that name",
                path.display(),
                kind.name()
            );
            let error = giver.source.error(self.span.clone(), cause);
            return Err(error.with_help(kind.advice(&self.text)));
        }
        Ok(Layer { source: Source::read(&path)?, directory: path.parent().map(Path::to_owned) })
    }

    /// A shipped team may name another shipped file by its path in the repository.
    fn shipped_name(&self) -> &str {
        self.text.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml")
    }
}

/// A shipped team's text for a directory that has every shipped file where [`Kind::path_of`] puts
/// it. It names the copies there, and extends the copy of its base or of the default team.
pub fn among_copies(name: &str, text: &str) -> Result<Source, FileError> {
    let mut team = Source::new(name, text);
    let catalog = Catalog::new(&Extensions::installed());
    let file = TeamFile::parse(&catalog.vocabulary, &[&team, &shipped::default_team()])?;
    let copy = |kind: Kind, name: &str| format!("../{}", kind.path_of(name));
    if name != shipped::DEFAULT {
        let base = Layer::without_directory(team.clone()).base()?;
        let base = base.as_ref().map_or(shipped::DEFAULT, Reference::shipped_name);
        set_value(&mut team, &[EXTENDS], format!("{base}.toml"))?;
    }
    for (kind, keys, reference) in file.references().filter(|(.., it)| it.depth == 0) {
        set_value(&mut team, &keys, copy(kind, reference.shipped_name()))?;
    }
    for (kind, key, named) in
        [(Kind::Script, "scripts", &file.scripts), (Kind::Play, "plays", &file.plays)]
    {
        let own = named.iter().filter(|(_, it)| it.depth == 0);
        let paths = Vec::from_iter(own.map(|(name, _)| copy(kind, name)));
        if !paths.is_empty() {
            set_value(&mut team, &[key], toml_edit::Value::from_iter(paths))?;
        }
    }
    Ok(team)
}

/// A team name, if the server would take it.
pub fn parse_name(name: &str) -> Result<TeamName, String> {
    let allowed =
        |character: char| character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '+');
    TeamName::from(name).ok().filter(|name| !name.is_empty() && name.chars().all(allowed)).ok_or_else(|| {
        format!("the server would refuse the team name {name:?}: it takes 1 to 15 of A-Z, a-z, 0-9, `_`, `-` and `+`")
    })
}

/// One team file of a lineage.
pub struct Layer {
    pub source: Source,
    /// Where its paths start from; a shipped file has none.
    pub directory: Option<PathBuf>,
}

impl Layer {
    pub fn without_directory(source: Source) -> Self {
        Self { source, directory: None }
    }

    /// What it extends, unless that is the shipped default, which lies under every team.
    pub fn base(&self) -> Result<Option<Reference>, FileError> {
        let document = Document::parse(&self.source)?;
        check_is_team(&document, &self.source)?;
        let base = document.top().child(EXTENDS).map(|it| Reference::read(it, 0)).transpose()?;
        Ok(base.filter(|base| !base.text.eq_ignore_ascii_case(shipped::DEFAULT)))
    }

    pub fn check_not_empty(&self) -> Result<(), FileError> {
        if !Document::parse(&self.source)?.top().all_entries().is_empty() {
            return Ok(());
        }
        Err(FileError::new(&self.source.name, "this team file is empty")
            .with_help("to play as the default team, write extends = \"default\""))
    }
}
