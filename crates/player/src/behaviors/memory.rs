//! What a script remembers between two calls. It is plain data, so it can be cloned.

use std::fmt;

/// Whole numbers come before text, each in rising order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Whole(i64),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Plain {
    Key(Key),
    Boolean(bool),
    Number(f64),
    Table(Memory),
}

/// A table, by its sorted keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory(pub Vec<(Key, Plain)>);

impl Memory {
    /// Takes in what a call has changed, key by key, so that several calls can share one memory.
    pub fn follow(&mut self, before: &Self, after: Self) {
        let has = |memory: &Self, key: &Key| memory.0.iter().any(|(own, _)| own == key);
        self.0.retain(|(key, _)| has(&after, key) || !has(before, key));
        for entry in after.0.into_iter().filter(|entry| !before.0.contains(entry)) {
            match self.0.binary_search_by(|(key, _)| key.cmp(&entry.0)) {
                Ok(place) => self.0[place] = entry,
                Err(place) => self.0.insert(place, entry),
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
