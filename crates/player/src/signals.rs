//! A team's own messages, each packed into what one `say` can carry.

use reasm_base::files::{FileError, Value};

/// So many kinds of signal are told apart. The last is the set plays'.
pub const SIGNAL_KINDS: usize = 16;
/// The values that a signal can have: nine characters in base 70, shared among the kinds.
pub const SIGNAL_VALUES: u64 = 70_u64.pow(9) / SIGNAL_KINDS as u64;

/// What is said: a kind of message, and its fields as one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    pub kind: usize,
    pub value: u64,
}

/// A message as a team file defines it.
#[derive(Clone, Debug, PartialEq)]
pub struct MessageForm {
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    least: f64,
    step: f64,
    levels: u64,
}

impl MessageForm {
    /// Reads an entry of `[messages]`, and puts it in place of one of its name.
    pub fn add(forms: &mut Vec<Self>, entry: Value) -> Result<(), FileError> {
        let fields =
            entry.entries()?.into_iter().map(Field::read).collect::<Result<Vec<_>, _>>()?;
        let values: f64 = fields.iter().map(|field| field.levels as f64).product();
        if values > SIGNAL_VALUES as f64 {
            let cause = format!(
                "this message has {values:.1e} values, and ten characters hold {SIGNAL_VALUES:.1e}"
            );
            return Err(entry.key_error(cause).with_help("take wider steps, or fewer fields"));
        }
        let form = Self { name: plain_name(entry)?, fields };
        forms.retain(|other| other.name != form.name);
        forms.push(form);
        if forms.len() == SIGNAL_KINDS {
            return Err(
                entry.key_error(format!("a team has at most {} messages", SIGNAL_KINDS - 1))
            );
        }
        Ok(())
    }

    /// Each number goes to the nearest step within its field's range.
    pub fn pack(&self, numbers: &[f64]) -> u64 {
        self.fields.iter().zip(numbers).rev().fold(0, |value, (field, number)| {
            let level = ((number - field.least) / field.step + 0.5) as u64;
            value * field.levels + level.min(field.levels - 1)
        })
    }

    pub fn unpack(&self, mut value: u64) -> impl Iterator<Item = (&str, f64)> {
        self.fields.iter().map(move |field| {
            let level = value % field.levels;
            value /= field.levels;
            (&*field.name, field.least + level as f64 * field.step)
        })
    }
}

impl Field {
    fn read(entry: Value) -> Result<Self, FileError> {
        /// Keeps a range that is a whole number of steps from losing its end to rounding.
        const SLACK: f64 = 1e-9;
        let (least, most, step) = match entry.each(Value::finite)?[..] {
            [least, most] if least <= most => (least, most, 1.0),
            [least, most, step] if least <= most && step > 0.0 => (least, most, step),
            _ => return Err(entry.refused("[least, most] or [least, most, step]")),
        };
        let name = plain_name(entry)?;
        if ["from", "age"].contains(&&*name) {
            return Err(entry.key_error(format!("every message has `{name}` already")));
        }
        Ok(Self {
            name,
            least,
            step,
            levels: (((most - least) / step + SLACK) as u64).saturating_add(1),
        })
    }
}

/// An entry's key, as formulas and scripts can spell it.
pub fn plain_name(entry: Value) -> Result<String, FileError> {
    let name = entry.key().to_ascii_lowercase();
    let refusal =
        || entry.key_error("a name holds letters, digits and `_`, and starts with no digit");
    is_name(&name).then_some(name).ok_or_else(refusal)
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

#[cfg(test)]
mod tests {
    use reasm_base::files::{Document, Source};

    use super::*;

    fn form(fields: &str) -> Result<MessageForm, FileError> {
        let (source, mut forms) =
            (Source::new("t.toml", &format!("go = {{ {fields} }}")), Vec::new());
        MessageForm::add(&mut forms, Document::parse(&source)?.top().all_entries()[0])?;
        Ok(forms.remove(0))
    }

    #[test]
    fn numbers_come_back_at_the_nearest_step_within_their_ranges() {
        let form = form("who = [1, 11], x = [-52.5, 52.5, 0.5], share = [0, 0.3, 0.1]").unwrap();
        let back =
            |numbers: [f64; 3]| Vec::from_iter(form.unpack(form.pack(&numbers)).map(|it| it.1));
        assert_eq!(back([7.0, -10.3, 0.11]), [7.0, -10.5, 0.1]);
        assert_eq!(back([-5.0, 99.0, 9.0]), [1.0, 52.5, 3.0 * 0.1]);
    }

    #[test]
    fn a_message_that_cannot_be_said_is_refused() {
        for (fields, cause) in [
            ("a = [0, 1e8], b = [0, 1e8]", "ten characters hold"),
            ("a = [0, 1e300, 1e-300]", "ten characters hold"),
            ("a = [1, 0]", "[least, most]"),
            ("age = [0, 1]", "has `age` already"),
        ] {
            assert!(form(fields).unwrap_err().message().contains(cause), "{fields}");
        }
    }
}
