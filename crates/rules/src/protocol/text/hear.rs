//! `(hear 12 referee play_on)`, `(hear 12 -30 our 7 "text")` and the other speakers.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use reasm_base::geometry::Angle;

use super::wording::Recipient;
use crate::protocol::sexpr::{
    Parsed, integer, keyword, list, quoted, refuse, remainder, spaced, team_name, to_number, unum,
    word,
};
use crate::protocol::{Cycle, Heard, RefereeCall, Side, Speech, TeamName, Unum};

/// What follows `hear`. The trainer is told the referee's calls with the speaker before the time.
pub fn parse(input: &str) -> Parsed<'_, (Cycle, Heard)> {
    let to_trainer = (keyword("referee"), integer, call).map(|((), cycle, heard)| (cycle, heard));
    alt(((integer, heard), to_trainer)).parse(input)
}

fn call(input: &str) -> Parsed<'_, Heard> {
    call_name.map(RefereeCall::from_name).map(Heard::Referee).parse(input)
}

fn heard(input: &str) -> Parsed<'_, Heard> {
    let Ok((rest, speaker)) = word(input) else {
        return (player_name, speech)
            .map(|((team, unum, goalie), text)| Heard::Player { team, unum, goalie, text })
            .parse(input);
    };
    let coach = |side| speech.map(move |text| Heard::Coach { side, text }).parse(rest);
    match speaker {
        "referee" => call(rest).or_else(|_| coach(None)),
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

/// One word, or the three with which keepaway begins an episode.
fn call_name(input: &str) -> Parsed<'_, &str> {
    match remainder(input) {
        Ok((rest, name)) if RefereeCall::from_name(name) == RefereeCall::NewEpisode => {
            Ok((rest, name))
        }
        _ => word(input),
    }
}

/// `(p "Reds" 1 goalie)`, and whether that last word is there.
pub fn player_name(input: &str) -> Parsed<'_, (TeamName, Unum, bool)> {
    list("p", (team_name, unum, opt(keyword("goalie")).map(|word| word.is_some()))).parse(input)
}

pub fn write_player_name(
    f: &mut fmt::Formatter<'_>,
    team: &str,
    unum: Unum,
    goalie: bool,
) -> fmt::Result {
    write!(f, " (p \"{team}\" {unum}{})", if goalie { " goalie" } else { "" })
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

/// The whole message. The trainer and the coaches get some speakers in forms of their own.
pub fn write(
    f: &mut fmt::Formatter<'_>,
    cycle: Cycle,
    heard: &Heard,
    to: Recipient,
) -> fmt::Result {
    match (to, heard) {
        (Recipient::Trainer, Heard::Referee(call)) => write!(f, "(hear referee {cycle} {call})"),
        (Recipient::Trainer, Heard::Coach { side, text }) => {
            write!(f, "(hear {cycle} {} \"{text}\")", side.map_or("referee", Side::coach_name))
        }
        (Recipient::Coach, Heard::Coach { side: None, text }) => {
            write!(f, "(hear {cycle} referee {text})")
        }
        _ => write!(f, "(hear {cycle}{heard})"),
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
                let quote = if text.starts_with('(') && text.ends_with(')') { "" } else { "\"" };
                write!(f, " {} {quote}{text}{quote}", side.coach_name())
            }
            Self::Player { team, unum, goalie, text } => {
                write_player_name(f, team, *unum, *goalie)?;
                write!(f, " \"{text}\"")
            }
        }
    }
}
