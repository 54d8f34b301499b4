//! An agent's recording: all that it was given and all that it sent. `docs/reference/recordings.md` has the format.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use reasm_base::files::{FileError, Lines};
use reasm_rules::protocol::{Message, TeamName};
use serde::{Deserialize, Serialize};

const MAGIC: &str = "reasm-recording";
/// A recording starts in the first format, and names this one before its first intervention.
const FORMAT_VERSION: u32 = 2;
const FIRST_VERSION: u32 = 1;
const LAST_LINE: &str = "end";

/// All that it takes to build the recorded agent again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordingHeader {
    /// The version of the program that decided.
    pub program: String,
    pub agent: AgentKind,
    pub name: TeamName,
    pub seed: u64,
    /// The texts of the team's files.
    pub files: BTreeMap<String, String>,
}

impl RecordingHeader {
    pub fn new(
        agent: AgentKind,
        name: TeamName,
        seed: u64,
        files: BTreeMap<String, String>,
    ) -> Self {
        Self { program: env!("CARGO_PKG_VERSION").to_owned(), agent, name, seed, files }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AgentKind {
    Goalie,
    Player,
    Coach,
}

/// One line of a recording.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedEvent<'a> {
    /// Since the agent's start, in whole microseconds.
    pub at: Duration,
    pub kind: EventKind,
    pub text: Cow<'a, str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Received,
    /// A datagram that the agent never got, as it made no sense.
    Garbled,
    Woken,
    /// The commands that the event before led to.
    Sent,
    /// What a later replay decided instead of what was sent.
    Revised,
    /// An order or a reload from outside, as JSON.
    Intervened,
}

const SIGNS: [(EventKind, &str); 6] = [
    (EventKind::Received, "<"),
    (EventKind::Garbled, "?"),
    (EventKind::Woken, "!"),
    (EventKind::Sent, ">"),
    (EventKind::Revised, "="),
    (EventKind::Intervened, "@"),
];

pub struct RecordingWriter<W> {
    sink: W,
    version: u32,
}

impl<W: Write> RecordingWriter<W> {
    pub fn new(mut sink: W, header: &RecordingHeader) -> io::Result<Self> {
        writeln!(sink, "{MAGIC} {FIRST_VERSION}")?;
        serde_json::to_writer(&mut sink, header)?;
        writeln!(sink)?;
        Ok(Self { sink, version: FIRST_VERSION })
    }

    pub fn write(&mut self, RecordedEvent { at, kind, text }: &RecordedEvent) -> io::Result<()> {
        if *kind == EventKind::Intervened && self.version < FORMAT_VERSION {
            self.version = FORMAT_VERSION;
            writeln!(self.sink, "{MAGIC} {FORMAT_VERSION}")?;
        }
        let sign = SIGNS.iter().find(|sign| sign.0 == *kind).map_or("", |sign| sign.1);
        write!(self.sink, "{} {sign}", at.as_micros())?;
        if text.starts_with('"') || text.contains(char::is_control) {
            writeln!(self.sink, " {}", serde_json::to_string(text)?)
        } else if text.is_empty() {
            writeln!(self.sink)
        } else {
            writeln!(self.sink, " {text}")
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }

    /// Leaves the recording as one that was cut off.
    pub fn into_inner(self) -> W {
        self.sink
    }

    /// Marks the recording as whole.
    pub fn finish(mut self) -> io::Result<W> {
        writeln!(self.sink, "{LAST_LINE}")?;
        Ok(self.sink)
    }
}

/// Reads a recording of ours, or a librcsc team's `.ocl` log, line by line.
///
/// An `.ocl` holds the server's messages, with `(think)` wherever the player decided. It has no
/// header, no times and no commands.
pub struct RecordingReader {
    lines: Lines,
    header: Option<RecordingHeader>,
    /// The first line of an `.ocl` has been read and not yet handed out.
    line_waits: bool,
    ended: bool,
}

impl RecordingReader {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::new(Lines::open(path)?)
    }

    pub fn new(mut lines: Lines) -> Result<Self, FileError> {
        lines.advance_to_text()?;
        let first = lines.line().trim();
        if first.starts_with("(init ") || first.starts_with("(reconnect ") {
            return Ok(Self { lines, header: None, line_waits: true, ended: false });
        }
        if !names_format(&lines)? {
            return Err(lines.error("this is neither a recording nor a player's .ocl log"));
        }
        if !lines.advance()? || lines.is_cut_off() {
            return Err(lines.error("the recording is cut off before the end of its header"));
        }
        let header = serde_json::from_str(lines.line())
            .map_err(|cause| lines.error(format!("the recording's header is damaged: {cause}")))?;
        Ok(Self { lines, header: Some(header), line_waits: false, ended: false })
    }

    /// `None` for an `.ocl`.
    pub fn header(&self) -> Option<&RecordingHeader> {
        self.header.as_ref()
    }

    /// Once the events have run out: whether the file stopped short.
    pub fn is_cut_off(&self) -> bool {
        !self.ended && (self.header.is_some() || self.lines.is_cut_off())
    }

    /// An error that points at the last event.
    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        self.lines.error(cause)
    }

    /// The next message that the agent received. Only texts that matter are parsed.
    pub fn next_message(
        &mut self,
        matters: impl Fn(&str) -> bool,
    ) -> Result<Option<Message>, FileError> {
        while let Some(event) = self.next_event()? {
            if event.kind == EventKind::Received
                && matters(&event.text)
                && let Ok(message) = event.text.parse()
            {
                return Ok(Some(message));
            }
        }
        Ok(None)
    }

    pub fn next_event(&mut self) -> Result<Option<RecordedEvent<'_>>, FileError> {
        loop {
            if self.ended || !(std::mem::take(&mut self.line_waits) || self.lines.advance()?) {
                return Ok(None);
            }
            self.ended = self.lines.line().trim() == LAST_LINE;
            if self.ended || self.lines.is_cut_off() {
                return Ok(None);
            }
            if !self.lines.line().trim().is_empty() && !names_format(&self.lines)? {
                break;
            }
        }
        let line = self.lines.line();
        if self.header.is_none() {
            return Ok(Some(RecordedEvent {
                at: Duration::ZERO,
                kind: EventKind::Received,
                text: line.into(),
            }));
        }
        event(line).map(Some).ok_or_else(|| {
            self.lines.error("expected a time in microseconds, one of `< ? ! > = @`, and a text")
        })
    }
}

/// Whether the line gives a format's version, which must be one that this release reads.
fn names_format(lines: &Lines) -> Result<bool, FileError> {
    match lines.line().trim().strip_prefix(MAGIC).map(|version| version.trim().parse::<u32>()) {
        Some(Ok(FIRST_VERSION..=FORMAT_VERSION)) => Ok(true),
        Some(Ok(version)) => Err(lines.error(format!(
            "the recording has format {version}, and this release reads up to {FORMAT_VERSION}"
        ))),
        _ => Ok(false),
    }
}

fn event(line: &str) -> Option<RecordedEvent<'_>> {
    let (microseconds, rest) = line.split_once(' ')?;
    let (sign, text) = rest.split_once(' ').unwrap_or((rest, ""));
    Some(RecordedEvent {
        at: Duration::from_micros(microseconds.parse().ok()?),
        kind: SIGNS.iter().find(|known| known.1 == sign)?.0,
        text: if text.starts_with('"') {
            Cow::Owned(serde_json::from_str(text).ok()?)
        } else {
            text.into()
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT_1: &str = r#"reasm-recording 1
{"program":"0.1.0","agent":"goalie","name":"Reds","seed":7,"files":{"team":"a\nb"}}
0 < (think)
1 ? "\"a\nb"
2 !
3 > (turn 1)(done)
4 =
end
"#;

    fn reader(text: &str) -> Result<RecordingReader, FileError> {
        RecordingReader::new(Lines::new("test", Box::new(io::Cursor::new(text.to_owned()))))
    }

    #[test]
    fn a_stored_recording_reads_and_writes_back_the_same() {
        let mut reader = reader(FORMAT_1).unwrap();
        let mut writer = RecordingWriter::new(Vec::new(), reader.header().unwrap()).unwrap();
        while let Some(event) = reader.next_event().unwrap() {
            assert_eq!(event.kind == EventKind::Garbled, event.text == "\"a\nb");
            writer.write(&event).unwrap();
        }
        assert!(!reader.is_cut_off());
        assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), FORMAT_1);
    }

    #[test]
    fn a_recording_cut_anywhere_gives_its_whole_lines() {
        for length in FORMAT_1.find("0 <").unwrap()..FORMAT_1.len() - 1 {
            let text = &FORMAT_1[..length];
            let (mut reader, mut events) = (reader(text).unwrap(), 0);
            while reader.next_event().unwrap().is_some() {
                events += 1;
            }
            assert_eq!((events, reader.is_cut_off()), (text.matches('\n').count() - 2, true));
        }
    }

    #[test]
    fn other_files_and_newer_formats_are_refused() {
        for (text, cause) in
            [("", "neither"), ("ULG6\n", "neither"), ("reasm-recording 3\n", "format 3")]
        {
            assert!(reader(text).err().unwrap().message().contains(cause), "{text}");
        }
    }
}
