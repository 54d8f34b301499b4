//! Changing one value in a TOML file, with its comments and layout kept.

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{Document, FileError, Source};

/// Sets the value under a path of keys, which match in any letter case. What is missing is added.
pub fn set_value(
    source: &mut Source,
    keys: &[&str],
    value: impl Into<toml_edit::Value>,
) -> Result<(), FileError> {
    let value = value.into();
    let document = Document::parse(source)?;
    let present =
        keys.iter().try_fold(document.top(), |table, key| table.child(key)).map(|old| old.span());
    drop(document);
    if let Some(span) = present {
        source.text.replace_range(span, &value.to_string());
        return Ok(());
    }
    let mut document: DocumentMut =
        source.text.parse().map_err(|error| FileError::new(&source.name, error))?;
    let mut item = document.as_item_mut();
    for key in keys {
        let no_table =
            || FileError::new(&source.name, format!("there is no table to put `{key}` in"));
        let table = item.as_table_like_mut().ok_or_else(no_table)?;
        let spelt = spelling(table, key);
        let mut empty = Table::new();
        empty.set_implicit(true);
        if !table.contains_key(&spelt) {
            table.insert(&spelt, Item::Table(empty));
        }
        item = &mut item[&spelt];
    }
    *item = Item::Value(value);
    source.text = document.to_string();
    Ok(())
}

/// A key as a table spells it, if it has it in any letter case.
pub fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(own, _)| own);
    keys.find(|own| own.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_replaced_or_added_and_the_rest_stays() {
        let mut source =
            Source::new("a.toml", "# Ours.\nin = { a = 1 }\n[Shot]\nPower  = 1 # full\n");
        set_value(&mut source, &["shot", "power"], 0.5).unwrap();
        set_value(&mut source, &["shot", "range"], 20).unwrap();
        set_value(&mut source, &["in", "b", "c"], 2).unwrap();
        set_value(&mut source, &["tuning", "pass", "name"], "a\"b").unwrap();
        let (inline, rest) = source.text.split_once("\n[Shot]").unwrap();
        assert_eq!(inline.replace(' ', ""), "#Ours.\nin={a=1,b={c=2}}");
        assert_eq!(rest, "\nPower  = 0.5 # full\nrange = 20\n\n[tuning.pass]\nname = 'a\"b'\n");
    }
}
