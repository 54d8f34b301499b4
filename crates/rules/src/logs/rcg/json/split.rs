//! Taking the items of a JSON log's array one at a time, in flat memory.

use reasm_base::files::{FileError, Lines};

use super::read::read_object;
use crate::logs::rcg::version::Record;
use crate::logs::{Frame, LoggedParams};

/// The server's longest record has about 10 kB.
const MAX_RECORD_BYTES: usize = 1 << 20;

pub struct JsonRecords {
    lines: Lines,
    splitter: Splitter,
    /// The bytes of the current line that the splitter has had.
    taken: usize,
}

impl JsonRecords {
    /// The current line opens the array.
    pub fn new(lines: Lines) -> Self {
        Self { lines, splitter: Splitter::default(), taken: 0 }
    }

    /// Applies the next record, if there is a whole one.
    pub fn next(
        &mut self,
        params: &mut LoggedParams,
        frame: &mut Frame,
    ) -> Result<Option<Record>, FileError> {
        let Self { lines, splitter, taken } = self;
        let mut first_line = lines.number();
        loop {
            let rest = lines.line().get(*taken..).unwrap_or_default();
            if let Some(length) = splitter.take(rest).map_err(|cause| lines.error(cause))? {
                *taken += length;
                let record = read_object(&splitter.object, params, frame);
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

/// Cuts the array into its objects, wherever the lines break.
#[derive(Default)]
struct Splitter {
    /// The object so far.
    object: String,
    depth: usize,
    in_text: bool,
    escaped: bool,
}

impl Splitter {
    fn is_inside(&self) -> bool {
        self.depth > 0
    }

    /// Takes text up to the end of the next object, and gives its length if that end has come.
    fn take(&mut self, text: &str) -> Result<Option<usize>, &'static str> {
        let mut start = 0;
        if !self.is_inside() {
            self.object.clear();
            let rest = text.trim_start_matches(['[', ',', ']', ' ', '\t']);
            if !rest.is_empty() && !rest.starts_with('{') {
                return Err("expected a record in braces");
            }
            start = text.len() - rest.len();
        }
        let end = text
            .bytes()
            .enumerate()
            .skip(start)
            .find_map(|(at, byte)| self.closes(byte).then_some(at + 1));
        self.object += &text[start..end.unwrap_or(text.len())];
        Ok(end)
    }

    fn closes(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'\\' => self.escaped = self.in_text,
            b'"' => self.in_text = !self.in_text,
            b'{' if !self.in_text => self.depth += 1,
            b'}' if !self.in_text => self.depth -= 1,
            _ => {}
        }
        self.depth == 0
    }
}
