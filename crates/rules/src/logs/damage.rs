//! What the readers say of a line that they cannot read.

use reasm_base::files::{FileError, Lines};

use crate::protocol::ParseError;

/// The end of the log with a warning, if the file stops within the current line; else the error.
pub fn cut_off_or<T>(lines: &Lines, error: FileError) -> Result<Option<T>, FileError> {
    if !lines.is_cut_off() {
        return Err(error);
    }
    tracing::warn!("{}", lines.error("the log is cut off in this line, which is left out"));
    Ok(None)
}

/// An error that points at the place in the current line.
pub fn parse_fault(lines: &Lines, error: &ParseError) -> FileError {
    let line = lines.line();
    let (cause, start) = match error {
        ParseError::CutOff => ("the line ends too early".into(), line.len()),
        ParseError::Unexpected { offset, excerpt } => (format!("unexpected {excerpt:?}"), *offset),
    };
    lines.error(cause).at(lines.number(), line, start..start + 1)
}
