//! The records of game logs of versions 1 to 3: a 16-bit kind, and then a C struct.

mod fields;
mod params;
mod show;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::{BufRead, ErrorKind, Read};

use fields::Fields;
use reasm_base::files::FileError;

use super::version::Record;
use super::{LoggedParams, RcgVersion};
use crate::logs::Frame;

/// `ULG` and the version.
pub(super) const HEADER_BYTES: usize = 4;

const NOTHING: u16 = 0;
const SHOW: u16 = 1;
const MESSAGE: u16 = 2;
const DRAWING: u16 = 3;
const BLANK: u16 = 4;
const PLAY_MODE: u16 = 5;
const TEAMS: u16 = 6;
const PLAYER_TYPE: u16 = 7;
const SERVER_PARAMS: u16 = 8;
const PLAYER_PARAMS: u16 = 9;

pub(super) struct BinaryRecords {
    name: String,
    input: Box<dyn BufRead + Send>,
    version: RcgVersion,
    /// The latest bytes taken.
    bytes: Vec<u8>,
    /// In the unpacked file.
    bytes_taken: usize,
    record_start: usize,
    has_ended: bool,
}

impl BinaryRecords {
    /// `input` is past the header, which version 1 does not have.
    pub fn new(name: String, input: Box<dyn BufRead + Send>, version: RcgVersion) -> Self {
        let bytes_taken = if version == RcgVersion::V1 { 0 } else { HEADER_BYTES };
        let (bytes, record_start, has_ended) = Default::default();
        Self { name, input, version, bytes, bytes_taken, record_start, has_ended }
    }

    /// Applies the next record, if there is a whole one.
    pub fn next(
        &mut self,
        params: &mut LoggedParams,
        frame: &mut Frame,
    ) -> Result<Option<Record>, FileError> {
        if self.has_ended {
            return Ok(None);
        }
        self.record_start = self.bytes_taken;
        let Some(kind) = self.take(2)?.map(|mut fields| fields.unsigned()) else { return Ok(None) };
        let version = self.version;
        // The sizes of the server's structs, with their padding.
        let length = match kind {
            // One union holds every kind, and is as long as the longest message.
            NOTHING..=BLANK if version == RcgVersion::V1 => 2050,
            NOTHING | BLANK => 0,
            SHOW if version == RcgVersion::V2 => 316,
            SHOW => 1428,
            MESSAGE => {
                let Some(mut head) = self.take(4)? else { return Ok(None) };
                let (_board, length) = (head.unsigned(), head.unsigned());
                length.into()
            }
            DRAWING => 74,
            PLAY_MODE => 1,
            TEAMS => 36,
            PLAYER_TYPE => 88,
            SERVER_PARAMS => 396,
            PLAYER_PARAMS => 132,
            _ => return Err(self.error(format!("there is no kind of record {kind}"))),
        };
        let Some(fields) = &mut self.take(length)? else { return Ok(None) };
        let applied = match kind {
            SHOW if version <= RcgVersion::V2 => show::version_2(fields, &params.server, frame),
            SHOW => {
                show::version_3(fields, frame);
                Ok(())
            }
            PLAY_MODE => show::play_mode(fields, frame),
            TEAMS => show::teams(fields, frame),
            PLAYER_TYPE => params::read(params::PLAYER_TYPE, fields).map(|it| params.add_type(it)),
            SERVER_PARAMS => params::read(params::SERVER, fields).map(|it| params.server = it),
            PLAYER_PARAMS => params::read(params::PLAYER, fields).map(|it| params.player = it),
            _ => Ok(()),
        };
        applied.map_err(|cause| self.error(cause))?;
        Ok(Some(if kind == SHOW { Record::Show { stoppage: None } } else { Record::Other }))
    }

    /// The next bytes, or `None` if the file ends before them.
    fn take(&mut self, length: usize) -> Result<Option<Fields<'_>>, FileError> {
        self.bytes.clear();
        let read = self.input.by_ref().take(length as u64).read_to_end(&mut self.bytes);
        self.bytes_taken += self.bytes.len();
        match read {
            Ok(count) if count == length => return Ok(Some(Fields::new(&self.bytes))),
            Ok(_) if self.bytes_taken == self.record_start => {}
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
                return Err(self.error(format!("it cannot be read: {error}")));
            }
            _ => tracing::warn!("{}", self.error("the log is cut off, and the record is left out")),
        }
        self.has_ended = true;
        Ok(None)
    }

    fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.name, format!("in the record at byte {}, {cause}", self.record_start))
    }
}
