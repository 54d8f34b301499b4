//! What the server sends to players and coaches.

use reasm_base::geometry::{Angle, Point, Vector};

use super::{
    ActionMark, Card, Cycle, PlayMode, PlayerParams, PlayerType, RefereeCall, See, SenseBody,
    ServerParams, Side, Speech, TeamName, Unum,
};

/// One datagram from the server.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Init {
        side: Side,
        unum: Unum,
        mode: PlayMode,
    },
    Reconnect {
        side: Side,
        mode: PlayMode,
    },
    /// `(init l ok)`, the answer to an online coach.
    CoachInit {
        side: Side,
    },
    /// `(init ok)`, the answer to the trainer.
    TrainerInit,
    /// Tells a coach which versions of the coach language a player understands.
    ClangVersions {
        team: TeamName,
        unum: Unum,
        goalie: bool,
        min_version: u32,
        max_version: u32,
    },
    ServerParams(Box<ServerParams>),
    PlayerParams(Box<PlayerParams>),
    PlayerType(Box<PlayerType>),
    /// A substitution. The type is told for one's own team only.
    ChangePlayerType {
        unum: Unum,
        player_type: Option<i32>,
    },
    /// `(change_player_type l 2 goalie)`
    NewGoalie {
        side: Side,
        unum: Unum,
    },
    See(See),
    SeeGlobal(Box<GlobalView>),
    SenseBody(SenseBody),
    Hear {
        cycle: Cycle,
        heard: Heard,
    },
    FullState(Box<FullState>),
    Think,
    Score {
        cycle: Cycle,
        ours: u32,
        theirs: u32,
    },
    /// The text after `ok`.
    Ok(String),
    Warning(String),
    Error(String),
}

/// Who spoke, and what.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Referee(RefereeCall),
    Myself(Speech),
    Teammate {
        direction: Angle,
        unum: Unum,
        text: Speech,
    },
    Opponent {
        direction: Angle,
        text: Speech,
    },
    /// Somebody spoke, but the words were lost.
    Partial {
        teammate: bool,
        unum: Option<Unum>,
    },
    /// An online coach, or with no side the trainer.
    Coach {
        side: Option<Side>,
        text: Speech,
    },
    /// A player, as a coach hears it.
    Player {
        team: TeamName,
        unum: Unum,
        goalie: bool,
        text: Speech,
    },
}

/// The true state of the ball, in the left team's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrueBall {
    pub position: Point,
    pub velocity: Vector,
}

/// The true state of a player, in the left team's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TruePlayer {
    pub unum: Unum,
    pub goalie: bool,
    pub position: Point,
    pub velocity: Vector,
    pub body: Angle,
    pub neck: Angle,
    pub mark: Option<ActionMark>,
    pub card: Option<Card>,
}

/// The place that a player points at, relative to its face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrueArm {
    pub distance: f64,
    /// The one angle that the server sends in radians.
    pub direction_radians: f64,
}

/// A coach's `see_global`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GlobalView {
    pub cycle: Cycle,
    pub ball: TrueBall,
    pub players: Vec<GlobalPlayer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GlobalPlayer {
    pub team: TeamName,
    pub state: TruePlayer,
    pub arm: Option<Angle>,
}

/// A player's `fullstate`, sent only by servers that are set to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FullState {
    pub cycle: Cycle,
    pub mode: PlayMode,
    /// A goalie holds the ball, so that a free kick is named `goalie_catch_ball_l` or `_r`.
    pub ball_is_held: bool,
    /// Ours, then theirs.
    pub score: [u32; 2],
    pub ball: TrueBall,
    pub players: Vec<FullStatePlayer>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FullStatePlayer {
    pub side: Side,
    pub player_type: i32,
    pub state: TruePlayer,
    pub arm: Option<TrueArm>,
    pub focus_distance: f64,
    /// Relative to the face.
    pub focus_direction: Angle,
    pub stamina: f64,
    pub effort: f64,
    pub recovery: f64,
    pub stamina_capacity: f64,
}
