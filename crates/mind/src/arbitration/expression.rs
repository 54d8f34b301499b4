//! Arithmetic over features and propositions, such as `(1 - health) / distance^2`.

use reasm_base::files::{FileError, Value};

/// How deep brackets, signs and powers may nest.
const MAX_DEPTH: usize = 32;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// The feature's own value.
    Feature(usize),
    /// The proposition's truth.
    Atom(usize),
}

type Operator = fn(f64, f64) -> f64;

const SUM: &[(char, Operator)] = &[('+', |a, b| a + b), ('-', |a, b| a - b)];
const PRODUCT: &[(char, Operator)] = &[('*', |a, b| a * b), ('/', |a, b| a / b)];
const FUNCTIONS: [(&str, &[(char, Operator)]); 2] =
    [("min", &[(',', f64::min)]), ("max", &[(',', f64::max)])];

#[derive(Clone, Debug)]
pub enum Expression {
    Number(f64),
    Term(Term),
    /// Worked out from left to right.
    Chain(Box<Self>, Vec<(Operator, Self)>),
}

impl Expression {
    /// Reads a number, or an expression in quotes. `resolve` says what a name is, or gives advice.
    pub fn read(
        value: Value,
        resolve: &dyn Fn(&str) -> Result<Term, String>,
    ) -> Result<Self, FileError> {
        if !value.is_text() {
            return value.number(0.0..=1.0).map(Self::Number);
        }
        let mut parser = Parser { value, rest: value.text()?.trim_start(), resolve };
        let expression = parser.sum(0)?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator")) }
    }

    pub fn value(&self, read: &mut impl FnMut(Term) -> Option<f64>) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Term(term) => read(*term),
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.value(read)?, |so_far, (operator, operand)| {
                    Some(operator(so_far, operand.value(read)?))
                })
            }
        }
    }

    /// Every proposition that the expression names.
    pub fn atoms(&self) -> Vec<usize> {
        let mut atoms = Vec::new();
        self.value(&mut |term| {
            if let Term::Atom(atom) = term {
                atoms.push(atom);
            }
            Some(0.0)
        });
        atoms
    }
}

struct Parser<'a> {
    value: Value<'a>,
    rest: &'a str,
    resolve: &'a dyn Fn(&str) -> Result<Term, String>,
}

type Parsed = Result<Expression, FileError>;

impl Parser<'_> {
    fn sum(&mut self, depth: usize) -> Parsed {
        self.chain(SUM, |parser| parser.chain(PRODUCT, |parser| parser.factor(depth)))
    }

    fn chain(
        &mut self,
        signs: &[(char, Operator)],
        operand: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some((_, operator)) = signs.iter().find(|(sign, _)| self.take(*sign)) {
            rest.push((*operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Expression::Chain(first.into(), rest) })
    }

    /// `-a^b^c` is `-(a^(b^c))`.
    fn factor(&mut self, depth: usize) -> Parsed {
        if depth > MAX_DEPTH {
            return Err(self.value.error(format!("this nests more than {MAX_DEPTH} deep")));
        }
        let (first, operator): (_, Operator) = if self.take('-') {
            (Expression::Number(0.0), |a, b| a - b)
        } else {
            let base = self.operand(depth)?;
            if !self.take('^') {
                return Ok(base);
            }
            (base, libm::pow)
        };
        Ok(Expression::Chain(first.into(), vec![(operator, self.factor(depth + 1)?)]))
    }

    fn operand(&mut self, depth: usize) -> Parsed {
        if self.take('(') {
            return self.bracketed(&[], depth);
        }
        if self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            let (rest, number) = nom::number::complete::double::<_, ()>(self.rest)
                .map_err(|_| self.expected("a number"))?;
            self.rest = rest.trim_start();
            return Ok(Expression::Number(number));
        }
        let in_name = |character: char| character.is_alphanumeric() || "_.".contains(character);
        let rest = self.rest.trim_start_matches(in_name);
        let name = &self.rest[..self.rest.len() - rest.len()];
        if name.is_empty() {
            return Err(self.expected("a number, a feature or a proposition"));
        }
        self.rest = rest.trim_start();
        match FUNCTIONS.iter().find(|(function, _)| function.eq_ignore_ascii_case(name)) {
            Some((_, between)) if self.take('(') => self.bracketed(between, depth),
            _ => (self.resolve)(name).map(Expression::Term).map_err(|help| {
                self.value.error(format!("unknown feature or proposition `{name}`")).with_help(help)
            }),
        }
    }

    fn bracketed(&mut self, between: &[(char, Operator)], depth: usize) -> Parsed {
        let inner = self.chain(between, |parser| parser.sum(depth + 1))?;
        if self.take(')') { Ok(inner) } else { Err(self.expected("`)`")) }
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> FileError {
        let place = match self.rest {
            "" => "at the end".to_owned(),
            rest => format!("before `{rest}`"),
        };
        self.value
            .error(format!("expected {what} {place}"))
            .with_help("a desirability is made with `+ - * / ^`, brackets, `min(…)` and `max(…)`")
    }
}
