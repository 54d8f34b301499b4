//! What a monitor sends to the server.

use std::str::FromStr;

use nom::Parser;
use nom::combinator::opt;

use super::sexpr::{
    Parsed, angle, head, integer, keyword, number, point, refuse, skip_to_close, unum, whole,
};
use super::{ParseError, Side, Unum};
use crate::geometry::{Angle, Point};

/// A monitor gives places in sixteenths of a metre.
const UNITS_PER_METRE: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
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
        side: Side,
        unum: Unum,
        position: Point,
        body: Angle,
    },
    Discard {
        side: Side,
        unum: Unum,
    },
}

impl FromStr for MonitorCommand {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        whole(text, command)
    }
}

/// `(dispinit version 5)`, `(dispfoul 160 -32 0)`
fn command(start: &str) -> Parsed<'_, MonitorCommand> {
    let (input, name) = head(start)?;
    let place = || point.map(|place| place / UNITS_PER_METRE);
    let team = || side.map_opt(|side| side);
    let (rest, command) = match name {
        "dispinit" => opt((keyword("version"), number))
            .map(|stated| MonitorCommand::Init { version: stated.map_or(1.0, |stated| stated.1) })
            .parse(input),
        "dispbye" => Ok((input, MonitorCommand::Bye)),
        "dispstart" => Ok((input, MonitorCommand::KickOff)),
        "dispfoul" => {
            (place(), side).map(|(at, side)| MonitorCommand::Foul { at, side }).parse(input)
        }
        "dispplayer" => (team(), unum, place(), angle)
            .map(|(side, unum, position, body)| MonitorCommand::MovePlayer {
                side,
                unum,
                position,
                body,
            })
            .parse(input),
        "dispdiscard" => {
            (team(), unum).map(|(side, unum)| MonitorCommand::Discard { side, unum }).parse(input)
        }
        _ => refuse(start),
    }?;
    Ok((skip_to_close(rest)?.0, command))
}

fn side(input: &str) -> Parsed<'_, Option<Side>> {
    match integer::<i8>(input)? {
        (rest, 1) => Ok((rest, Some(Side::Left))),
        (rest, -1) => Ok((rest, Some(Side::Right))),
        (rest, 0) => Ok((rest, None)),
        _ => refuse(input),
    }
}
