//! Noting what a format's reader asks of each value, so that a schema can be made from the code.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// One thing that a reader has asked of a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    /// By the name that JSON Schema gives the type.
    Type(&'static str),
    /// It has looked at the value's type, and so may take several.
    AnyType,
    Range(RangeInclusive<f64>),
    Keys(Vec<String>),
    /// What the names are of, and the names.
    OneOf(String, Vec<String>),
}

/// A value by its file's name and length, and the starts of its key and itself.
pub(super) type Address = (String, [usize; 3]);

#[derive(Default)]
pub struct Survey(pub(super) HashMap<Address, Vec<Demand>>);

thread_local! {
    static UNDER_WAY: RefCell<Option<Survey>> = const { RefCell::new(None) };
}

impl Survey {
    /// Notes all that is asked on this thread while `read` runs.
    pub fn of(read: impl FnOnce()) -> Self {
        UNDER_WAY.set(Some(Self::default()));
        read();
        UNDER_WAY.take().unwrap_or_default()
    }

    /// Runs `work` that looks at values without reading them as any format.
    pub(super) fn aside<T>(work: impl FnOnce() -> T) -> T {
        let survey = UNDER_WAY.take();
        let result = work();
        UNDER_WAY.set(survey);
        result
    }

    pub(super) fn note(entry: impl FnOnce() -> (Address, Demand)) {
        UNDER_WAY.with_borrow_mut(|survey| {
            let Some(Self(all)) = survey else { return };
            let (address, demand) = entry();
            let known = all.entry(address).or_default();
            if !known.contains(&demand) {
                known.push(demand);
            }
        });
    }
}
