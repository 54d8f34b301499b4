//! What a monitor sends to the server.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::sexpr::{Parsed, angle, head, integer, keyword, number, point, refuse};
use super::{Card, CoachCommand, CommandError, Side, Unum};
use crate::geometry::{Angle, Point};

/// A monitor gives places in sixteenths of a metre.
const UNITS_PER_METRE: f64 = 16.0;

#[derive(Clone, Debug, PartialEq)]
pub enum MonitorCommand {
    Init {
        version: f64,
    },
    Bye,
    KickOff,
    /// A free kick for a side, or a drop ball.
    Foul {
        at: Point,
        side: Option<Side>,
    },
    MovePlayer {
        shirt: Option<(Side, Unum)>,
        position: Point,
        body: Angle,
    },
    /// Takes a player off the pitch and ends its connection.
    Discard {
        shirt: Option<(Side, Unum)>,
    },
    ShowCard {
        shirt: Option<(Side, Unum)>,
        card: Card,
    },
    /// A negative level switches it off.
    Compression(i32),
    /// One of the trainer's commands that a monitor has too, where a trainer is allowed.
    AsTrainer(CoachCommand),
}

/// Those of the trainer's commands.
const SHARED_WITH_TRAINER: [&str; 5] = ["start", "change_mode", "move", "recover", "check_ball"];

impl FromStr for MonitorCommand {
    type Err = CommandError;

    /// Like the server, this never looks at what follows a command's fields.
    fn from_str(text: &str) -> Result<Self, CommandError> {
        if head(text).is_ok_and(|(_, name)| SHARED_WITH_TRAINER.contains(&name)) {
            return CoachCommand::of_trainer(text).map(Self::AsTrainer);
        }
        command(text).map(|(_, command)| command).map_err(|_| CommandError::IllegalForm)
    }
}

/// `(dispinit version 5)`, `(dispfoul 160 -32 0)`
fn command(start: &str) -> Parsed<'_, MonitorCommand> {
    let (input, name) = head(start)?;
    let place = || point.map(|place| place / UNITS_PER_METRE);
    match name {
        "dispinit" => opt((keyword("version"), number))
            .map(|stated| MonitorCommand::Init { version: stated.map_or(1.0, |stated| stated.1) })
            .parse(input),
        "dispbye" => Ok((input, MonitorCommand::Bye)),
        "dispstart" => Ok((input, MonitorCommand::KickOff)),
        "dispfoul" => {
            (place(), side).map(|(at, side)| MonitorCommand::Foul { at, side }).parse(input)
        }
        "dispplayer" => (shirt, place(), angle)
            .map(|(shirt, position, body)| MonitorCommand::MovePlayer { shirt, position, body })
            .parse(input),
        "dispdiscard" => shirt.map(|shirt| MonitorCommand::Discard { shirt }).parse(input),
        "dispcard" => {
            let card =
                alt((keyword("yellow").map(|()| Card::Yellow), keyword("red").map(|()| Card::Red)));
            (shirt, card).map(|(shirt, card)| MonitorCommand::ShowCard { shirt, card }).parse(input)
        }
        "compression" => integer.map(MonitorCommand::Compression).parse(input),
        _ => refuse(start),
    }
}

/// `-1 7`. Numbers that name no player are no error: the command then does nothing.
fn shirt(input: &str) -> Parsed<'_, Option<(Side, Unum)>> {
    (side, integer::<i32>).map(|(side, unum)| side.zip(unum.try_into().ok())).parse(input)
}

fn side(input: &str) -> Parsed<'_, Option<Side>> {
    match integer::<i8>(input)? {
        (rest, 1) => Ok((rest, Some(Side::Left))),
        (rest, -1) => Ok((rest, Some(Side::Right))),
        (rest, 0) => Ok((rest, None)),
        _ => refuse(input),
    }
}
