//! What has gone wrong in a script, and on which line.

use mlua::Error;
use reasm_base::files::{FileError, Source};

/// What Lua calls a script in its messages.
pub const CHUNK: &str = "script";
/// And a place in the library, which has no lines.
const LIBRARY_PLACE: &str = "?:-1: ";
/// A message is cut to so many characters.
const LONGEST_CAUSE: usize = 300;

/// What has gone wrong in a script.
#[derive(Debug)]
pub struct Fault {
    pub line: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn new(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// Lua names the place in its message, or else in the traceback that follows.
    pub fn of(error: &Error) -> Self {
        let (place, whole) = (format!("{CHUNK}:"), error.to_string());
        let line =
            whole.split(&place).skip(1).find_map(|rest| rest.split(':').next()?.parse().ok());
        let message = match error {
            Error::CallbackError { cause, .. } => return Self { line, ..Self::of(cause) },
            Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message,
            _ => &whole,
        };
        let first = message.lines().next().unwrap_or_default();
        let first = first.trim_start_matches(LIBRARY_PLACE);
        let cause = first.strip_prefix(&place).and_then(|rest| rest.split_once(": "));
        let cause = cause.map_or(first, |(_, cause)| cause).chars().filter(|it| !it.is_control());
        Self { line, cause: cause.take(LONGEST_CAUSE).collect() }
    }

    pub fn in_file(self, source: &Source) -> FileError {
        let error = FileError::new(&source.name, self.cause);
        let Some(line) = self.line else { return error };
        let text = source.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        error.at(line, text, text.len() - text.trim_start().len()..text.len())
    }
}

/// Fails the script's call, or what it has returned.
pub fn refuse<T>(cause: impl Into<String>) -> mlua::Result<T> {
    Err(Error::RuntimeError(cause.into()))
}
