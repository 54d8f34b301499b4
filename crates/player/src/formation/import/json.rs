//! librcsc's JSON layout.

use reasm_base::files::{FileError, Source};
use reasm_rules::protocol::TEAM_SIZE;
use serde_json::Value;

use super::sheet::{Coordinates, Method, Sheet};

pub(super) fn read(source: &Source, sheet: &mut Sheet) -> Result<(), FileError> {
    let root: Value = serde_json::from_str(&source.text).map_err(|error| {
        let before = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        source.error(at..at + 1, error)
    })?;
    fill(&root, sheet).map_err(|cause| FileError::new(&source.name, cause))
}

fn fill(root: &Value, sheet: &mut Sheet) -> Result<(), String> {
    Method::named(text(root, "method")?)?;
    let roles = list(root, "role")?;
    for unum in 1..=TEAM_SIZE {
        let role = roles.iter().find(|role| number(role, "number") == Ok(unum as f64));
        let role = role.ok_or_else(|| format!("`role` lacks number {unum}"))?;
        read_role(role, unum - 1, sheet).map_err(|cause| format!("in role {unum}, {cause}"))?;
    }
    for (index, sample) in list(root, "data")?.iter().enumerate() {
        read_sample(sample, sheet).map_err(|cause| format!("in sample {index}, {cause}"))?;
    }
    Ok(())
}

fn read_role(role: &Value, player: usize, sheet: &mut Sheet) -> Result<(), String> {
    sheet.roles[player] = text(role, "name")?.to_owned();
    sheet.pair(player, number(role, "pair")?)
}

fn read_sample(sample: &Value, sheet: &mut Sheet) -> Result<(), String> {
    let mut coordinates = Coordinates::default();
    for (unum, point) in coordinates.iter_mut().enumerate() {
        let key = if unum == 0 { "ball".to_owned() } else { unum.to_string() };
        let place = child(sample, &key)?;
        let axis = |axis| number(place, axis).map_err(|cause| format!("under `{key}`, {cause}"));
        *point = [axis("x")?, axis("y")?];
    }
    sheet.add_sample(coordinates)
}

fn child<'a>(object: &'a Value, key: &str) -> Result<&'a Value, String> {
    let mut entries = object.as_object().into_iter().flatten();
    let found = entries.find(|(own, _)| own.eq_ignore_ascii_case(key));
    found.map(|(_, value)| value).ok_or_else(|| format!("`{key}` is missing"))
}

fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str, String> {
    child(object, key)?.as_str().map(str::trim).ok_or_else(|| format!("`{key}` must be text"))
}

fn list<'a>(object: &'a Value, key: &str) -> Result<&'a Vec<Value>, String> {
    child(object, key)?.as_array().ok_or_else(|| format!("`{key}` must be a list"))
}

/// Boost, with which these files are also written, puts numbers in quotes.
fn number(object: &Value, key: &str) -> Result<f64, String> {
    let value = child(object, key)?;
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.ok_or_else(|| format!("`{key}` must be a number, not {value}"))
}
