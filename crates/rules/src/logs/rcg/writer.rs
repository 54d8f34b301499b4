//! Writing a game log of version 4, 5, 6 or JSON.

use std::io;
use std::io::Write;

use super::print::whole;
use super::{RcgVersion, json};
use crate::logs::{Frame, TeamScore};
use crate::protocol::{Message, PlayMode, PlayerParams, PlayerType, ServerParams};

/// Writes a `.rcg`, one call to the output for each frame.
pub struct RcgWriter<Output> {
    output: Output,
    version: RcgVersion,
    text: String,
    mode: Option<PlayMode>,
    teams: Option<[TeamScore; 2]>,
}

impl<Output: Write> RcgWriter<Output> {
    /// Writes the head of a log in the version of `server.game_log_version`.
    pub fn new(
        mut output: Output,
        server: &ServerParams,
        player: &PlayerParams,
        types: &[PlayerType],
    ) -> io::Result<Self> {
        let version = RcgVersion::to_write(server).map_err(io::Error::other)?;
        if version == RcgVersion::Json {
            let mut text = json::print::HEAD.to_owned();
            json::print::params(&mut text, "server_param", server);
            json::print::params(&mut text, "player_param", player);
            types.iter().for_each(|kind| json::print::params(&mut text, "player_type", kind));
            output.write_all(text.as_bytes())?;
        } else {
            writeln!(output, "ULG{}", server.game_log_version)?;
            writeln!(output, "{}", Message::ServerParams(server.clone().into()))?;
            writeln!(output, "{}", Message::PlayerParams(player.clone().into()))?;
            for kind in types {
                writeln!(output, "{}", Message::PlayerType(kind.clone().into()))?;
            }
        }
        Ok(Self { output, version, text: String::new(), mode: None, teams: None })
    }

    /// Takes the frame of every step. As the server does, it leaves out the wait before a kick-off
    /// and all but the first frame after the end.
    pub fn write(&mut self, frame: &Frame) -> io::Result<()> {
        if frame.mode == PlayMode::BeforeKickOff || self.mode == Some(PlayMode::TimeOver) {
            return Ok(());
        }
        let is_new_mode = self.mode.replace(frame.mode) != Some(frame.mode);
        let is_new_score = self.teams.replace(frame.teams) != Some(frame.teams);
        let text = &mut self.text;
        text.clear();
        if self.version == RcgVersion::Json {
            if is_new_mode {
                json::print::play_mode(text, frame);
            }
            if is_new_score {
                json::print::teams(text, frame);
            }
            json::print::show(text, frame);
        } else {
            if is_new_mode {
                *text += &format!("(playmode {} {})\n", frame.time, frame.mode);
            }
            if is_new_score {
                *text += &format!("(team {}", frame.time);
                frame.print_teams(text);
                *text += ")\n";
            }
            *text += "(show";
            whole(text, frame.time);
            frame.print_objects(text, self.version);
            *text += ")\n";
        }
        self.output.write_all(text.as_bytes())
    }

    /// Ends the log and gives the output back, to be flushed or committed.
    pub fn finish(mut self) -> io::Result<Output> {
        if self.version == RcgVersion::Json {
            self.output.write_all(json::print::TAIL.as_bytes())?;
        }
        Ok(self.output)
    }
}
