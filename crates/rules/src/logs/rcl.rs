//! Command logs: what the server received and what the referee said.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::{fmt, io};

use reasm_base::files::{FileError, Lines};

use super::damage::cut_off_or;
use crate::protocol::sexpr::to_unum;
use crate::protocol::{Cycle, RefereeCall, Unum};

/// Who sent a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender<'a> {
    Player { team: &'a str, unum: Unum },
    Coach { team: &'a str },
    Trainer,
}

/// One line of a command log.
#[derive(Clone, Debug, PartialEq)]
pub struct RclLine<'a> {
    /// A command at this time and stoppage acts on the frame of the same, and shows in the next.
    pub time: Cycle,
    pub stoppage: u32,
    pub entry: RclEntry<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RclEntry<'a> {
    /// A datagram as it came, well-formed or not.
    Received {
        from: Sender<'a>,
        text: &'a str,
    },
    Referee(RefereeCall),
    /// Timings and the like.
    Other,
}

/// Reads a `.rcl` line by line, in flat memory.
pub struct RclReader {
    lines: Lines,
    started: bool,
}

impl RclReader {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self { lines: Lines::open(path)?, started: false })
    }

    /// The next line. A log that is cut off ends with its last whole line, and a warning.
    pub fn next_line(&mut self) -> Result<Option<RclLine<'_>>, FileError> {
        // The server logs datagrams as they came, so one with line breaks goes on without a time.
        let mut may_go_on = self.started;
        loop {
            if !self.lines.advance()? {
                return Ok(None);
            }
            let line = self.lines.line().trim();
            may_go_on &= !line.starts_with(|first: char| first.is_ascii_digit());
            if !line.is_empty() && !may_go_on {
                break;
            }
        }
        if !std::mem::replace(&mut self.started, true) && self.lines.line().contains('\r') {
            return Err(self.lines.error("the lines end in a carriage return without a line feed"));
        }
        let line = self.lines.line().trim_start();
        let is_whole = !self.lines.is_cut_off() || line.ends_with(')');
        match parse(line).filter(|_| is_whole) {
            Some(line) => Ok(Some(line)),
            None => cut_off_or(
                &self.lines,
                self.lines.error(
                    "expected a line of a command log: a time such as `12,0`, a tab and a text",
                ),
            ),
        }
    }
}

/// `12,0⇥Recv Team_3: (dash 100)`. Old servers write the time without the stoppage.
fn parse(line: &str) -> Option<RclLine<'_>> {
    let (clock, text) = line.split_once(['\t', ' '])?;
    let (time, stoppage) = clock.split_once(',').unwrap_or((clock, "0"));
    let entry = entry(text.trim()).unwrap_or(RclEntry::Other);
    Some(RclLine { time: time.parse().ok()?, stoppage: stoppage.parse().ok()?, entry })
}

fn entry(text: &str) -> Option<RclEntry<'_>> {
    if let Some(call) = text.strip_prefix("(referee ") {
        return Some(RclEntry::Referee(RefereeCall::from_name(call.strip_suffix(')')?)));
    }
    let (name, text) = text.strip_prefix("Recv ")?.split_once(':')?;
    let from = match name.rsplit_once('_') {
        Some((team, "Coach")) => Sender::Coach { team },
        Some((team, unum)) => Sender::Player { team, unum: to_unum(unum)? },
        None => Sender::Trainer,
    };
    Some(RclEntry::Received { from, text: text.trim_start() })
}

impl Display for Sender<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player { team, unum } => write!(formatter, "{team}_{unum}"),
            Self::Coach { team } => write!(formatter, "{team}_Coach"),
            Self::Trainer => formatter.write_str("Coach"),
        }
    }
}

/// Writes a `.rcl`, one call to the output for each line.
pub struct RclWriter<Output> {
    output: Output,
    line: Vec<u8>,
}

impl<Output: Write> RclWriter<Output> {
    pub fn new(output: Output) -> Self {
        Self { output, line: Vec::new() }
    }

    /// Logs a datagram, such as a [`crate::protocol::Datagram`].
    pub fn received(
        &mut self,
        time: Cycle,
        stoppage: u32,
        from: Sender<'_>,
        text: impl Display,
    ) -> io::Result<()> {
        self.write(format_args!("{time},{stoppage}\tRecv {from}: {text}"))
    }

    pub fn referee(&mut self, time: Cycle, stoppage: u32, call: &RefereeCall) -> io::Result<()> {
        self.write(format_args!("{time},{stoppage}\t(referee {call})"))
    }

    /// Gives the output back, to be flushed or committed.
    pub fn finish(self) -> Output {
        self.output
    }

    fn write(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.line.clear();
        self.line.write_fmt(text)?;
        // A client must not be able to start a line of its own.
        self.line
            .iter_mut()
            .filter(|byte| matches!(byte, b'\n' | b'\r' | 0))
            .for_each(|byte| *byte = b' ');
        self.line.push(b'\n');
        self.output.write_all(&self.line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Side;

    fn read(text: &[u8]) -> Result<Vec<String>, FileError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let (mut reader, mut lines) = (RclReader::open(file.path())?, Vec::new());
        while let Some(RclLine { time, stoppage, entry }) = reader.next_line()? {
            lines.push(match entry {
                RclEntry::Received { from, text } => format!("{time} {stoppage} {from:?} {text}"),
                other => format!("{time} {stoppage} {other:?}"),
            });
        }
        Ok(lines)
    }

    #[test]
    fn what_is_written_reads_back() {
        let mut writer = RclWriter::new(Vec::new());
        writer
            .received(
                7,
                2,
                Sender::Player { team: "My_Team_2", unum: 11 },
                "(say a:b)\n8,0\t(referee goal_l_1)",
            )
            .unwrap();
        writer.received(8, 0, Sender::Coach { team: "B" }, "(done)").unwrap();
        writer.received(8, 0, Sender::Trainer, "(look)").unwrap();
        writer.referee(9, 0, &RefereeCall::RedCard(Side::Right, 4)).unwrap();
        assert_eq!(
            read(&writer.finish()).unwrap(),
            [
                "7 2 Player { team: \"My_Team_2\", unum: 11 } (say a:b) 8,0\t(referee goal_l_1)",
                "8 0 Coach { team: \"B\" } (done)",
                "8 0 Trainer (look)",
                "9 0 Referee(RedCard(Right, 4))",
            ]
        );
    }

    #[test]
    fn a_cut_off_line_is_left_out_and_a_damaged_one_is_named() {
        let log = b"5\tCYCLE_TIMES: 3\n\n(turn 1)\n6,0\tRecv A_1: (dash 10";
        assert_eq!(read(log).unwrap(), ["5 0 Other"]);
        assert_eq!(read(b"5,0\tx\n5;0\tx\n6,0\tx\n").unwrap_err().line(), Some(2));
        assert!(read(b"5,0\t(a)\r6,0\t(b)\r").unwrap_err().message().contains("carriage"));
        assert_eq!(read(b"ULG6\n").unwrap_err().line(), Some(1));
    }
}
