//! The commands of coaches and the trainer: `(change_player_type 9 4)`, `(move (ball) 0 0)`.
//!
//! The server reads these loosely: it takes the fields that it needs from the first command of a
//! datagram, and never looks at what follows them.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::multispace0;
use nom::combinator::{opt, success};
use reasm_base::geometry::{Angle, Point, Vector};

use super::command::{UNSTATED_VERSION, any_unum, switch_text};
use crate::protocol::CommandError::{IllegalForm, IllegalMode, IllegalObject, Unknown};
use crate::protocol::sexpr::{
    Number, Parsed, head, integer, keyword, list, number, numbers, open, remainder, spaced, unum,
    word, word_as,
};
use crate::protocol::{CoachCommand, CommandError, PlayMode, TeamName};

/// The commands that the trainer has and an online coach has not.
const TRAINER_ONLY: [&str; 5] = ["ear", "start", "recover", "change_mode", "move"];
/// The commands that an online coach has and the trainer has not.
const COACH_ONLY: [&str; 1] = ["team_graphic"];

impl CoachCommand {
    /// Reads a datagram of the trainer, to whom a coach's commands are unknown in any form.
    pub fn of_trainer(text: &str) -> Result<Self, CommandError> {
        command(text, &COACH_ONLY)
    }

    /// Reads a datagram of an online coach, to whom the trainer's commands are unknown in any form.
    pub fn of_coach(text: &str) -> Result<Self, CommandError> {
        command(text, &TRAINER_ONLY)
    }
}

impl FromStr for CoachCommand {
    type Err = CommandError;

    /// Reads a command of either.
    fn from_str(text: &str) -> Result<Self, CommandError> {
        command(text, &[])
    }
}

fn command(text: &str, unknown_names: &[&str]) -> Result<CoachCommand, CommandError> {
    let text = text.trim_end_matches(|c: char| c == '\0' || c.is_ascii_whitespace());
    let (input, name) = head(text).map_err(|_| IllegalForm)?;
    let bare = |command| Ok((input, command));
    let parsed = match name {
        _ if unknown_names.contains(&name) => return Err(Unknown),
        // The second word is the coach's own name.
        "init" => (opt(team), opt(word), opt(list("version", number)))
            .map(|(team, _, version)| CoachCommand::Init {
                team,
                version: version.unwrap_or(UNSTATED_VERSION),
            })
            .parse(input),
        "change_player_type" => substitution(input),
        "eye" => on_or_off.map(CoachCommand::Eye).parse(input),
        "ear" => on_or_off.map(CoachCommand::Ear).parse(input),
        "say" if input.is_empty() || input.starts_with(')') => return Err(IllegalForm),
        "say" => {
            let words = input.strip_suffix(')').unwrap_or(input).trim_ascii_start();
            bare(CoachCommand::Say(words.to_owned()))
        }
        "team_graphic" => {
            (open, integer, integer, remainder.map_opt(|text| text.strip_suffix(')')))
                .map(|((), x, y, picture)| CoachCommand::TeamGraphic {
                    x,
                    y,
                    picture: picture.into(),
                })
                .parse(input)
        }
        "compression" => integer.map(CoachCommand::Compression).parse(input),
        "change_mode" => {
            let (_, mode) = word(input).map_err(|_| IllegalForm)?;
            bare(CoachCommand::ChangeMode(PlayMode::from_name(mode).ok_or(IllegalMode)?))
        }
        "move" => return movement(input),
        "look" => bare(CoachCommand::Look),
        "team_names" => bare(CoachCommand::TeamNames),
        "check_ball" => bare(CoachCommand::CheckBall),
        "done" => bare(CoachCommand::Done),
        "bye" => bare(CoachCommand::Bye),
        "start" => bare(CoachCommand::Start),
        "recover" => bare(CoachCommand::Recover),
        _ => return Err(Unknown),
    };
    parsed.map(|(_, command)| command).map_err(|_| IllegalForm)
}

fn team(input: &str) -> Parsed<'_, TeamName> {
    word.map_res(TeamName::from).parse(input)
}

fn on_or_off(input: &str) -> Parsed<'_, bool> {
    word_as(input, |word| [true, false].into_iter().find(|&on| switch_text(on) == word))
}

/// `Reds 9 4`, `9 4`, `9 goalie`
fn substitution(input: &str) -> Parsed<'_, CoachCommand> {
    let change =
        |(team, unum, player_type)| CoachCommand::ChangePlayerType { team, unum, player_type };
    alt((
        (team.map(Some), any_unum, integer).map(change),
        (success(None), any_unum, integer).map(change),
        (any_unum, keyword("goalie")).map(|(unum, ())| CoachCommand::MakeGoalie { unum }),
    ))
    .parse(input)
}

/// `(ball) 1 2`, `(player Reds 3) 1 2 90 0.5 0`
fn movement(input: &str) -> Result<CoachCommand, CommandError> {
    // Quotes are part of the name. One that is too long becomes `?`, which no team has either.
    let any_team = (multispace0, is_not(" ()"))
        .map_res(|(_, name)| TeamName::from(name).or(TeamName::from("?")));
    let object = alt((list("ball", success(None)), list("player", (any_team, unum).map(Some))));
    let (_, (player, values)) = (object, numbers::<5>).parse(input).map_err(|_| IllegalObject)?;
    let (position, body) = match values[..] {
        [] | [_] => return Err(IllegalObject),
        [x, y] => (Point::new(x, y), None),
        [x, y, body] => (Point::new(x, y), Some((Angle::degrees(body), None))),
        [x, y, body, vx, vy] => {
            (Point::new(x, y), Some((Angle::degrees(body), Some(Vector::new(vx, vy)))))
        }
        _ => return Err(IllegalForm),
    };
    Ok(match player {
        Some((team, unum)) => CoachCommand::MovePlayer { team, unum, position, body },
        None => {
            let velocity = body.and_then(|(_, velocity)| velocity).unwrap_or_default();
            CoachCommand::MoveBall { position, velocity }
        }
    })
}

impl fmt::Display for CoachCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            |team: &Option<TeamName>| team.map(|team| format!(" {team}")).unwrap_or_default();
        match self {
            Self::Init { team, version } => {
                write!(f, "(init{} (version {}))", named(team), Number(*version))
            }
            Self::ChangePlayerType { team, unum, player_type } => {
                write!(f, "(change_player_type{} {unum} {player_type})", named(team))
            }
            Self::MakeGoalie { unum } => write!(f, "(change_player_type {unum} goalie)"),
            Self::Eye(on) => write!(f, "(eye {})", switch_text(*on)),
            Self::Ear(on) => write!(f, "(ear {})", switch_text(*on)),
            Self::Look => f.write_str("(look)"),
            Self::TeamNames => f.write_str("(team_names)"),
            Self::CheckBall => f.write_str("(check_ball)"),
            Self::Say(text) => write!(f, "(say {text})"),
            Self::TeamGraphic { x, y, picture } => write!(f, "(team_graphic ({x} {y} {picture}))"),
            Self::Compression(level) => write!(f, "(compression {level})"),
            Self::Done => f.write_str("(done)"),
            Self::Bye => f.write_str("(bye)"),
            Self::Start => f.write_str("(start)"),
            Self::Recover => f.write_str("(recover)"),
            Self::ChangeMode(mode) => write!(f, "(change_mode {mode})"),
            Self::MoveBall { position, velocity } => {
                let values = spaced!(position.x, position.y, 0.0, velocity.x, velocity.y);
                write!(f, "(move (ball){values})")
            }
            Self::MovePlayer { team, unum, position, body } => {
                write!(f, "(move (player {team} {unum}){}", spaced!(position.x, position.y))?;
                if let Some((direction, velocity)) = *body {
                    spaced!(direction).fmt(f)?;
                    velocity.map_or(Ok(()), |velocity| spaced!(velocity.x, velocity.y).fmt(f))?;
                }
                f.write_str(")")
            }
        }
    }
}
