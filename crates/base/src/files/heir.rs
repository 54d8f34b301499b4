//! Laying a file of changes over the file that it extends.
//!
//! The result is an ordinary file, whose errors point into whichever of the two gave the place.

use std::ops::Range;
use std::sync::Arc;

use super::read::Origin;
use super::{Document, FileError, Source, Survey, Value, suggestion};

/// The keys that only a file of changes has.
pub const HEIR_KEYS: [&str; 2] = ["extends", "remove"];
/// A table in a list is known by the first of these that it has.
const IDENTITIES: [&str; 2] = ["name", "ball"];

struct Node<'a> {
    value: Value<'a>,
    source: &'a Arc<Source>,
    /// A table's entries, or a list's items.
    parts: Vec<Node<'a>>,
}

/// The tables at the top are merged key by key, and lists of tables item by item. Whatever else
/// the heir gives replaces the base's.
pub fn inherit(heir: &Source, base: &Source) -> Result<Source, FileError> {
    Survey::aside(|| merge(heir, base))
}

fn merge(heir: &Source, base: &Source) -> Result<Source, FileError> {
    let sources = [heir, base].map(|source| Arc::new(source.clone()));
    let documents = [Document::parse(&sources[0])?, Document::parse(&sources[1])?];
    let mut changes = Node::of(documents[0].top(), &sources[0])?;
    let mut whole = Node::of(documents[1].top(), &sources[1])?;
    let removals = documents[0].top().child("remove").map(Value::one_or_more).transpose()?;
    removals.into_iter().flatten().try_for_each(|name| whole.remove(name))?;
    changes.parts.retain(|part| !HEIR_KEYS.iter().any(|key| part.has_key(key)));
    whole.overlay(changes, 0);
    let mut merged = Source::new(&heir.name, "");
    whole.write_file(&mut merged);
    Ok(merged)
}

impl<'a> Node<'a> {
    fn of(value: Value<'a>, source: &'a Arc<Source>) -> Result<Self, FileError> {
        let parts =
            if value.is_table() { value.entries()? } else { value.list().unwrap_or_default() };
        let parts = parts.into_iter().map(|part| Self::of(part, source));
        Ok(Self { value, source, parts: parts.collect::<Result<_, _>>()? })
    }

    fn has_key(&self, key: &str) -> bool {
        self.value.key().eq_ignore_ascii_case(key)
    }

    fn lists_tables(&self) -> bool {
        !self.value.is_table() && self.parts.first().is_some_and(|it| it.value.is_table())
    }

    fn identity(&self) -> Option<String> {
        let value = IDENTITIES.iter().find_map(|key| self.value.child(key))?;
        let place = || value.each(|it| Ok(it.finite()? + 0.0)).map(|it| format!("{it:?}"));
        value.text().map(|name| name.trim().to_ascii_lowercase()).or_else(|_| place()).ok()
    }

    /// Removes each entry of a table, and each item of a list, that has this name.
    fn remove(&mut self, name: Value) -> Result<(), FileError> {
        let (wanted, mut known) = (name.text()?.trim().to_ascii_lowercase(), Vec::new());
        for Node { value, parts, .. } in &mut self.parts {
            parts.retain(|part| {
                let key = value.is_table().then(|| part.value.key().to_ascii_lowercase());
                let own = key.or_else(|| part.identity());
                known.extend(own.clone());
                own.as_ref() != Some(&wanted)
            });
        }
        if known.contains(&wanted) {
            return Ok(());
        }
        let error = name.error(format!("the file that this extends has no `{wanted}`"));
        Err(error.with_help(suggestion(&wanted, known)))
    }

    fn overlay(&mut self, changes: Self, depth: usize) {
        if depth < 2 && self.value.is_table() && changes.value.is_table() {
            for change in changes.parts {
                match self.parts.iter_mut().find(|part| part.has_key(change.value.key())) {
                    Some(part) => part.overlay(change, depth + 1),
                    None => self.parts.push(change),
                }
            }
        } else if self.lists_tables() && changes.lists_tables() {
            // An item that the heir gives twice is added, and so left for the reader to refuse.
            let mut untouched = Vec::from_iter(self.parts.iter().map(Self::identity));
            for change in changes.parts {
                let identity = change.identity();
                match untouched.iter().position(|it| it.is_some() && *it == identity) {
                    Some(place) => {
                        untouched[place] = None;
                        self.parts[place].value = change.value;
                        self.parts[place].source = change.source;
                        self.parts[place].overlay(change, 1);
                    }
                    None => self.parts.push(change),
                }
            }
        } else {
            *self = changes;
        }
    }

    fn write_file(&self, out: &mut Source) {
        let has_head = |part: &&Self| {
            part.value.is_table()
                || part.lists_tables() && part.parts.iter().all(|it| it.value.is_table())
        };
        self.parts.iter().filter(|it| !has_head(it)).for_each(|part| part.write_line(out));
        for part in self.parts.iter().filter(has_head) {
            let is_list = !part.value.is_table();
            let tables = if is_list { &part.parts[..] } else { std::slice::from_ref(part) };
            for table in tables {
                out.text.push('\n');
                table.trace(out, table.value.span(), |out| {
                    out.text += if is_list { "[[" } else { "[" };
                    table.copy(out, table.value.key_span());
                    out.text += if is_list { "]]" } else { "]" };
                });
                out.text.push('\n');
                table.parts.iter().for_each(|entry| entry.write_line(out));
            }
        }
    }

    fn write_line(&self, out: &mut Source) {
        self.write_entry(out);
        out.text.push('\n');
    }

    fn write_entry(&self, out: &mut Source) {
        self.copy(out, self.value.key_span());
        out.text += " = ";
        self.write_value(out);
    }

    fn write_value(&self, out: &mut Source) {
        let [open, between, close] = match self.value {
            it if it.is_table() => ["{ ", ", ", " }"],
            _ if self.lists_tables() => ["[\n  ", ",\n  ", ",\n]"],
            it if it.list().is_ok() => ["[", ", ", "]"],
            it => return self.copy(out, it.span()),
        };
        self.trace(out, self.value.span(), |out| {
            out.text += open;
            for (place, part) in self.parts.iter().enumerate() {
                out.text += if place > 0 { between } else { "" };
                if self.value.is_table() { part.write_entry(out) } else { part.write_value(out) }
            }
            out.text += close;
        });
    }

    fn copy(&self, out: &mut Source, span: Range<usize>) {
        self.trace(out, span.clone(), |out| out.text += &self.source.text[span]);
    }

    /// Notes where the text that `write` adds comes from. Inner parts are noted first.
    fn trace(&self, out: &mut Source, span: Range<usize>, write: impl FnOnce(&mut Source)) {
        let start = out.text.len();
        write(out);
        let source = Arc::clone(self.source);
        out.origins.push(Origin { merged: start..out.text.len(), source, span });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "version = 1
[propositions]
near = { feature = 'a', ramp = [0, 1] }
far = '!near'

[[module]]
name = 'pass'
when = 'near'
[module.effects]
'!lost' = 0.5

[[module]]
name = 'clear'";

    fn merged(heir: &str) -> Result<Source, FileError> {
        inherit(&Source::new("heir.toml", heir), &Source::new("base.toml", BASE))
    }

    #[test]
    fn known_names_change_new_ones_are_added_and_removed_ones_go() {
        let heir = "extends = 'x'\nremove = ['Clear', 'far']\npropositions.NEAR.feature = 'b'
            module = [{ name = 'new' }, { Name = 'PASS', when = 'far' }]";
        let expected = "version = 1\n\n[propositions]\nNEAR = { feature = 'b' }\n\n[[module]]
Name = 'PASS'\nwhen = 'far'\neffects = { '!lost' = 0.5 }\n\n[[module]]\nname = 'new'\n";
        assert_eq!(merged(heir).unwrap().text, expected);
        let error = merged("\nremove = ['claer']").unwrap_err().to_string();
        assert!(error.starts_with("heir.toml:2: ") && error.contains("mean `clear`?"), "{error}");
    }

    #[test]
    fn an_error_points_into_the_file_that_gave_the_place() {
        let first = merged("[[module]]\nname = 'pass'\nwhen = 'near & odd'").unwrap();
        let second = inherit(&Source::new("last.toml", "\nother = 7"), &first).unwrap();
        for (text, place) in
            [("odd", "heir.toml:3:16"), ("0.5", "base.toml:10:11"), ("7", "last.toml:2:9")]
        {
            let start = second.text.find(text).unwrap();
            let report = second.error(start..start + text.len(), "wrong").report();
            assert!(report.contains(place), "{report}");
        }
    }

    #[test]
    fn a_list_that_mixes_tables_with_other_things_is_kept_for_its_reader_to_refuse() {
        let text = merged("module = [{ name = 'new' }, 7]").unwrap().text;
        assert!(text.contains("module = [") && text.contains("7,"), "{text}");
    }
}
