//! What an online coach or the trainer sends to the server, one command to a datagram.

use reasm_base::geometry::{Angle, Point, Vector};

use super::{PlayMode, TeamName, Unum};

/// Why the command of a coach, the trainer or a monitor was not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandError {
    Unknown,
    IllegalForm,
    IllegalMode,
    IllegalObject,
}

impl CommandError {
    /// The server's word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown_command",
            Self::IllegalForm => "illegal_command_form",
            Self::IllegalMode => "illegal_mode",
            Self::IllegalObject => "illegal_object_form",
        }
    }
}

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
    /// An online coach's alone.
    MakeGoalie {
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
    /// A negative level switches it off.
    Compression(i32),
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
