//! Structs of named parameters with defaults, which can be set, listed, read and printed by name.

use std::fmt;

use reasm_base::files::nearest_name;

use super::sexpr;
use super::sexpr::{Number, Parsed};

/// A parameter's value. It prints as in a parameter message.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum ParameterValue<'a> {
    Switch(bool),
    Whole(i64),
    Real(f64),
    Text(&'a str),
}

impl fmt::Display for ParameterValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Switch(on) => u8::from(on).fmt(f),
            Self::Whole(value) => value.fmt(f),
            Self::Real(value) => Number(value).fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}

/// Why a parameter could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParameterError {
    #[error("there is no parameter `{name}`{}",
        suggestion.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default())]
    Unknown { name: String, suggestion: Option<&'static str> },
    #[error("`{name}` takes {expected}, not `{value}`")]
    BadValue { name: &'static str, expected: &'static str, value: String },
}

/// What the three tables of parameters have in common.
pub trait ParameterTable: Default {
    /// The parameters' names, in the order in which they print.
    const NAMES: &[&str];

    /// Sets a parameter from its text, which has no quotes. False if there is none of this name.
    fn set_if_known(&mut self, name: &str, value: &str) -> Result<bool, ParameterError>;

    /// Every name with its value.
    fn entries(&self) -> impl Iterator<Item = (&'static str, ParameterValue<'_>)>;

    /// Sets a parameter from its text, which has no quotes.
    fn set(&mut self, name: &str, value: &str) -> Result<(), ParameterError> {
        if self.set_if_known(name, value)? {
            return Ok(());
        }
        let suggestion = nearest_name(name, Self::NAMES.iter().copied());
        Err(ParameterError::Unknown { name: name.to_owned(), suggestion })
    }

    /// `(name value)…` up to a closing bracket. Unknown names are skipped; missing ones keep their
    /// defaults.
    fn parse_entries(input: &str) -> Parsed<'_, Self> {
        let mut table = Self::default();
        let (rest, ()) = sexpr::each_list(input, |entry| {
            let (after_name, name) = sexpr::word(entry)?;
            let (rest, value) = sexpr::atom(after_name).unwrap_or((after_name, ""));
            table
                .set_if_known(name, value)
                .map_or_else(|_| sexpr::refuse(entry), |_| Ok((rest, ())))
        })?;
        Ok((rest, table))
    }
}

/// A type that a parameter may have.
pub(super) trait Kind: Sized {
    const EXPECTED: &str;
    fn from_text(text: &str) -> Option<Self>;
    fn value(&self) -> ParameterValue<'_>;

    fn read(name: &'static str, text: &str) -> Result<Self, ParameterError> {
        let bad =
            || ParameterError::BadValue { name, expected: Self::EXPECTED, value: text.into() };
        Self::from_text(text).ok_or_else(bad)
    }
}

impl Kind for bool {
    const EXPECTED: &str = "true or false";
    fn from_text(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "1" | "true" | "on" | "yes" => Some(true),
            "0" | "false" | "off" | "no" => Some(false),
            _ => None,
        }
    }
    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Switch(*self)
    }
}

impl Kind for i64 {
    const EXPECTED: &str = "a whole number";
    fn from_text(text: &str) -> Option<Self> {
        let written_as_real = || sexpr::to_number(text).filter(|value| value.fract() == 0.0);
        text.parse().ok().or_else(|| written_as_real().map(|value| value as Self))
    }
    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Whole(*self)
    }
}

impl Kind for i32 {
    const EXPECTED: &str = "a whole number of at most 32 bits";
    fn from_text(text: &str) -> Option<Self> {
        i64::from_text(text)?.try_into().ok()
    }
    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Whole((*self).into())
    }
}

impl Kind for f64 {
    const EXPECTED: &str = "a number between -1e10 and 1e10";
    fn from_text(text: &str) -> Option<Self> {
        sexpr::to_number(text)
    }
    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Real(*self)
    }
}

impl Kind for smol_str::SmolStr {
    const EXPECTED: &str = "one line of text without double quotes";
    fn from_text(text: &str) -> Option<Self> {
        (!text.contains(|c: char| c == '"' || c.is_control())).then(|| text.into())
    }
    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Text(self)
    }
}

macro_rules! parameter_table {
    ($(#[$doc:meta])* $table:ident { $($name:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $table {
            $(pub $name: $kind,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $default.into(),)* }
            }
        }

        impl ParameterTable for $table {
            const NAMES: &[&str] = &[$(stringify!($name),)*];

            fn set_if_known(&mut self, name: &str, value: &str) -> Result<bool, ParameterError> {
                match name {
                    $(stringify!($name) => self.$name = Kind::read(stringify!($name), value)?,)*
                    _ => return Ok(false),
                }
                Ok(true)
            }

            fn entries(&self) -> impl Iterator<Item = (&'static str, ParameterValue<'_>)> {
                [$((stringify!($name), self.$name.value()),)*].into_iter()
            }
        }
    };
}

pub(super) use parameter_table;
