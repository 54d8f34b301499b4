//! Reading a game log frame by frame, in flat memory.

use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use reasm_base::files;
use reasm_base::files::{FileError, Lines};

use super::binary::{BinaryRecords, HEADER_BYTES};
use super::json::JsonRecords;
use super::text::TextRecords;
use super::version::Record;
use super::{LoggedParams, RcgVersion};
use crate::logs::Frame;
use crate::protocol::PlayerType;

/// The server makes 18 player types by default.
const MAX_PLAYER_TYPES: usize = 10_000;

/// Reads a `.rcg` of version 1 to 6, or of JSON.
pub struct RcgReader {
    records: Records,
    version: RcgVersion,
    params: LoggedParams,
    frame: Frame,
    /// Where records go until they have been read whole.
    draft: Frame,
    /// Whether `frame` is the first, and has not been handed out.
    at_start: bool,
}

enum Records {
    Binary(BinaryRecords),
    Text(TextRecords),
    Json(JsonRecords),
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
        let (records, version) = Records::open(path)?;
        let (params, frame, draft) = Default::default();
        let mut reader = Self { records, version, params, frame, draft, at_start: false };
        reader.at_start = reader.read_frame()?;
        reader.frame.stoppage = 0;
        Ok(reader)
    }

    pub fn version(&self) -> RcgVersion {
        self.version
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
        let Self { records, params, frame, draft, .. } = self;
        while let Some(record) = match records {
            Records::Binary(records) => records.next(params, draft)?,
            Records::Text(records) => records.next(params, draft)?,
            Records::Json(records) => records.next(params, draft)?,
        } {
            if let Record::Show { stoppage } = record {
                let counted = if draft.time == frame.time { frame.stoppage + 1 } else { 0 };
                draft.stoppage = stoppage.unwrap_or(counted);
                frame.clone_from(draft);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Records {
    /// Tells the version by the first bytes or lines.
    fn open(path: &Path) -> Result<(Self, RcgVersion), FileError> {
        let (name, mut input, mut header) = (path.display(), files::open(path)?, Vec::new());
        if let Err(error) = input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut header)
            && error.kind() != ErrorKind::UnexpectedEof
        {
            return Err(FileError::unreadable(path, error));
        }
        if let [b'U', b'L', b'G', number @ (2 | 3)] = header[..] {
            let version = if number == 2 { RcgVersion::V2 } else { RcgVersion::V3 };
            let records = BinaryRecords::new(name.to_string(), input, version);
            return Ok((Self::Binary(records), version));
        }
        // Version 1 has no header, and starts with the kind of a show, a message or a drawing.
        let is_version_1 = matches!(header[..], [0, 1..=3, ..]);
        let input = Box::new(Cursor::new(header).chain(input));
        if is_version_1 {
            let records = BinaryRecords::new(name.to_string(), input, RcgVersion::V1);
            return Ok((Self::Binary(records), RcgVersion::V1));
        }
        let mut lines = Lines::new(&name, input);
        lines.advance_to_text()?;
        let version = match lines.line().trim() {
            "ULG4" => RcgVersion::V4,
            "ULG5" => RcgVersion::V5,
            // A server that is stopped before it has flushed anything leaves an empty file.
            "ULG6" | "" => RcgVersion::V6,
            "JSON" => RcgVersion::Json,
            line if line.starts_with('[') => {
                return Ok((Self::Json(JsonRecords::new(lines)), RcgVersion::Json));
            }
            line if line.starts_with("ULG") => {
                return Err(FileError::new(name, "is a game log of a version other than 1 to 6"));
            }
            _ => {
                return Err(FileError::new(name, "is not a game log")
                    .with_help("a .rcg starts with ULG, JSON or [, or is binary"));
            }
        };
        // rcssserver 17 and 18 put a line before their JSON, and 17's is that of today's version 6.
        let has_line = lines.advance_to_text()?;
        if has_line && (version == RcgVersion::Json || lines.line().trim_start().starts_with('[')) {
            return Ok((Self::Json(JsonRecords::new(lines)), RcgVersion::Json));
        }
        Ok((Self::Text(TextRecords::new(lines, has_line)), version))
    }
}
