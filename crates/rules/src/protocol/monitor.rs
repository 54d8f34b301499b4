//! What a monitor sends to the server.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, verify};
use reasm_base::geometry::{Angle, Point};

use super::sexpr::{Parsed, head, integer, keyword, number, refuse};
use super::{Card, CoachCommand, CommandError, Side, Unum};

/// A monitor gives places in whole sixteenths of a metre.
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
    let whole = || integer::<i32>.map(f64::from);
    let place = || (whole(), whole()).map(|(x, y)| Point::new(x, y) / UNITS_PER_METRE);
    match name {
        "dispinit" => opt((keyword("version"), number))
            .map(|stated| MonitorCommand::Init { version: stated.map_or(1.0, |stated| stated.1) })
            .parse(input),
        "dispbye" => Ok((input, MonitorCommand::Bye)),
        "dispstart" => Ok((input, MonitorCommand::KickOff)),
        "dispfoul" => {
            let side = verify(integer, |number| (-1..=1).contains(number)).map(side_numbered);
            (place(), side).map(|(at, side)| MonitorCommand::Foul { at, side }).parse(input)
        }
        "dispplayer" => (shirt, place(), whole().map(Angle::degrees))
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
    (integer::<i32>, integer::<i32>)
        .map(|(side, unum)| side_numbered(side).zip(unum.try_into().ok()))
        .parse(input)
}

fn side_numbered(number: i32) -> Option<Side> {
    match number {
        1 => Some(Side::Left),
        -1 => Some(Side::Right),
        _ => None,
    }
}
