//! What a player sends to the server.

use reasm_base::geometry::{Angle, Point};

use super::{Side, Speech, TeamName, Unum, ViewWidth};

/// A player's command.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Init {
        team: TeamName,
        version: f64,
        goalie: bool,
    },
    Reconnect {
        team: TeamName,
        unum: Unum,
    },
    Body(BodyCommand),
    TurnNeck(Angle),
    ChangeView(ViewWidth),
    /// The older form of `change_view`, which also names a quality.
    ChangeViewAndQuality {
        width: ViewWidth,
        high_quality: bool,
    },
    /// The server's grammar has it, and the server does nothing with it.
    LongKick {
        power: f64,
        direction: Angle,
    },
    /// Moves the focus point by so much.
    ChangeFocus {
        distance: f64,
        direction: Angle,
    },
    Say(Speech),
    /// Points at a place given relative to the face.
    PointTo {
        distance: f64,
        direction: Angle,
    },
    PointOff,
    AttentionTo {
        team: TeamRef,
        unum: Unum,
    },
    AttentionOff,
    Ear {
        on: bool,
        team: Option<TeamRef>,
        mode: Option<EarMode>,
    },
    Clang {
        min_version: u32,
        max_version: u32,
    },
    Compression(u8),
    SynchSee,
    GaussianSee,
    SenseBody,
    Score,
    Done,
    Bye,
}

/// The commands of which the server carries out one per cycle. Directions are relative to the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyCommand {
    Dash(Stride),
    /// A dash with each leg on its own, which also turns the body.
    DashLegs {
        left: Option<Stride>,
        right: Option<Stride>,
    },
    Turn(Angle),
    Kick {
        power: f64,
        direction: Angle,
    },
    Tackle {
        direction: Angle,
        foul: bool,
    },
    Catch(Angle),
    /// To a place in the sender's own frame.
    Move(Point),
}

/// The effort of a dash.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    pub power: f64,
    pub direction: Angle,
}

/// A team as a command may name it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TeamRef {
    Ours,
    Theirs,
    Side(Side),
    Named(TeamName),
}

/// Which kind of overheard message an `ear` command switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarMode {
    Partial,
    Complete,
}
