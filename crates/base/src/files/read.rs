//! Opening a text file, which may be gzipped.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use super::{FileError, gzip};

const BUFFER_BYTES: usize = 1 << 16;
/// The most that a file read whole may hold once unpacked: eight times a network of 10,000 modules.
const MAX_SOURCE_BYTES: u64 = 16 << 20;
const SAVE_AS_UTF_8: &str = "save it as UTF-8";

/// Opens a text file as a stream. Gzip is unpacked, UTF-16 that has a byte order mark becomes UTF-8,
/// and the mark is dropped.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>, FileError> {
    File::open(path).and_then(decode).map_err(|error| FileError::unreadable(path, error))
}

fn decode(file: File) -> io::Result<Box<dyn BufRead + Send>> {
    let mut packed = BufReader::with_capacity(BUFFER_BYTES, file);
    let plain: Box<dyn BufRead + Send> = if packed.fill_buf()?.starts_with(&gzip::MAGIC) {
        Box::new(BufReader::with_capacity(BUFFER_BYTES, gzip::Unpacker::new(packed)))
    } else {
        Box::new(packed)
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
    Ok(Box::new(BufReader::with_capacity(BUFFER_BYTES, text)))
}

/// The whole text of a file that users edit, with the name that errors give it. Lines end in `\n`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// If the text was merged from other files: where each part comes from.
    #[serde(skip)]
    pub(super) origins: Vec<Origin>,
}

/// Where some bytes of a merged text come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub merged: Range<usize>,
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Source {
    /// Takes text from memory, dropping a byte order mark and carriage returns.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.into(), text, origins: Vec::new() }
    }

    /// Reads a file as [`open`] does. A byte that is not UTF-8 becomes U+FFFD, the replacement character.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(path.display().to_string(), &Self::text_as_saved(path)?))
    }

    /// What [`Source::read`] reads, with the file's own line endings.
    pub fn text_as_saved(path: &Path) -> Result<String, FileError> {
        let mut bytes = Vec::new();
        open(path)?
            .take(MAX_SOURCE_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| FileError::unreadable(path, error))?;
        if bytes.len() as u64 > MAX_SOURCE_BYTES {
            let cause = format!("is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
            return Err(FileError::new(path.display(), cause));
        }
        if bytes.contains(&0) {
            return Err(
                FileError::new(path.display(), "is not a text file").with_help(SAVE_AS_UTF_8)
            );
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Fails at the first place in `span` where the file had a byte that could not be read.
    pub fn check_readable(&self, span: Range<usize>) -> Result<(), FileError> {
        let Some(offset) = self.text[span.clone()].find(char::REPLACEMENT_CHARACTER) else {
            return Ok(());
        };
        let start = span.start + offset;
        let error = self.error(start..start + 1, "the file has a character here that is not UTF-8");
        Err(error.with_help(SAVE_AS_UTF_8))
    }

    /// The text with each of these spans, which do not overlap, replaced.
    pub fn edited(&self, mut edits: Vec<(Range<usize>, String)>) -> String {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut kept_from) = (String::new(), 0);
        for (span, new) in edits {
            text.extend([&self.text[kept_from..span.start], &new]);
            kept_from = span.end;
        }
        text + &self.text[kept_from..]
    }

    /// An error that points at these bytes of the text, as far as their first line goes.
    pub fn error(&self, span: Range<usize>, cause: impl std::fmt::Display) -> FileError {
        if let Some(origin) = self.origins.iter().find(|it| it.merged.contains(&span.start)) {
            let Origin { merged, source, span: whole } = origin;
            let is_copy = self.text.get(merged.clone()) == source.text.get(whole.clone());
            let moved = |at: usize| (whole.start + at.saturating_sub(merged.start)).min(whole.end);
            let span = if is_copy { moved(span.start)..moved(span.end) } else { whole.clone() };
            return source.error(span, cause);
        }
        let at = self.text.floor_char_boundary(span.start.min(self.text.trim_end().len()));
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let text = self.text[start..].lines().next().unwrap_or_default();
        let line = self.text[..start].matches('\n').count() + 1;
        FileError::new(&self.name, cause).at(line, text, at - start..span.end.max(at) - start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write_atomic;

    fn read(name: &str, bytes: &[u8]) -> Result<String, FileError> {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join(name);
        write_atomic(&path, bytes).unwrap();
        Source::read(&path).map(|source| source.text)
    }

    #[test]
    fn every_way_of_saving_a_file_reads_the_same() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 5] = [
            "a = 1\n# é\n".into(),
            "\u{feff}a = 1\r\n# é\r\n".into(),
            "a = 1\r# é\r".into(),
            utf16("\u{feff}a = 1\r\n# é\r\n", u16::to_le_bytes),
            utf16("\u{feff}a = 1\n# é\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(read("a.toml", &bytes).unwrap(), "a = 1\n# é\n");
            assert_eq!(read("a.toml.gz", &bytes).unwrap(), "a = 1\n# é\n");
        }
    }

    #[test]
    fn a_file_that_unpacks_past_the_limit_or_is_not_text_is_refused() {
        let huge = read("a.gz", &vec![b' '; MAX_SOURCE_BYTES as usize + 1]).unwrap_err();
        assert_eq!(huge.message(), "is larger than the limit of 16 MiB");
        let utf16_without_its_mark = b"a\0=\0b\0";
        for bytes in [b"\x7fELF\0\0", utf16_without_its_mark] {
            let message = read("a", bytes).unwrap_err().message();
            assert_eq!(message, "is not a text file; save it as UTF-8");
        }
    }

    #[test]
    fn a_stray_byte_costs_no_other_character() {
        let text = read("a.toml", b"# caf\xe9\na = '\xc3\xa9'\n").unwrap();
        assert_eq!(text, "# caf\u{fffd}\na = 'é'\n");
    }
}
