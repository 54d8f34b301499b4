//! Drawing and changing a set play, with its file's comments and layout kept.

use anyhow::Context;
use reasm_base::files::{Document, FileError, Source, spelling};
use reasm_base::geometry::Place;
use reasm_player::set_play::{PlayRole, PlayStep, RECEIVE, SetPlay};
use serde::Deserialize;
use serde_json::json;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use crate::team::Team;

/// Roles and steps are counted from 0.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// A step's place, or with no step the place where the role waits.
    Move {
        role: usize,
        step: Option<usize>,
        to: Place,
    },
    AddRole {
        name: String,
        at: Place,
    },
    RemoveRole(usize),
    AddStep {
        role: usize,
        step: NewStep,
    },
    RemoveStep {
        role: usize,
        step: usize,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NewStep {
    GoTo(Place),
    KickTo(Place),
    PassTo(String),
    Wait(i64),
    /// `receive`, or a behavior.
    Named(String),
}

pub fn parse(source: &Source, team: &Team) -> Result<SetPlay, FileError> {
    let playbook = &team.playbook;
    SetPlay::parse(source, &playbook.network, &playbook.catalog.vocabulary, &playbook.formation)
}

pub fn sketch(source: &Source, team: &Team) -> anyhow::Result<serde_json::Value> {
    let play = parse(source, team)?;
    let step = |step: &PlayStep| match *step {
        PlayStep::GoTo(to) => json!({ "text": "go to", "kind": "run", "to": Place::from(to) }),
        PlayStep::KickTo { place, .. } => {
            json!({ "text": "kick to", "kind": "kick", "to": Place::from(place) })
        }
        PlayStep::PassTo(role) => {
            json!({ "text": format!("pass to {}", play.roles[role].name), "kind": "pass", "role": role })
        }
        PlayStep::PassIfSafe { ref roles, .. } => {
            let names = Vec::from_iter(roles.iter().map(|role| &*play.roles[*role].name));
            let text = format!("pass to {}, if safe", names.join(" or "));
            json!({ "text": text, "kind": "pass", "role": roles[0] })
        }
        PlayStep::Wait(cycles) => json!({ "text": format!("wait {cycles}"), "kind": "wait" }),
        PlayStep::Receive => json!({ "text": RECEIVE, "kind": RECEIVE }),
        PlayStep::Behavior { behavior, .. } => {
            json!({ "text": team.playbook.catalog.vocabulary.behaviors[behavior], "kind": "behavior" })
        }
    };
    let role = |role: &PlayRole| json!({ "name": role.name, "at": role.at.map(Place::from), "steps": Vec::from_iter(role.steps.iter().map(step)) });
    Ok(
        json!({ "relative": play.is_relative, "roles": Vec::from_iter(play.roles.iter().map(role)) }),
    )
}

fn point(Place { x, y }: Place) -> Value {
    Array::from_iter([x, y]).into()
}

impl Change {
    pub fn apply(self, source: &Source) -> anyhow::Result<Source> {
        let text = match self {
            Self::Move { role, step, to } => {
                moved(source, role, step, to).context("there is no such place")?
            }
            change => {
                let mut document: DocumentMut = source.text.parse()?;
                let key = spelling(document.as_table(), "role");
                let roles = std::mem::take(&mut document[&key]).into_array_of_tables();
                let mut roles = roles.ok().context("the roles are no list of tables")?;
                change.apply_to(&mut roles).context("there is no such role or step")?;
                document[&key] = Item::ArrayOfTables(roles);
                document.to_string()
            }
        };
        Ok(Source::new(&source.name, &text))
    }

    fn apply_to(self, roles: &mut ArrayOfTables) -> Option<()> {
        match self {
            Self::Move { .. } => return None,
            Self::AddRole { name, at } => {
                roles.push(Table::from_iter([("name", value(name)), ("at", value(point(at)))]))
            }
            Self::RemoveRole(role) => _ = (role < roles.len()).then(|| roles.remove(role))?,
            Self::AddStep { role, step } => steps_of(roles.get_mut(role)?)?.push(step.written()),
            Self::RemoveStep { role, step } => {
                let steps = steps_of(roles.get_mut(role)?)?;
                (step < steps.len()).then(|| steps.remove(step))?;
            }
        }
        Some(())
    }
}

impl NewStep {
    fn written(self) -> Value {
        let entry = match self {
            Self::Named(name) => return name.into(),
            Self::GoTo(to) => ("go_to", point(to)),
            Self::KickTo(to) => ("kick_to", point(to)),
            Self::PassTo(role) => ("pass_to", role.into()),
            Self::Wait(cycles) => ("wait", cycles.into()),
        };
        InlineTable::from_iter([entry]).into()
    }
}

fn steps_of(role: &mut Table) -> Option<&mut Array> {
    let key = spelling(role, "steps");
    let steps = role.entry(&key).or_insert(value(Array::new()));
    *steps = value(std::mem::take(steps).into_value().ok()?);
    steps.as_array_mut()
}

fn moved(source: &Source, role: usize, step: Option<usize>, to: Place) -> Option<String> {
    let document = Document::parse(source).ok()?;
    let role = *document.top().child("role")?.list().ok()?.get(role)?;
    let place = match step {
        None => role.child("at")?,
        Some(step) => {
            let step = *role.child("steps")?.list().ok()?.get(step)?;
            step.child("go_to").or(step.child("kick_to"))?
        }
    };
    Some(source.edited(vec![(place.span(), format!("[{}, {}]", to.x, to.y))]))
}
