//! A whole message: its name picks the parser.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::wording::{InVersion, Recipient};
use super::{PROTOCOL_VERSION, hear, see, sense_body, truth};
use crate::protocol::sexpr::{
    Parsed, head, integer, keyword, list, refuse, remainder, side, skip_to_close, unum, whole,
    word_as,
};
use crate::protocol::{Message, ParameterTable, ParseError, PlayMode, See, SenseBody};

impl FromStr for Message {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_reusing(text, &mut See::default())
    }
}

impl Message {
    /// Parses a message. A `see` takes over the memory of the spare one.
    pub fn parse_reusing(text: &str, spare: &mut See) -> Result<Self, ParseError> {
        whole(text, |start| message(start, spare))
    }
}

fn message<'a>(start: &'a str, spare: &mut See) -> Parsed<'a, Message> {
    let (input, name) = head(start)?;
    let (rest, message) =
        match name {
            "see" => see::parse(input, std::mem::take(spare))
                .map(|(rest, see)| (rest, Message::See(see))),
            "sense_body" => sense_body::parse.map(Message::SenseBody).parse(input),
            "hear" => hear::parse.map(|(cycle, heard)| Message::Hear { cycle, heard }).parse(input),
            "think" => Ok((input, Message::Think)),
            "see_global" => truth::parse_global.map(Box::new).map(Message::SeeGlobal).parse(input),
            "fullstate" => truth::parse_full.map(Box::new).map(Message::FullState).parse(input),
            "init" => alt((
                (side, unum, mode).map(|(side, unum, mode)| Message::Init { side, unum, mode }),
                (side, keyword("ok")).map(|(side, ())| Message::CoachInit { side }),
                keyword("ok").map(|()| Message::TrainerInit),
            ))
            .parse(input),
            "reconnect" => {
                (side, mode).map(|(side, mode)| Message::Reconnect { side, mode }).parse(input)
            }
            "server_param" => table.map(Message::ServerParams).parse(input),
            "player_param" => table.map(Message::PlayerParams).parse(input),
            "player_type" => table.map(Message::PlayerType).parse(input),
            "change_player_type" => alt((
                (unum, opt(integer))
                    .map(|(unum, player_type)| Message::ChangePlayerType { unum, player_type }),
                (side, unum, keyword("goalie"))
                    .map(|(side, unum, ())| Message::NewGoalie { side, unum }),
            ))
            .parse(input),
            "clang" => {
                list("ver", (hear::player_name, integer, integer))
                    .map(|((team, unum, goalie), min_version, max_version)| {
                        Message::ClangVersions { team, unum, goalie, min_version, max_version }
                    })
                    .parse(input)
            }
            "score" => (integer, integer, integer)
                .map(|(cycle, ours, theirs)| Message::Score { cycle, ours, theirs })
                .parse(input),
            "ok" => remainder.map(str::to_owned).map(Message::Ok).parse(input),
            "warning" => remainder.map(str::to_owned).map(Message::Warning).parse(input),
            "error" => remainder.map(str::to_owned).map(Message::Error).parse(input),
            _ => refuse(start),
        }?;
    Ok((skip_to_close(rest)?.0, message))
}

fn mode(input: &str) -> Parsed<'_, PlayMode> {
    word_as(input, PlayMode::from_name)
}

fn table<T: ParameterTable>(input: &str) -> Parsed<'_, Box<T>> {
    T::parse_entries.map(Box::new).parse(input)
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (to, body) = (Recipient::Anybody, &SenseBody::default());
        InVersion { message: self, to, version: PROTOCOL_VERSION, body }.fmt(f)
    }
}

impl fmt::Display for InVersion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.message {
            Message::Init { side, unum, mode } => write!(f, "(init {side} {unum} {mode})"),
            Message::Reconnect { side, mode } => write!(f, "(reconnect {side} {mode})"),
            Message::CoachInit { side } => write!(f, "(init {side} ok)"),
            Message::TrainerInit => f.write_str("(init ok)"),
            Message::ClangVersions { team, unum, goalie, min_version, max_version } => {
                f.write_str("(clang (ver")?;
                hear::write_player_name(f, team, *unum, *goalie)?;
                write!(f, " {min_version} {max_version}))")
            }
            Message::ServerParams(table) => self.write_table(f, "server_param", &**table),
            Message::PlayerParams(table) => self.write_table(f, "player_param", &**table),
            Message::PlayerType(table) => self.write_table(f, "player_type", &**table),
            Message::ChangePlayerType { unum, player_type: Some(player_type) } => {
                write!(f, "(change_player_type {unum} {player_type})")
            }
            Message::ChangePlayerType { unum, .. } => write!(f, "(change_player_type {unum})"),
            Message::NewGoalie { side, unum } => {
                write!(f, "(change_player_type {side} {unum} goalie)")
            }
            Message::See(see) => see.fmt(f),
            Message::SeeGlobal(view) => write!(f, "(see_global {view})"),
            Message::SenseBody(body) => sense_body::write(f, body, self.version),
            Message::Hear { cycle, heard } => hear::write(f, *cycle, heard, self.to),
            Message::FullState(full) => truth::write_full(f, full, self),
            Message::Think => f.write_str("(think)"),
            Message::Score { cycle, ours, theirs } => write!(f, "(score {cycle} {ours} {theirs})"),
            Message::Ok(text) if self.ends_with_line_break(text) => writeln!(f, "(ok {text})"),
            Message::Ok(text) => write!(f, "(ok {text})"),
            Message::Warning(text) => write!(f, "(warning {text})"),
            Message::Error(text) => write!(f, "(error {text})"),
        }
    }
}

impl InVersion<'_> {
    /// The server ends two of its answers so, and a client may compare the whole text.
    fn ends_with_line_break(&self, answer: &str) -> bool {
        matches!(self.to, Recipient::Coach | Recipient::Trainer)
            && (answer == "recover" || answer.starts_with("team_names"))
    }

    fn write_table(
        &self,
        f: &mut fmt::Formatter<'_>,
        name: &str,
        table: &impl ParameterTable,
    ) -> fmt::Result {
        write!(f, "({name} ")?;
        let mut known = table.entries().filter(|entry| first_version(entry.0) <= self.version);
        known.try_for_each(|(name, value)| write!(f, "({name} {value})"))?;
        f.write_str(")")
    }
}

/// The protocol that brought a parameter, where that is later than 15. Older clients may take an
/// unknown name for an error.
fn first_version(parameter: &str) -> u32 {
    let observation = ["far_length", "observation_length"];
    match parameter {
        _ if parameter.ends_with("dist_noise_rate") => 19,
        _ if observation.iter().any(|end| parameter.ends_with(end)) => 18,
        "min_catch_angle" | "max_catch_angle" => 17,
        _ if parameter.starts_with("illegal_defense") || parameter.starts_with("fixed_team") => 16,
        _ => 0,
    }
}
