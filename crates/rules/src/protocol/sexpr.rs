//! The tokens that all of the server's texts are made of: messages, commands and logs.
//!
//! Every parser here skips the white space before its token. None recurses, so no input can
//! exhaust the stack.

use std::fmt;

use nom::error::{Error, ErrorKind};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use reasm_base::geometry::{Angle, Point, Vector};

use super::{Side, TEAM_SIZE, TeamName, Unum};

/// The largest size of a number. Real ones stay far below it, and its square is still finite.
pub const LARGEST_NUMBER: f64 = 1e10;
/// The deepest nesting within a field that is skipped. The server's own texts reach four.
pub const DEEPEST_NESTING: usize = 32;
/// How much of the offending text an error quotes, in characters.
const EXCERPT_LENGTH: usize = 40;

/// The rest of the text, and the value read.
pub type Parsed<'a, T> = IResult<&'a str, T>;

/// Where a text stopped making sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("the text ends too early")]
    CutOff,
    #[error("unexpected {excerpt:?} at byte {offset}")]
    Unexpected { offset: usize, excerpt: String },
}

/// Runs a parser that must take the whole text, but for white space and NULs at its end.
pub fn whole<'a, T>(
    text: &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = Error<&'a str>>,
) -> Result<T, ParseError> {
    let text = text.trim_end_matches(|c: char| c == '\0' || c.is_ascii_whitespace());
    let rest = match parser.parse(text) {
        Ok(("", value)) => return Ok(value),
        Ok((rest, _)) => rest,
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => error.input,
        Err(nom::Err::Incomplete(_)) => "",
    };
    match rest.trim_ascii_start() {
        "" => Err(ParseError::CutOff),
        rest => Err(ParseError::Unexpected {
            offset: text.len() - rest.len(),
            excerpt: rest.chars().take(EXCERPT_LENGTH).collect(),
        }),
    }
}

/// Fails at this place.
pub fn refuse<T>(at: &str) -> Parsed<'_, T> {
    Err(nom::Err::Error(Error::new(at, ErrorKind::Verify)))
}

#[inline]
fn symbol(input: &str, wanted: char) -> Parsed<'_, ()> {
    input
        .trim_ascii_start()
        .strip_prefix(wanted)
        .map_or_else(|| refuse(input), |rest| Ok((rest, ())))
}

/// `(`
#[inline]
pub fn open(input: &str) -> Parsed<'_, ()> {
    symbol(input, '(')
}

/// `)`
#[inline]
pub fn close(input: &str) -> Parsed<'_, ()> {
    symbol(input, ')')
}

/// A run of characters up to white space, a bracket or a quote.
#[inline]
pub fn word(input: &str) -> Parsed<'_, &str> {
    let input = input.trim_ascii_start();
    let ends = |byte: u8| byte <= b' ' || matches!(byte, b'(' | b')' | b'"');
    match input.bytes().position(ends).unwrap_or(input.len()) {
        0 => refuse(input),
        length => Ok((&input[length..], &input[..length])),
    }
}

/// A word to which `meaning` gives a value.
#[inline]
pub fn word_as<'a, T>(input: &'a str, meaning: impl FnOnce(&'a str) -> Option<T>) -> Parsed<'a, T> {
    let (rest, word) = word(input)?;
    meaning(word).map_or_else(|| refuse(input), |value| Ok((rest, value)))
}

/// Just this word.
pub fn keyword<'a>(wanted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| word_as(input, |word| (word == wanted).then_some(()))
}

/// `"any text"`, without the quotes. The server knows no escapes.
pub fn quoted(input: &str) -> Parsed<'_, &str> {
    let (inner, ()) = symbol(input, '"')?;
    inner.split_once('"').map_or_else(|| refuse(""), |(text, rest)| Ok((rest, text)))
}

/// A quoted text or a word.
pub fn atom(input: &str) -> Parsed<'_, &str> {
    word(input).or_else(|_| quoted(input))
}

/// The value of a word that is a finite number of a sane size.
#[inline]
pub fn to_number(word: &str) -> Option<f64> {
    any_number(word).filter(|value| value.abs() <= LARGEST_NUMBER)
}

/// What `str::parse` gives, with a short cut for the few digits that nearly all numbers have.
#[inline]
fn any_number(word: &str) -> Option<f64> {
    // Digits and their power of ten are then exact, so one division rounds correctly.
    const MOST_CHARACTERS: usize = 9;
    let (sign, digits) = word.strip_prefix('-').map_or((1.0, word), |rest| (-1.0, rest));
    let (mut whole, mut scale) = (0u32, 0u32);
    for byte in digits.bytes() {
        match byte {
            b'0'..=b'9' if digits.len() <= MOST_CHARACTERS => {
                (whole, scale) = (10 * whole + u32::from(byte - b'0'), 10 * scale);
            }
            b'.' if scale == 0 && digits.len() > 1 => scale = 1,
            _ => return word.parse().ok(),
        }
    }
    (!digits.is_empty()).then(|| sign * (f64::from(whole) / f64::from(scale.max(1))))
}

/// `-1.5`, `3`, `2e-05`
#[inline]
pub fn number(input: &str) -> Parsed<'_, f64> {
    word_as(input, to_number)
}

/// As many numbers as follow, of which the first `N` are kept. A bad one is an error, not the end.
pub fn numbers<const N: usize>(mut input: &str) -> Parsed<'_, arrayvec::ArrayVec<f64, N>> {
    let mut values = arrayvec::ArrayVec::new();
    while let Ok((rest, word)) = word(input) {
        match any_number(word) {
            Some(value) if value.abs() <= LARGEST_NUMBER => _ = values.try_push(value),
            None if word.starts_with(|c: char| c.is_ascii_alphabetic()) => break,
            _ => return refuse(input),
        }
        input = rest;
    }
    Ok((input, values))
}

/// A whole number that fits the type.
#[inline]
pub fn integer<T: std::str::FromStr>(input: &str) -> Parsed<'_, T> {
    word_as(input, |word| word.parse().ok())
}

/// A number of degrees.
pub fn angle(input: &str) -> Parsed<'_, Angle> {
    number.map(Angle::degrees).parse(input)
}

/// `x y`
pub fn point(input: &str) -> Parsed<'_, Point> {
    (number, number).map(Point::from).parse(input)
}

/// `x y`
pub fn vector(input: &str) -> Parsed<'_, Vector> {
    (number, number).map(Vector::from).parse(input)
}

/// `l` or `r`
pub fn side(input: &str) -> Parsed<'_, Side> {
    word_as(input, Side::from_name)
}

/// The value of a word that is a shirt number.
pub fn to_unum(word: &str) -> Option<Unum> {
    word.parse().ok().filter(|&unum| (1..=TEAM_SIZE).contains(&usize::from(unum)))
}

/// `1` to `11`
pub fn unum(input: &str) -> Parsed<'_, Unum> {
    word_as(input, to_unum)
}

/// A team's name, quoted or not.
pub fn team_name(input: &str) -> Parsed<'_, TeamName> {
    atom.map_res(TeamName::from).parse(input)
}

/// `(name` and that name.
#[inline]
pub fn head(input: &str) -> Parsed<'_, &str> {
    preceded(open, word).parse(input)
}

/// Skips the fields that are left in a list, and its closing bracket.
#[inline]
pub fn skip_to_close(input: &str) -> Parsed<'_, ()> {
    let (mut depth, mut in_quotes) = (0, false);
    for (at, byte) in input.bytes().enumerate() {
        match byte {
            b'"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            b')' if depth == 0 => return Ok((&input[at + 1..], ())),
            b')' => depth -= 1,
            b'(' if depth == DEEPEST_NESTING => return refuse(&input[at..]),
            b'(' => depth += 1,
            _ => {}
        }
    }
    refuse("")
}

/// `(name fields…)`. Fields that `fields` leaves over are skipped.
pub fn list<'a, T>(
    name: &'static str,
    fields: impl Parser<&'a str, Output = T, Error = Error<&'a str>>,
) -> impl Parser<&'a str, Output = T, Error = Error<&'a str>> {
    delimited((open, keyword(name)), fields, skip_to_close)
}

/// Calls `each` on the inside of every list that follows, up to the bracket that closes their
/// parent, which stays. What `each` leaves of a list is skipped, and so are words between lists.
#[inline]
pub fn each_list<'a>(
    mut input: &'a str,
    mut each: impl FnMut(&'a str) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    loop {
        input = match open(input) {
            Ok((inside, ())) => skip_to_close(each(inside)?.0)?.0,
            Err(_) if close(input).is_ok() => return Ok((input, ())),
            Err(_) => atom(input)?.0,
        };
    }
}

/// Prints a number in the fewest digits that read back the same, in a form the server's lexer takes.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0 as i32;
        if f64::from(whole).to_bits() == self.0.to_bits() {
            write!(f, "{whole}")
        } else if self.0 == 0.0 || (1e-4..1e9).contains(&self.0.abs()) {
            write!(f, "{}", self.0)
        } else {
            // The server reads a number without a point or an exponent as a 32-bit integer.
            write!(f, "{:e}", self.0)
        }
    }
}

impl From<Angle> for Number {
    fn from(angle: Angle) -> Self {
        Self(angle.to_degrees())
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self(value)
    }
}

/// Prints each of its numbers and angles with a space before it.
macro_rules! spaced {
    ($($value:expr),+) => {
        $crate::protocol::sexpr::Spaced([$($crate::protocol::sexpr::Number::from($value)),+])
    };
}
pub(crate) use spaced;

/// What [`spaced!`] makes.
pub struct Spaced<const N: usize>(pub [Number; N]);

impl<const N: usize> fmt::Display for Spaced<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|number| write!(f, " {number}"))
    }
}

/// Everything before the datagram's last bracket.
pub fn remainder(input: &str) -> Parsed<'_, &str> {
    match input.strip_suffix(')') {
        Some(text) => Ok((&input[text.len()..], text.trim_ascii())),
        None => refuse(""),
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_short_cut_reads_every_word_as_the_standard_library_does() {
        let mut dice = rand_pcg::Pcg32::seed_from_u64(1);
        let letters = b"01234567890123456789..-e+";
        for _ in 0..50_000 {
            let length = dice.random_range(0..13);
            let word: String = (0..length)
                .map(|_| char::from(letters[dice.random_range(0..letters.len())]))
                .collect();
            assert_eq!(
                any_number(&word).map(f64::to_bits),
                word.parse().ok().map(f64::to_bits),
                "{word}"
            );
        }
    }
}
