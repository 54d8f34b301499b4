//! The commands of coaches and the trainer: `(change_player_type 9 4)`, `(move (ball) 0 0)`.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success};

use super::command::{UNSTATED_VERSION, switch, switch_text};
use super::message::{mode, remainder};
use crate::protocol::sexpr::{
    Number, Parsed, angle, close, head, integer, keyword, list, number, open, point, refuse,
    spaced, team_name, unum, vector, whole, word,
};
use crate::protocol::{CoachCommand, ParseError, TeamName, Unum};

impl FromStr for CoachCommand {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        whole(text, command)
    }
}

fn command(start: &str) -> Parsed<'_, CoachCommand> {
    let (input, name) = head(start)?;
    let bare = |command| Ok((input, command));
    let (rest, command) = match name {
        // The second word is the coach's own name.
        "init" => (opt(team_name), opt(word), opt(list("version", number)))
            .map(|(team, _, version)| CoachCommand::Init {
                team,
                version: version.unwrap_or(UNSTATED_VERSION),
            })
            .parse(input),
        "change_player_type" => alt((
            (team_name, unum).flat_map(|(team, unum)| new_type(Some(team), unum)),
            unum.flat_map(|unum| new_type(None, unum)),
        ))
        .parse(input),
        "eye" => switch.map(CoachCommand::Eye).parse(input),
        "ear" => switch.map(CoachCommand::Ear).parse(input),
        "say" => remainder.map(str::to_owned).map(CoachCommand::Say).parse(input),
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
        "change_mode" => mode.map(CoachCommand::ChangeMode).parse(input),
        "move" => movement(input),
        "look" => bare(CoachCommand::Look),
        "team_names" => bare(CoachCommand::TeamNames),
        "check_ball" => bare(CoachCommand::CheckBall),
        "done" => bare(CoachCommand::Done),
        "bye" => bare(CoachCommand::Bye),
        "start" => bare(CoachCommand::Start),
        "recover" => bare(CoachCommand::Recover),
        _ => refuse(start),
    }?;
    Ok((close(rest)?.0, command))
}

fn new_type(team: Option<TeamName>, unum: Unum) -> impl Fn(&str) -> Parsed<'_, CoachCommand> {
    move |input| {
        alt((
            integer.map(|player_type| CoachCommand::ChangePlayerType { team, unum, player_type }),
            keyword("goalie").map(|()| CoachCommand::MakeGoalie { team, unum }),
        ))
        .parse(input)
    }
}

fn movement(input: &str) -> Parsed<'_, CoachCommand> {
    let place = || (point, opt((angle, opt(vector))));
    alt((
        (list("ball", success(())), place()).map(|((), (position, body))| {
            let velocity = body.and_then(|(_, velocity)| velocity).unwrap_or_default();
            CoachCommand::MoveBall { position, velocity }
        }),
        (list("player", (team_name, unum)), place()).map(|((team, unum), (position, body))| {
            CoachCommand::MovePlayer { team, unum, position, body }
        }),
    ))
    .parse(input)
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
            Self::MakeGoalie { team, unum } => {
                write!(f, "(change_player_type{} {unum} goalie)", named(team))
            }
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
