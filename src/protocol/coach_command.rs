//! What an online coach or the trainer sends to the server, one command to a datagram.

use super::{PlayMode, TeamName, Unum};
use crate::geometry::{Angle, Point, Vector};

/// A command of an online coach or of the trainer. Only the trainer leaves out the team in `Init`,
/// and only the trainer names it elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub enum CoachCommand {
    Init {
        team: Option<TeamName>,
        version: f64,
    },
    ChangePlayerType {
        team: Option<TeamName>,
        unum: Unum,
        player_type: i32,
    },
    MakeGoalie {
        team: Option<TeamName>,
        unum: Unum,
    },
    /// Switches `see_global` on or off.
    Eye(bool),
    Look,
    TeamNames,
    CheckBall,
    /// The text as it stands, quotes and brackets included.
    Say(String),
    /// One tile of the team's logo, as the quoted lines of an XPM picture.
    TeamGraphic {
        x: u32,
        y: u32,
        picture: String,
    },
    Compression(u8),
    Done,
    Bye,
    // The trainer's alone:
    Ear(bool),
    Start,
    Recover,
    ChangeMode(PlayMode),
    MoveBall {
        position: Point,
        velocity: Vector,
    },
    /// A velocity can be given only with a body direction.
    MovePlayer {
        team: TeamName,
        unum: Unum,
        position: Point,
        body: Option<(Angle, Option<Vector>)>,
    },
}
