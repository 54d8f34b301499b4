//! Reading TOML so that every error points at its place.
//!
//! Keys and names match in any letter case, an integer serves as a float, and no key is ignored.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::survey::Address;
use super::{Demand, FileError, Source, Survey, find_name, suggestion};

/// Far more than any format has. To tell a file's kind, each is compared with every known key.
const MAX_TOP_KEYS: usize = 100;

/// A parsed TOML file.
pub struct Document<'a> {
    source: &'a Source,
    root: Spanned<DeValue<'a>>,
}

/// A value in a [`Document`], with the key that it stands under.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    source: &'a Source,
    key: &'a str,
    key_span: (usize, usize),
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys have been checked.
pub struct Table<'a> {
    whole: Value<'a>,
    entries: Vec<Value<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source) -> Result<Self, FileError> {
        let table = DeTable::parse(&source.text).map_err(|error| match error.span() {
            Some(span) => source.error(span, error.message()),
            None => FileError::new(&source.name, error.message()),
        })?;
        if table.get_ref().len() > MAX_TOP_KEYS {
            let cause = format!("has more than {MAX_TOP_KEYS} keys outside its tables");
            return Err(FileError::new(&source.name, cause));
        }
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let document = Self { source, root };
        if source.text.contains(char::REPLACEMENT_CHARACTER) {
            document.top().check_readable()?;
        }
        Ok(document)
    }

    /// The top level, unchecked.
    pub fn top(&self) -> Value<'_> {
        Value { source: self.source, key: "", key_span: (0, 0), value: &self.root }
    }

    /// The top level of a format that has these keys, and a `version` that is 1 if missing and at most `newest`.
    pub fn root(&self, newest: u64, keys: &[&str]) -> Result<Table<'_>, FileError> {
        if let Some(version) = self.top().child("version") {
            let number = version.whole(1..=u32::MAX.into())?;
            if number > newest {
                let cause = format!(
                    "this file has format version {number}, and this reasm reads up to {newest}"
                );
                return Err(version.error(cause).with_help("install a newer reasm"));
            }
        }
        self.top().table(&[keys, &["version"]].concat())
    }
}

impl<'a> Table<'a> {
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)).copied()
    }

    pub fn require(&self, key: &str) -> Result<Value<'a>, FileError> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// Reads the value of `key`, if it is there.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, FileError>,
    ) -> Result<Option<T>, FileError> {
        self.get(key).map(read).transpose()
    }

    /// Replaces `target` with the value of `key`, if it is there.
    pub fn update<T>(
        &self,
        key: &str,
        target: &mut T,
        read: impl FnOnce(Value<'a>) -> Result<T, FileError>,
    ) -> Result<(), FileError> {
        self.get(key).map_or(Ok(()), |value| read(value).map(|new| *target = new))
    }

    /// The number under `key`, or `otherwise` if it is missing.
    pub fn number_or(
        &self,
        key: &str,
        range: RangeInclusive<f64>,
        otherwise: f64,
    ) -> Result<f64, FileError> {
        self.get(key).map_or(Ok(otherwise), |value| value.number(range))
    }

    /// The items of the list under `key`; none if it is missing.
    pub fn list(&self, key: &str) -> Result<Vec<Value<'a>>, FileError> {
        Ok(self.read(key, Value::list)?.unwrap_or_default())
    }

    /// An error that points at the table's head.
    pub fn error(&self, cause: impl Display) -> FileError {
        if self.whole.key.is_empty() {
            FileError::new(&self.whole.source.name, cause)
        } else {
            self.whole.error(cause)
        }
    }
}

impl<'a> Value<'a> {
    /// The key as the file spells it. An item of a list has the list's key.
    pub fn key(self) -> &'a str {
        self.key
    }

    /// Where the value stands in the source text.
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    /// Where the key stands in the source text.
    pub fn key_span(self) -> Range<usize> {
        self.key_span.0..self.key_span.1
    }

    pub fn error(self, cause: impl Display) -> FileError {
        self.source.error(self.span(), cause)
    }

    pub fn key_error(self, cause: impl Display) -> FileError {
        self.source.error(self.key_span(), cause)
    }

    /// A byte that could not be read does no harm in a comment, but it would change a key or a text.
    fn check_readable(self) -> Result<(), FileError> {
        self.source.check_readable(self.key_span())?;
        match self.value.get_ref() {
            DeValue::String(_) => self.source.check_readable(self.span()),
            DeValue::Array(_) => self.list()?.into_iter().try_for_each(Self::check_readable),
            _ => self.all_entries().into_iter().try_for_each(Self::check_readable),
        }
    }

    fn address(self) -> Address {
        (self.source.name.clone(), [self.source.text.len(), self.key_span.0, self.span().start])
    }

    fn demand(self, demand: impl FnOnce() -> Demand) {
        Survey::note(|| (self.address(), demand()));
    }

    /// What was asked of this value during a survey.
    pub fn demands(self, survey: &Survey) -> &[Demand] {
        survey.0.get(&self.address()).map_or(&[], Vec::as_slice)
    }

    pub fn is_text(self) -> bool {
        self.demand(|| Demand::AnyType);
        self.value.get_ref().is_str()
    }

    pub fn is_table(self) -> bool {
        self.demand(|| Demand::AnyType);
        self.value.get_ref().is_table()
    }

    pub fn is_number(self) -> bool {
        self.demand(|| Demand::AnyType);
        matches!(self.value.get_ref(), DeValue::Integer(_) | DeValue::Float(_))
    }

    /// An error that says what should have stood here.
    pub fn expected(self, what: &str) -> FileError {
        // A reader that goes on after this error takes another type too.
        self.demand(|| Demand::AnyType);
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        self.error(format!("`{}` must be {what}, not {found}", self.key))
    }

    pub fn text(self) -> Result<&'a str, FileError> {
        self.demand(|| Demand::Type("string"));
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn boolean(self) -> Result<bool, FileError> {
        self.demand(|| Demand::Type("boolean"));
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// Any finite number.
    pub fn finite(self) -> Result<f64, FileError> {
        self.demand(|| Demand::Type("number"));
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => return Err(self.expected("a number")),
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.refused("a finite number"))
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, FileError> {
        self.demand(|| Demand::Range(range.clone()));
        Some(self.finite()?)
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.refused(&format!("from {} to {}", range.start(), range.end())))
    }

    /// A number from 0 to 1.
    pub fn share(self) -> Result<f64, FileError> {
        self.number(0.0..=1.0)
    }

    /// A whole number, which may be written `3.0`.
    pub fn whole(self, range: RangeInclusive<u64>) -> Result<u64, FileError> {
        let number = self.number(*range.start() as f64..=*range.end() as f64)?;
        if number.fract() == 0.0 { Ok(number as u64) } else { Err(self.refused("a whole number")) }
    }

    /// An error that says what the value should have been, and quotes it.
    pub fn refused(self, wanted: &str) -> FileError {
        self.error(format!(
            "`{}` must be {wanted}, not {}",
            self.key,
            &self.source.text[self.span()]
        ))
    }

    /// The place of this text among `names`, which are the known ones of `what`.
    pub fn one_of(self, what: &str, names: &[impl AsRef<str>]) -> Result<usize, FileError> {
        self.demand(|| {
            Demand::OneOf(what.into(), names.iter().map(|it| it.as_ref().into()).collect())
        });
        let name = self.text()?.trim();
        find_name(name, names).ok_or_else(|| {
            self.error(format!("unknown {what} `{name}`")).with_help(suggestion(name, names))
        })
    }

    /// The thing that this text names.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, FileError> {
        let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
        Ok(choices[self.one_of(self.key, &names)?].1)
    }

    pub fn list(self) -> Result<Vec<Self>, FileError> {
        self.demand(|| Demand::Type("array"));
        match self.value.get_ref() {
            DeValue::Array(items) => Ok(items.iter().map(|value| Self { value, ..self }).collect()),
            DeValue::Table(_) => Err(self
                .expected("a list")
                .with_help("a list of tables has two brackets round each head: [[name]]")),
            _ => Err(self.expected("a list")),
        }
    }

    /// A list, or a text in place of a list of one.
    pub fn one_or_more(self) -> Result<Vec<Self>, FileError> {
        if self.is_text() { Ok(vec![self]) } else { self.list() }
    }

    /// Reads each item of a list.
    pub fn each<T>(
        self,
        read: impl FnMut(Self) -> Result<T, FileError>,
    ) -> Result<Vec<T>, FileError> {
        self.list()?.into_iter().map(read).collect()
    }

    /// Reads a list of exactly `N` items.
    pub fn array<T, const N: usize>(
        self,
        read: impl FnMut(Self) -> Result<T, FileError>,
    ) -> Result<[T; N], FileError> {
        let wrong = |count| self.error(format!("`{}` must have {N} items, not {count}", self.key));
        self.each(read)?.try_into().map_err(|items: Vec<T>| wrong(items.len()))
    }

    /// Reads a pair `[least, most]`.
    pub fn range<T: PartialOrd>(
        self,
        read: impl FnMut(Self) -> Result<T, FileError>,
    ) -> Result<RangeInclusive<T>, FileError> {
        let [least, most] = self.array(read)?;
        if least <= most { Ok(least..=most) } else { Err(self.refused("the least, then the most")) }
    }

    /// The entries of a table whose keys the user chooses, in the file's order.
    pub fn entries(self) -> Result<Vec<Self>, FileError> {
        self.demand(|| Demand::Type("object"));
        if !self.value.get_ref().is_table() {
            return Err(self.expected("a table"));
        }
        let (entries, mut seen) = (self.all_entries(), HashSet::new());
        match entries.iter().find(|entry| !seen.insert(entry.key.to_ascii_lowercase())) {
            Some(twice) => Err(twice
                .key_error(format!("`{}` is given twice, in different letter case", twice.key))),
            None => Ok(entries),
        }
    }

    /// The entries, unchecked; none if this is no table.
    pub fn all_entries(self) -> Vec<Self> {
        let mut entries = Vec::new();
        for (key, value) in self.value.get_ref().as_table().into_iter().flatten() {
            let key_span = (key.span().start, key.span().end);
            entries.push(Self { key: key.get_ref(), key_span, value, ..self });
        }
        entries.sort_by_key(|entry| entry.key_span);
        entries
    }

    /// The entry under `key`, if this is a table that has one.
    pub fn child(self, key: &str) -> Option<Self> {
        self.all_entries().into_iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// A table that may hold only these keys.
    pub fn table(self, keys: &[&str]) -> Result<Table<'a>, FileError> {
        self.demand(|| Demand::Keys(keys.iter().map(|key| key.to_string()).collect()));
        let entries = self.entries()?;
        match entries.iter().find(|entry| find_name(entry.key, keys).is_none()) {
            Some(odd) => Err(odd
                .key_error(format!("unknown key `{}`", odd.key))
                .with_help(suggestion(odd.key, keys))),
            None => Ok(Table { whole: self, entries }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gamma(text: &str) -> Result<f64, FileError> {
        let source = Source::new("a.toml", text);
        Document::parse(&source)?.root(1, &["gamma"])?.require("gamma")?.number(0.0..=1.0)
    }

    #[test]
    fn a_key_matches_in_any_case_and_an_integer_is_a_number() {
        assert_eq!(gamma("Version = 1 # caf\u{fffd}\nGAMMA = 1"), Ok(1.0));
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (text, expected) in [
            ("\ngama = 1", "a.toml:2: unknown key `gama`; did you mean `gamma`?"),
            ("gamma = nan", "a.toml:1: `gamma` must be a finite number, not nan"),
            ("gamma = -inf", "a.toml:1: `gamma` must be a finite number, not -inf"),
            ("gamma = 1.5", "a.toml:1: `gamma` must be from 0 to 1, not 1.5"),
            ("gamma = '1'", "a.toml:1: `gamma` must be a number, not text"),
            ("gamma = 1\nGamma = 0", "a.toml:2: `Gamma` is given twice, in different letter case"),
            ("", "a.toml: `gamma` is missing"),
            (
                "# \u{fffd}\ngamma = [{ name = 'caf\u{fffd}' }]",
                "a.toml:2: the file has a character here that is not UTF-8; save it as UTF-8",
            ),
            (
                "new = 1\nversion = 2",
                "a.toml:2: this file has format version 2, and this reasm reads up to 1; install a newer reasm",
            ),
        ] {
            assert_eq!(gamma(text).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn a_report_underlines_the_place() {
        let report = gamma("# é\ngama = 1").unwrap_err().report();
        assert!(
            report.contains("a.toml:2:1") && report.contains("2 | gama = 1\n  | ^^^^"),
            "{report}"
        );
        assert!(gamma("gamma = [\n").unwrap_err().report().contains("1 | gamma = ["));
    }

    #[test]
    fn endless_nesting_keys_and_names_give_a_short_error() {
        for (text, cause) in [
            (format!("gamma = {}", "[".repeat(100_000)), "recursion"),
            (format!("{}a = 1", "a.".repeat(100_000)), "recursion"),
            ((0..=MAX_TOP_KEYS).map(|key| format!("{key} = 1\n")).collect(), "more than 100 keys"),
            (format!("{} = 1", "a".repeat(100_000)), "a…a"),
        ] {
            let message = gamma(&text).unwrap_err().message();
            assert!(message.contains(cause) && message.len() < 2000, "{message}");
        }
    }
}
