//! Formulas such as `a & !(b | c)`, where `!` binds tightest and `|` loosest.

use std::ops::{Not, Range};

use reasm_base::files::{FileError, Source, Value};

/// How deep brackets, and propositions defined by others, may nest.
pub const MAX_DEPTH: usize = 32;

/// An atom or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub atom: usize,
    pub negated: bool,
}

impl Literal {
    /// The place in a list that holds each atom and then its negation.
    #[inline]
    pub(super) fn index(self) -> usize {
        2 * self.atom + usize::from(self.negated)
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Literal(Literal),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
}

impl Formula {
    /// The parts that `&` joins at the top.
    pub(super) fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::And(parts) => parts.into_iter().flat_map(Self::conjuncts).collect(),
            other => vec![other],
        }
    }

    /// Every atom that the formula names.
    pub fn atoms(&self) -> Vec<usize> {
        match self {
            Self::Literal(literal) => vec![literal.atom],
            Self::Not(inner) => inner.atoms(),
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::atoms).collect(),
        }
    }

    /// The formula as a file would write it.
    pub fn spell(&self, literal: &impl Fn(Literal) -> String) -> String {
        let bracketed = |part: &Self| match part {
            Self::And(_) | Self::Or(_) => format!("({})", part.spell(literal)),
            _ => part.spell(literal),
        };
        match self {
            Self::Literal(own) => literal(*own),
            Self::Not(inner) => format!("!{}", bracketed(inner)),
            Self::And(parts) => parts.iter().map(bracketed).collect::<Vec<_>>().join(" & "),
            Self::Or(parts) => parts.iter().map(bracketed).collect::<Vec<_>>().join(" | "),
        }
    }
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '-')
}

/// A formula's text and its place in the file.
#[derive(Clone)]
pub struct Text<'a> {
    text: &'a str,
    span: Range<usize>,
}

impl<'a> Text<'a> {
    pub fn of_value(value: Value<'a>) -> Result<Self, FileError> {
        Ok(Self { text: value.text()?, span: value.span() })
    }

    pub fn of_key(value: Value<'a>) -> Self {
        Self { text: value.key(), span: value.key_span() }
    }

    /// Parses the formula. `atom` gives the number of the atom that a name at a place stands for.
    pub fn parse(self, source: &Source, atom: &mut Resolver) -> Result<Formula, FileError> {
        let offset =
            source.text[self.span.clone()].find(self.text).map(|offset| self.span.start + offset);
        let mut parser =
            Parser { source, whole: self.clone(), offset, rest: self.text.trim_start(), atom };
        let formula = parser.disjunction(0)?;
        if parser.rest.is_empty() {
            Ok(formula)
        } else {
            Err(parser.expected("`&`, `|` or the end"))
        }
    }
}

pub type Resolver<'r> = dyn FnMut(&str, Range<usize>) -> Result<usize, FileError> + 'r;

struct Parser<'a, 'r> {
    source: &'a Source,
    whole: Text<'a>,
    /// Where the text starts in the file; unknown if escapes make the two differ.
    offset: Option<usize>,
    rest: &'a str,
    atom: &'a mut Resolver<'r>,
}

impl Parser<'_, '_> {
    fn disjunction(&mut self, depth: usize) -> Result<Formula, FileError> {
        self.joined('|', Formula::Or, |parser| {
            parser.joined('&', Formula::And, |parser| parser.term(depth))
        })
    }

    fn joined(
        &mut self,
        operator: char,
        join: fn(Vec<Formula>) -> Formula,
        part: impl Fn(&mut Self) -> Result<Formula, FileError>,
    ) -> Result<Formula, FileError> {
        let mut parts = vec![part(self)?];
        while self.take(operator) {
            // Programmers double the operator out of habit.
            self.take(operator);
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn term(&mut self, depth: usize) -> Result<Formula, FileError> {
        if depth > MAX_DEPTH {
            return Err(self
                .source
                .error(self.next(1), format!("the formula nests more than {MAX_DEPTH} deep")));
        }
        if self.take('!') {
            return Ok(match self.term(depth + 1)? {
                Formula::Literal(literal) => Formula::Literal(!literal),
                inner => Formula::Not(Box::new(inner)),
            });
        }
        if self.take('(') {
            let inner = self.disjunction(depth + 1)?;
            return if self.take(')') { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        let (name, rest) = self
            .rest
            .split_at(self.rest.find(|c| !is_name_character(c)).unwrap_or(self.rest.len()));
        if name.is_empty() {
            return Err(self.expected("the name of a proposition"));
        }
        let span = self.next(name.len());
        self.rest = rest.trim_start();
        Ok(Formula::Literal(Literal { atom: (self.atom)(name, span)?, negated: false }))
    }

    fn take(&mut self, token: char) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Where the next `length` bytes stand in the file.
    fn next(&self, length: usize) -> Range<usize> {
        let start = self.offset.map(|offset| offset + self.whole.text.len() - self.rest.len());
        start.map_or(self.whole.span.clone(), |start| start..start + length)
    }

    fn expected(&self, what: &str) -> FileError {
        self.source
            .error(self.next(1), format!("expected {what} in the formula `{}`", self.whole.text))
            .with_help("a formula joins propositions with `&`, `|`, `!` and brackets")
    }
}
