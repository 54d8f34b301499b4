//! What a script's goal remembers between two calls. It is plain data, so it can be cloned.

use std::fmt;

/// Whole numbers come before text, each in rising order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Whole(i64),
    Text(String),
}

#[derive(Clone, Debug)]
pub enum Plain {
    Key(Key),
    Boolean(bool),
    Number(f64),
    Table(Memory),
}

/// A table, by its sorted keys.
#[derive(Clone, Debug, Default)]
pub struct Memory(pub Vec<(Key, Plain)>);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
