//! A JSON Schema for each kind of file that users edit. It holds what the program's own readers
//! ask of each value while they load the shipped files, so it cannot drift from them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use reasm_arena::scenario::Scenario;
use reasm_base::files::{Demand, Document, Source, Survey, Value};
use serde_json::{Map, json};

use super::{Kind, Team, check};

/// Names to which a team can add its own, so that they are only offered.
const OPEN_NAMES: [&str; 3] = ["feature", "behavior", "profile"];
/// Keys whose tables, or names, depend on another of the user's tables.
const OPEN_KEYS: [&str; 2] = ["biases", "pass_to"];

static SURVEY: LazyLock<Survey> = LazyLock::new(|| {
    Survey::of(|| {
        samples(Kind::Scenario).for_each(|source| _ = Scenario::parse(&source));
        Kind::Team.shipped().iter().for_each(|(name, _)| _ = Team::shipped(name));
        let formations = Kind::Formation.shipped().iter().map(|(name, _)| Path::new(name));
        formations.for_each(|name| _ = check(name, None));
    })
});

/// Where `init` writes a kind's schema.
pub fn path_of(kind: Kind) -> String {
    format!("schemas/{}.json", kind.name())
}

/// Scripts are no TOML, and models are written by the program.
pub fn of(kind: Kind) -> Option<serde_json::Value> {
    if matches!(kind, Kind::Script | Kind::Models) {
        return None;
    }
    let mut shape = Shape::default();
    for source in samples(kind) {
        let document = Document::parse(&source).expect("a shipped file is TOML");
        shape.learn(document.top(), &source);
    }
    let mut schema = shape.to_json();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("reasm: {}", kind.name()).into();
    if kind.may_extend() {
        schema["properties"]["extends"] =
            json!({ "type": "string", "description": "a shipped name or a path" });
        schema["properties"]["remove"] =
            json!({ "type": ["array", "string"], "items": { "type": "string" } });
    }
    Some(schema)
}

fn samples(kind: Kind) -> impl Iterator<Item = Source> {
    kind.shipped()
        .iter()
        .filter_map(move |(name, _)| kind.complete(&kind.shipped_file(name)?, None).ok())
}

/// All that has been asked of the values at one path.
#[derive(Default)]
struct Shape {
    types: BTreeSet<&'static str>,
    takes_any_type: bool,
    range: Option<[f64; 2]>,
    names: BTreeSet<String>,
    takes_other_names: bool,
    description: Option<String>,
    /// If the keys are fixed.
    keys: BTreeMap<String, Shape>,
    /// If the user chooses the keys.
    entries: Option<Box<Shape>>,
    items: Option<Box<Shape>>,
}

impl Shape {
    fn learn(&mut self, value: Value, source: &Source) {
        let (demands, is_open) = (value.demands(&SURVEY), OPEN_KEYS.contains(&value.key()));
        for demand in demands {
            match demand {
                Demand::Type(name) => _ = self.types.insert(name),
                Demand::AnyType => self.takes_any_type = true,
                Demand::Range(range) => {
                    let [least, most] = self.range.unwrap_or([f64::MAX, f64::MIN]);
                    self.range = Some([least.min(*range.start()), most.max(*range.end())]);
                }
                Demand::Keys(keys) if !is_open => {
                    keys.iter().for_each(|key| _ = self.keys.entry(key.clone()).or_default());
                }
                Demand::OneOf(what, names) if !is_open => {
                    self.takes_other_names |= OPEN_NAMES.contains(&&**what);
                    self.names.extend(names.iter().cloned());
                }
                _ => {}
            }
        }
        let comment = source.text[value.span().end..]
            .lines()
            .next()
            .and_then(|rest| rest.trim().strip_prefix("# "));
        self.description = self.description.take().or(comment.map(String::from));
        for entry in value.all_entries().into_iter().filter(|_| !demands.is_empty()) {
            match self.keys.get_mut(&entry.key().to_ascii_lowercase()) {
                Some(shape) => shape.learn(entry, source),
                None => self.entries.get_or_insert_default().learn(entry, source),
            }
        }
        for item in value.list().unwrap_or_default() {
            self.items.get_or_insert_default().learn(item, source);
        }
    }

    fn to_json(&self) -> serde_json::Value {
        let mut schema = Map::new();
        let mut put = |key: &str, value| schema.insert(key.into(), value);
        if !self.takes_any_type && !self.types.is_empty() {
            put("type", json!(self.types));
        }
        if let Some([least, most]) = self.range {
            put("minimum", least.into());
            put("maximum", most.into());
        }
        if !self.names.is_empty() {
            let is_closed = !self.takes_other_names && !self.takes_any_type;
            let others = if self.takes_other_names {
                json!({})
            } else {
                json!({ "not": { "type": "string" } })
            };
            match is_closed {
                true => put("enum", json!(self.names)),
                false => put("anyOf", json!([{ "enum": self.names }, others])),
            };
        }
        if !self.keys.is_empty() {
            let keys = self.keys.iter().map(|(key, shape)| (key.clone(), shape.to_json()));
            put("properties", Map::from_iter(keys).into());
            put("additionalProperties", false.into());
        } else if let Some(entries) = &self.entries {
            put("additionalProperties", entries.undescribed());
        }
        if let Some(items) = &self.items {
            put("items", items.undescribed());
        }
        if let Some(description) = &self.description {
            put("description", json!(description));
        }
        schema.into()
    }

    /// A comment on one entry or item says nothing of the others.
    fn undescribed(&self) -> serde_json::Value {
        let mut schema = self.to_json();
        schema.as_object_mut().and_then(|schema| schema.remove("description"));
        schema
    }
}
