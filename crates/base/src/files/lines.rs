//! Reading a log line by line, in flat memory.

use std::fmt::Display;
use std::io::{BufRead, ErrorKind, Read};
use std::path::Path;

use super::{FileError, open};

/// Room for a whole team file on one line of a recording; the server's longest line has 8 kB.
const MAX_LINE_BYTES: u64 = 32 << 20;

/// The lines of a file that may be gzipped, UTF-16 or cut off.
pub struct Lines {
    name: String,
    reader: Box<dyn BufRead + Send>,
    line: String,
    number: usize,
    cut_off: bool,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(path.display(), open(path)?))
    }

    pub fn new(name: impl Display, reader: Box<dyn BufRead + Send>) -> Self {
        Self { name: name.to_string(), reader, line: String::new(), number: 0, cut_off: false }
    }

    /// Moves to the next line; false at the end. A gzip stream that stops short gives what it has.
    pub fn advance(&mut self) -> Result<bool, FileError> {
        if self.cut_off {
            return Ok(false);
        }
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        match self.reader.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes) {
            Ok(0) => return Ok(false),
            Ok(_) => self.cut_off = !bytes.ends_with(b"\n"),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => self.cut_off = true,
            Err(error) => return Err(self.unreadable(error)),
        }
        if bytes.len() as u64 > MAX_LINE_BYTES {
            return Err(self.unreadable(format!(
                "it is longer than the limit of {} MiB",
                MAX_LINE_BYTES >> 20
            )));
        }
        if bytes.is_empty() {
            return Ok(false);
        }
        while bytes.pop_if(|byte| matches!(byte, b'\n' | b'\r')).is_some() {}
        self.line = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        self.number += 1;
        Ok(true)
    }

    /// Moves to the next line that is not blank; false if there is none.
    pub fn advance_to_text(&mut self) -> Result<bool, FileError> {
        while self.advance()? {
            if !self.line.trim().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The current line, without its ending.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The current line's number, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether the file has ended without a line ending, or inside its gzip stream.
    pub fn is_cut_off(&self) -> bool {
        self.cut_off
    }

    /// An error that points at the current line.
    pub fn error(&self, cause: impl Display) -> FileError {
        let error = FileError::new(&self.name, cause);
        if self.number == 0 { error } else { error.at(self.number, &self.line, 0..self.line.len()) }
    }

    fn unreadable(&self, cause: impl Display) -> FileError {
        FileError::new(&self.name, format!("line {} cannot be read: {cause}", self.number + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write_atomic;

    #[test]
    fn a_gzip_stream_cut_short_gives_the_lines_that_it_has() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("game.gz");
        let text: String = (1..=100_000).map(|number| format!("{number}\r\n")).collect();
        write_atomic(&path, text.as_bytes()).unwrap();
        let packed = std::fs::read(&path).unwrap();
        std::fs::write(&path, &packed[..packed.len() / 2]).unwrap();

        let mut lines = Lines::open(&path).unwrap();
        while lines.advance().unwrap() && !lines.is_cut_off() {
            assert_eq!(lines.line(), lines.number().to_string());
        }
        assert!(lines.is_cut_off());
        assert!((40_000..60_000).contains(&lines.number()), "{}", lines.number());
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines =
            Lines::new("game", Box::new(std::io::BufReader::new(std::io::repeat(b'x'))));
        assert!(lines.advance().unwrap_err().message().contains("longer than the limit"));
    }
}
