//! `(hear 12 referee play_on)`, `(hear 12 -30 our 7 "text")` and the other speakers.

use std::fmt;

use nom::Parser;
use nom::combinator::opt;

use super::message::remainder;
use crate::geometry::Angle;
use crate::protocol::sexpr::{
    Parsed, list, quoted, refuse, spaced, team_name, to_number, unum, word,
};
use crate::protocol::{Heard, RefereeCall, Side, Speech};

/// What follows the time.
pub fn parse(input: &str) -> Parsed<'_, Heard> {
    let Ok((rest, speaker)) = word(input) else {
        return (list("p", (team_name, unum)), speech)
            .map(|((team, unum), text)| Heard::Player { team, unum, text })
            .parse(input);
    };
    let coach = |side| speech.map(move |text| Heard::Coach { side, text }).parse(rest);
    match speaker {
        "referee" => word.map(RefereeCall::from_name).map(Heard::Referee).parse(rest),
        "self" => speech.map(Heard::Myself).parse(rest),
        "coach" => coach(None),
        "online_coach_left" => coach(Some(Side::Left)),
        "online_coach_right" => coach(Some(Side::Right)),
        "our" | "opp" => {
            opt(unum).map(|unum| Heard::Partial { teammate: speaker == "our", unum }).parse(rest)
        }
        _ => match (to_number(speaker).map(Angle::degrees), word(rest)?) {
            (Some(direction), (rest, "our")) => (unum, speech)
                .map(|(unum, text)| Heard::Teammate { direction, unum, text })
                .parse(rest),
            (Some(direction), (rest, "opp")) => {
                speech.map(|text| Heard::Opponent { direction, text }).parse(rest)
            }
            _ => refuse(input),
        },
    }
}

/// Quoted words, or the bare text of a message in the coach language.
fn speech(input: &str) -> Parsed<'_, Speech> {
    let (rest, text) = remainder(input)?;
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(inner) => Ok((rest, inner.into())),
        None if text.starts_with('"') => quoted.map(Speech::from).parse(input),
        None => Ok((rest, text.into())),
    }
}

impl fmt::Display for Heard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Referee(call) => write!(f, " referee {call}"),
            Self::Myself(text) => write!(f, " self \"{text}\""),
            Self::Teammate { direction, unum, text } => {
                write!(f, "{} our {unum} \"{text}\"", spaced!(*direction))
            }
            Self::Opponent { direction, text } => {
                write!(f, "{} opp \"{text}\"", spaced!(*direction))
            }
            Self::Partial { teammate, unum } => {
                f.write_str(if *teammate { " our" } else { " opp" })?;
                unum.map_or(Ok(()), |unum| write!(f, " {unum}"))
            }
            Self::Coach { side: None, text } => write!(f, " coach \"{text}\""),
            Self::Coach { side: Some(side), text } => {
                let speaker = if *side == Side::Left { "left" } else { "right" };
                let quote = if text.starts_with('(') && text.ends_with(')') { "" } else { "\"" };
                write!(f, " online_coach_{speaker} {quote}{text}{quote}")
            }
            Self::Player { team, unum, text } => write!(f, " (p \"{team}\" {unum}) \"{text}\""),
        }
    }
}
