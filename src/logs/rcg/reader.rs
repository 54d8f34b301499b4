//! Reading a game log frame by frame, in flat memory.

use std::path::Path;

use super::json::{self, Splitter};
use super::{LoggedParams, text};
use crate::files::{FileError, Lines};
use crate::logs::Frame;
use crate::logs::damage::{cut_off_or, parse_fault};
use crate::protocol::PlayerType;

/// The server's longest JSON record has about 10 kB.
const MAX_RECORD_BYTES: usize = 1 << 20;
/// The server makes 18 player types by default.
const MAX_PLAYER_TYPES: usize = 10_000;

/// Reads a `.rcg` of version 4, 5, 6 or JSON.
pub struct RcgReader {
    lines: Lines,
    /// For a JSON log, with how much of the current line it has taken.
    json: Option<(Splitter, usize)>,
    params: LoggedParams,
    frame: Frame,
    /// Where records go until they have been read whole.
    draft: Frame,
    /// Whether `frame` is the first, and has not been handed out.
    at_start: bool,
}

/// What a record turned out to be.
pub(super) enum Record {
    Show { stoppage: Option<u32> },
    Other,
}

impl LoggedParams {
    pub(super) fn add_type(&mut self, kind: PlayerType) {
        if self.types.len() < MAX_PLAYER_TYPES {
            self.types.push(kind);
        }
    }
}

impl RcgReader {
    /// Reads the log's head, as far as its first frame.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut lines = Lines::open(path)?;
        while lines.advance()? && lines.line().trim().is_empty() {}
        let refuse =
            |cause: &str, help: &str| Err(FileError::new(path.display(), cause).with_help(help));
        let json = match lines.line().trim() {
            "ULG4" | "ULG5" | "ULG6" => None,
            line if line.starts_with('[') => Some(Default::default()),
            line if line.starts_with("ULG") => {
                return refuse(
                    "is a game log of a version other than 4, 5, 6 or JSON",
                    "librcsc's rcgverconv converts old logs",
                );
            }
            _ => return refuse("is not a game log", "a .rcg starts with ULG4, ULG5, ULG6 or ["),
        };
        let (frame, draft) = Default::default();
        let mut reader =
            Self { lines, json, params: LoggedParams::default(), frame, draft, at_start: false };
        reader.at_start = reader.read_frame()?;
        reader.frame.stoppage = 0;
        Ok(reader)
    }

    pub fn params(&self) -> &LoggedParams {
        &self.params
    }

    /// The next frame. A log that is cut off ends with its last whole frame, and a warning.
    pub fn next_frame(&mut self) -> Result<Option<&Frame>, FileError> {
        let found = std::mem::take(&mut self.at_start) || self.read_frame()?;
        Ok(found.then_some(&self.frame))
    }

    fn read_frame(&mut self) -> Result<bool, FileError> {
        loop {
            let record = if self.json.is_some() { self.json_record() } else { self.text_record() }?;
            match record {
                None => return Ok(false),
                Some(Record::Other) => {}
                Some(Record::Show { stoppage }) => {
                    let counted = if self.draft.time == self.frame.time {
                        self.frame.stoppage + 1
                    } else {
                        0
                    };
                    self.draft.stoppage = stoppage.unwrap_or(counted);
                    self.frame.clone_from(&self.draft);
                    return Ok(true);
                }
            }
        }
    }

    fn text_record(&mut self) -> Result<Option<Record>, FileError> {
        if !self.lines.advance()? {
            return Ok(None);
        }
        let line = self.lines.line();
        if line.trim().is_empty() {
            return Ok(Some(Record::Other));
        }
        match text::read_line(line, &mut self.params, &mut self.draft) {
            Ok(record) => Ok(Some(record)),
            Err(error) => cut_off_or(&self.lines, parse_fault(&self.lines, &error)),
        }
    }

    fn json_record(&mut self) -> Result<Option<Record>, FileError> {
        let Self { lines, json: Some((splitter, taken)), .. } = self else {
            return Ok(None);
        };
        let mut first_line = lines.number();
        loop {
            let rest = lines.line().get(*taken..).unwrap_or_default();
            if let Some(length) = splitter.take(rest).map_err(|cause| lines.error(cause))? {
                *taken += length;
                let record = json::read_object(&splitter.object, &mut self.params, &mut self.draft);
                return record
                    .map(Some)
                    .map_err(|error| lines.error(format!("in this record: {error}")));
            }
            if splitter.object.len() > MAX_RECORD_BYTES {
                return Err(lines
                    .error(format!("the record that starts on line {first_line} is not closed")));
            }
            if !lines.advance()? {
                *taken = usize::MAX;
                if std::mem::take(splitter).is_inside() {
                    tracing::warn!(
                        "{}",
                        lines.error("the log is cut off in this record, which is left out")
                    );
                }
                return Ok(None);
            }
            *taken = 0;
            if !splitter.is_inside() {
                first_line = lines.number();
            }
        }
    }
}
