//! The team file: a name, the files that the team is made of, and its settings.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use super::Kind;
use crate::files::{Document, FileError, Source, Value, set_value};
use crate::mind::idle::Habits;
use crate::protocol::TeamName;
use crate::soccer::{SteeringProfiles, Tuning, vocabulary};

const FORMAT_VERSION: u64 = 1;
pub const KEYS: &[&str] = &[
    "name",
    "network",
    "evaluators",
    "formation",
    "models",
    "scripts",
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
    /// By name: the default team's, with the team's own laid over them.
    pub scripts: BTreeMap<String, Reference>,
    pub tuning: Tuning,
    pub steering: SteeringProfiles,
    pub habits: Habits,
}

/// A path or a shipped name.
#[derive(Default)]
pub struct Reference {
    text: String,
    /// Where the team's own file gives it; `None` if it is the default team's.
    span: Option<Range<usize>>,
}

impl TeamFile {
    /// Reads `source` over the `defaults`, of which later ones prevail.
    pub fn parse(source: &Source, defaults: &[&Source]) -> Result<Self, FileError> {
        let mut file = Self::default();
        for default in defaults {
            file.overlay(default)?;
        }
        (file.network.span, file.formation.span, file.models.span) = (None, None, None);
        file.scripts.values_mut().for_each(|script| script.span = None);
        file.overlay(source)?;
        Ok(file)
    }

    fn overlay(&mut self, source: &Source) -> Result<(), FileError> {
        let document = Document::parse(source)?;
        if let Some(other) = Kind::of(&document).filter(|&kind| kind != Kind::Team).map(Kind::name)
        {
            let help = format!("name it in a team file, with the line {other} = {:?}", source.name);
            return Err(FileError::new(
                &source.name,
                format!(
                    "this is {} {other}, not a team",
                    if other.ends_with('s') { "a file of" } else { "a" }
                ),
            )
            .with_help(help));
        }
        let root = document.root(FORMAT_VERSION, KEYS)?;
        if let Some(name) = root.get("name") {
            self.name = parse_name(name.text()?.trim()).map_err(|cause| name.error(cause))?;
        }
        for (key, reference) in [
            ("network", &mut self.network),
            ("formation", &mut self.formation),
            ("models", &mut self.models),
        ] {
            if let Some(value) = root.get(key) {
                *reference = Reference::read(value)?;
            }
        }
        self.evaluators = root.read("evaluators", Reference::read)?;
        let mut scripts = BTreeMap::new();
        for value in root.list("scripts")? {
            let script = Reference::read(value)?;
            if let Some(twin) = scripts.insert(script_name(&script.text), script) {
                return Err(
                    value.error(format!("this script has the same name as `{}`", twin.text))
                );
            }
        }
        self.scripts.append(&mut scripts);
        root.read("tuning", |tables| read_tuning(tables, &mut self.tuning))?;
        root.read("steering", |table| self.steering.overlay(table))?;
        root.read("idle", |table| self.habits.overlay(table, &vocabulary().features))?;
        Ok(())
    }
}

fn read_tuning(tables: Value, tuning: &mut Tuning) -> Result<(), FileError> {
    let mut names: Vec<_> = Tuning::KEYS.iter().map(|key| key.table).collect();
    names.dedup();
    let tables = tables.table(&names)?;
    for name in names {
        let keys = Tuning::KEYS.iter().filter(|key| key.table == name);
        let known: Vec<_> = keys.clone().map(|key| key.key).collect();
        let Some(table) = tables.read(name, |table| table.table(&known))? else { continue };
        for (key, value) in keys.filter_map(|key| Some((key, table.get(key.key)?))) {
            let number = value.number(key.min..=key.max)?;
            if key.whole && number.fract() != 0.0 {
                return Err(value.refused("a whole number"));
            }
            tuning.set(key, number);
        }
    }
    Ok(())
}

/// What modules call a script: its file's name, without the ending.
pub fn script_name(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    file.trim_end_matches(".gz").trim_end_matches(".lua").to_owned()
}

impl Reference {
    fn read(value: Value) -> Result<Self, FileError> {
        Ok(Self { text: value.text()?.trim().replace('\\', "/"), span: Some(value.span()) })
    }

    /// Reads the file. A shipped name always means the shipped file; a path starts from `directory`.
    pub fn follow(
        &self,
        kind: Kind,
        team: &Source,
        directory: Option<&Path>,
    ) -> Result<Source, FileError> {
        let directory = directory.filter(|_| self.span.is_some());
        let name = if directory.is_some() { &self.text } else { self.shipped_name() };
        if let Some(source) = kind.shipped_file(name) {
            return Ok(source);
        }
        let path = directory.unwrap_or(Path::new("")).join(&self.text);
        if matches!(path.try_exists(), Ok(false)) || self.text.is_empty() {
            let cause = format!(
                "there is no file `{}`, and no shipped {} of that name",
                path.display(),
                kind.name()
            );
            return Err(team
                .error(self.span.clone().unwrap_or_default(), cause)
                .with_help(kind.advice(&self.text)));
        }
        Source::read(&path)
    }

    /// A shipped team may name another shipped file by its path in the repository.
    pub fn shipped_name(&self) -> &str {
        self.text.rsplit('/').next().unwrap_or_default().trim_end_matches(".toml")
    }
}

/// A team file's text, pointed at other files. `path` is given each kind and the name that it has now.
pub fn with_references(
    team: &Source,
    path: impl Fn(Kind, &str) -> String,
) -> Result<Source, FileError> {
    let file = TeamFile::parse(team, &[&super::shipped::default_team()])?;
    let mut team = team.clone();
    let references = [
        (Kind::Network, file.network),
        (Kind::Formation, file.formation),
        (Kind::Models, file.models),
    ];
    for (kind, reference) in
        references.into_iter().chain(file.evaluators.map(|it| (Kind::Evaluators, it)))
    {
        set_value(&mut team, &[kind.name()], path(kind, reference.shipped_name()))?;
    }
    let scripts = file.scripts.keys().map(|name| path(Kind::Script, name));
    set_value(&mut team, &["scripts"], scripts.collect::<toml_edit::Value>())?;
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
