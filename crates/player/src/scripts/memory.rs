//! Copying a memory into Lua before a call, and out of it afterwards.

use mlua::{FromLua, IntoLua, Lua, Table, Value};

use super::refuse;
use crate::behaviors::Memory;
use crate::behaviors::memory::{Key, Plain};

/// A memory holds at most so many values, and no text longer than so many bytes.
const MAX_VALUES: usize = 256;
const MAX_TEXT_BYTES: usize = 256;
/// This also ends a table that holds itself.
const MAX_DEPTH: usize = 8;

/// Lua's own order depends on addresses.
pub fn sorted_keys(table: &Table) -> mlua::Result<Vec<Key>> {
    let mut keys = Vec::new();
    table.for_each(|key: Key, _: Value| {
        keys.push(key);
        Ok(())
    })?;
    keys.sort();
    Ok(keys)
}

impl Key {
    fn of(value: &Value) -> mlua::Result<Self> {
        match value {
            Value::Integer(whole) => Ok(Self::Whole(*whole)),
            Value::String(text) if text.as_bytes().len() <= MAX_TEXT_BYTES => {
                Ok(Self::Text(text.to_str()?.to_owned()))
            }
            Value::String(_) => refuse(format!("this text is longer than {MAX_TEXT_BYTES} bytes")),
            _ => refuse("a name or a key must be text or a whole number"),
        }
    }
}

impl FromLua for Key {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        Self::of(&value)
    }
}

impl IntoLua for Key {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Self::Whole(whole) => whole.into_lua(lua),
            Self::Text(text) => text.into_lua(lua),
        }
    }
}

impl Memory {
    pub fn of(table: &Table) -> mlua::Result<Self> {
        Self::read(table, 0, &mut 0)
    }

    fn read(table: &Table, depth: usize, count: &mut usize) -> mlua::Result<Self> {
        let keys = sorted_keys(table)?;
        *count += keys.len();
        if *count > MAX_VALUES || depth > MAX_DEPTH {
            return refuse(format!(
                "a memory holds at most {MAX_VALUES} values, {MAX_DEPTH} tables deep"
            ));
        }
        let entry = |key: Key| {
            let value = match table.get(key.clone())? {
                Value::Boolean(holds) => Plain::Boolean(holds),
                Value::Number(number) => Plain::Number(number),
                Value::Table(inner) => Plain::Table(Self::read(&inner, depth + 1, count)?),
                other @ (Value::Integer(_) | Value::String(_)) => Plain::Key(Key::of(&other)?),
                _ => {
                    return refuse(format!(
                        "`{key}` cannot be kept: a memory holds numbers, text, booleans and tables"
                    ));
                }
            };
            Ok((key, value))
        };
        keys.into_iter().map(entry).collect::<mlua::Result<_>>().map(Self)
    }

    pub fn to_table(&self, lua: &Lua) -> mlua::Result<Table> {
        let table = lua.create_table()?;
        for (key, value) in &self.0 {
            let value = match value {
                Plain::Key(it) => it.clone().into_lua(lua)?,
                Plain::Boolean(holds) => Value::Boolean(*holds),
                Plain::Number(number) => Value::Number(*number),
                Plain::Table(inner) => Value::Table(inner.to_table(lua)?),
            };
            table.set(key.clone(), value)?;
        }
        Ok(table)
    }
}
