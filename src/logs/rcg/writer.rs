//! Writing a game log of version 6.

use std::io::{self, Write};

use super::print::whole;
use crate::logs::{Frame, TeamScore};
use crate::protocol::{Message, PlayMode, PlayerParams, PlayerType, ServerParams};

/// Writes a `.rcg`, one call to the output for each frame.
pub struct RcgWriter<Output> {
    output: Output,
    text: String,
    mode: Option<PlayMode>,
    teams: Option<[TeamScore; 2]>,
}

impl<Output: Write> RcgWriter<Output> {
    pub fn new(
        mut output: Output,
        server: &ServerParams,
        player: &PlayerParams,
        types: &[PlayerType],
    ) -> io::Result<Self> {
        writeln!(output, "ULG6")?;
        writeln!(output, "{}", Message::ServerParams(server.clone().into()))?;
        writeln!(output, "{}", Message::PlayerParams(player.clone().into()))?;
        for kind in types {
            writeln!(output, "{}", Message::PlayerType(kind.clone().into()))?;
        }
        Ok(Self { output, text: String::new(), mode: None, teams: None })
    }

    /// Takes the frame of every step. As the server does, it leaves out the wait before a kick-off
    /// and all but the first frame after the end.
    pub fn write(&mut self, frame: &Frame) -> io::Result<()> {
        if frame.mode == PlayMode::BeforeKickOff || self.mode == Some(PlayMode::TimeOver) {
            return Ok(());
        }
        let text = &mut self.text;
        text.clear();
        if self.mode.replace(frame.mode) != Some(frame.mode) {
            *text += &format!("(playmode {} {})\n", frame.time, frame.mode);
        }
        if self.teams.replace(frame.teams) != Some(frame.teams) {
            *text += &format!("(team {}", frame.time);
            frame.print_teams(text);
            *text += ")\n";
        }
        *text += "(show";
        whole(text, frame.time);
        frame.print_objects(text, true);
        *text += ")\n";
        self.output.write_all(text.as_bytes())
    }

    /// Gives the output back, to be flushed or committed.
    pub fn finish(self) -> Output {
        self.output
    }
}
