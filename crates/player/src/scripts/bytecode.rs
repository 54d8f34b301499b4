//! The calls of global functions in a compiled script.
//!
//! Lua's compiler has already told globals from locals, so its output is read, and not the text.
//! The layout is that of Lua 5.4, which is compiled into the program.

use std::collections::HashSet;

use nom::bytes::complete::take;
use nom::number::complete::{i8, u8};
use nom::{IResult, Parser};

/// The signature, the version, the sizes and samples of numbers, and the count of upvalues.
const HEADER_BYTES: usize = 32;
/// In place of a step from one line to the next: the line is in the list of absolute ones.
const ABSOLUTE_LINE: i8 = -128;
/// The upvalue that holds the globals.
const GLOBALS: &str = "_ENV";

const LOAD_CONSTANT: u32 = 3;
const GET_UPVALUE: u32 = 9;
const GET_UPVALUE_FIELD: u32 = 11;
const GET_FIELD: u32 = 14;
const SET_UPVALUE_FIELD: u32 = 15;
const SET_FIELD: u32 = 18;
const JUMP: u32 = 56;
const CALL: u32 = 68;
const TAIL_CALL: u32 = 69;
const EXTRA_ARGUMENT: u32 = 82;

/// A call of a global, such as `ball()`, or of a field of one, such as `math.abs(x)`.
pub struct Call {
    pub line: usize,
    pub global: String,
    pub field: Option<String>,
    pub arguments: usize,
    /// Whether the last argument is a call or `...`, which gives any number of values more.
    pub is_open: bool,
    /// The first argument, if it is a text in quotes.
    pub text: Option<String>,
}

#[derive(Default)]
pub struct Survey {
    pub calls: Vec<Call>,
    /// The globals that something assigns to.
    pub assigned_globals: HashSet<String>,
    /// The fields, of any table, that something assigns to.
    pub assigned_fields: HashSet<String>,
    /// Whether the script reaches its globals in a way that hides their names.
    pub hides_globals: bool,
}

/// What a register is known to hold.
#[derive(Clone)]
enum Held {
    Text(String),
    Global(String, Option<String>),
}

struct Function<'a> {
    code: &'a [u8],
    lines: Vec<usize>,
    /// `None` for a constant that is no text.
    constants: Vec<Option<String>>,
    upvalues: Vec<String>,
}

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

impl Survey {
    /// `code` is what [`super::sandbox::compile`] gave.
    pub fn of(code: &[u8]) -> Self {
        let mut survey = Self::default();
        survey.function(&code[HEADER_BYTES..]).expect("Lua's own bytecode is sound");
        survey.calls.sort_by_key(|call| call.line);
        survey
    }

    /// Reads one function with those inside it.
    fn function<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, ()> {
        let (input, (_source, first_line, _last_line, _sizes, length)) =
            (text, size, size, take(3_usize), size).parse(input)?;
        let (input, code) = take(4 * length).parse(input)?;
        let (input, constants) = list(input, constant)?;
        let (input, _upvalue_places) = list(input, |it| take(3_usize).parse(it))?;
        let (input, _inner_functions) = list(input, |it| self.function(it))?;
        let (input, line_steps) = list(input, i8)?;
        let (input, absolute_lines) = list(input, |it| (size, size).parse(it))?;
        let (input, _locals) = list(input, |it| (text, size, size).parse(it))?;
        let (input, upvalues) = list(input, text)?;

        let mut absolute_lines = absolute_lines.into_iter().map(|(_, line)| line);
        let lines = line_steps.into_iter().scan(first_line, |line, step| {
            *line = match step {
                ABSOLUTE_LINE => absolute_lines.next()?,
                _ => line.saturating_add_signed(step.into()),
            };
            Some(*line)
        });
        self.follow(&Function { code, lines: lines.collect(), constants, upvalues });
        Ok((input, ()))
    }

    /// Goes through the instructions in order. Of `a or b` it so sees `b`, which is one way that it can go.
    fn follow(&mut self, function: &Function) {
        let mut registers: Vec<Option<Held>> = vec![None; 257];
        let mut last_written = 0_usize;
        let constant = |index: usize| function.constants[index].clone();
        let is_globals = |upvalue: usize| function.upvalues[upvalue] == GLOBALS;
        for (word, &line) in function.code.as_chunks().0.iter().zip(&function.lines) {
            let word = u32::from_ne_bytes(*word);
            let [a, b, c] = [7, 16, 24].map(|shift| (word >> shift) as usize & 0xff);
            match word & 0x7f {
                LOAD_CONSTANT => registers[a] = constant(word as usize >> 15).map(Held::Text),
                GET_UPVALUE => {
                    self.hides_globals |= is_globals(b);
                    registers[a] = None;
                }
                GET_UPVALUE_FIELD => {
                    let name = constant(c).filter(|_| is_globals(b));
                    registers[a] = name.map(|name| Held::Global(name, None));
                }
                GET_FIELD => {
                    registers[a] = match registers[a].take() {
                        Some(Held::Global(name, None)) if a == b => {
                            Some(Held::Global(name, constant(c)))
                        }
                        _ => None,
                    }
                }
                SET_UPVALUE_FIELD if is_globals(a) => self.assigned_globals.extend(constant(b)),
                SET_UPVALUE_FIELD | SET_FIELD => self.assigned_fields.extend(constant(b)),
                CALL | TAIL_CALL => {
                    if let Some(Held::Global(global, field)) = registers[a].take() {
                        let text = match registers[a + 1].take() {
                            Some(Held::Text(text)) if b != 1 => Some(text),
                            _ => None,
                        };
                        // An open call's last argument was worked out in the register after the others.
                        let arguments =
                            b.checked_sub(1).unwrap_or(last_written.saturating_sub(a + 1));
                        self.calls.push(Call {
                            line,
                            global,
                            field,
                            arguments,
                            is_open: b == 0,
                            text,
                        });
                    }
                    registers[a..].fill(None);
                }
                JUMP | EXTRA_ARGUMENT => {}
                _ => registers[a] = None,
            }
            last_written = a;
        }
    }
}

/// Seven bits to a byte, the highest first. The last byte has its top bit set.
fn size(mut input: &[u8]) -> Parsed<'_, usize> {
    let mut size = 0;
    loop {
        let (rest, byte) = u8(input)?;
        (input, size) = (rest, size << 7 | usize::from(byte & 0x7f));
        if byte & 0x80 != 0 {
            return Ok((input, size));
        }
    }
}

fn text(input: &[u8]) -> Parsed<'_, String> {
    let (input, size) = size(input)?;
    let (input, bytes) = take(size.saturating_sub(1)).parse(input)?;
    Ok((input, String::from_utf8_lossy(bytes).into_owned()))
}

fn constant(input: &[u8]) -> Parsed<'_, Option<String>> {
    const NUMBER: u8 = 3;
    const TEXT: u8 = 4;
    let (input, kind) = u8(input)?;
    match kind & 0x0f {
        NUMBER => take(8_usize).map(|_| None).parse(input),
        TEXT => text.map(Some).parse(input),
        _ => Ok((input, None)),
    }
}

fn list<'a, T>(input: &'a [u8], item: impl FnMut(&'a [u8]) -> Parsed<'a, T>) -> Parsed<'a, Vec<T>> {
    nom::multi::length_count(size, item).parse(input)
}
