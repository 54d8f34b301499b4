//! Sides, play modes and the referee's calls.

/// Players on a full team.
pub const TEAM_SIZE: usize = 11;

/// A shirt number, 1 to 11.
pub type Unum = u8;
/// The match clock, in cycles. It stands still before a kick-off and after a goal or a foul.
pub type Cycle = u32;
/// A team's name; the server takes 15 characters at most.
pub type TeamName = arrayvec::ArrayString<15>;

/// The half of the pitch that a team defends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub const fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The sign of x toward which this side attacks.
    pub const fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// The place in a `[left, right]` pair.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// The state of play. The side is the one in the mode's name: at a restart the team that takes
/// it, at a fault the team that committed it, at a goal the team that scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PlayMode {
    #[default]
    BeforeKickOff,
    TimeOver,
    PlayOn,
    KickOff(Side),
    KickIn(Side),
    FreeKick(Side),
    CornerKick(Side),
    GoalKick(Side),
    AfterGoal(Side),
    DropBall,
    Offside(Side),
    PenaltyKick(Side),
    FirstHalfOver,
    Pause,
    HumanJudge,
    FoulCharge(Side),
    FoulPush(Side),
    FoulMultipleAttack(Side),
    FoulBallOut(Side),
    BackPass(Side),
    FreeKickFault(Side),
    CatchFault(Side),
    IndirectFreeKick(Side),
    PenaltySetup(Side),
    PenaltyReady(Side),
    PenaltyTaken(Side),
    PenaltyMiss(Side),
    PenaltyScore(Side),
    IllegalDefense(Side),
}

/// What the referee says.
#[derive(Clone, Debug, PartialEq)]
pub enum RefereeCall {
    Mode(PlayMode),
    /// `goal_l_2`: the side's score is now `score`, and the mode is `AfterGoal`.
    Goal {
        side: Side,
        score: u32,
    },
    GoalieCatch(Side),
    Foul(Side),
    YellowCard(Side, Unum),
    RedCard(Side, Unum),
    HalfTime,
    TimeExtended,
    TimeUp,
    TimeUpWithoutATeam,
    /// The shoot-out is held at the goal on this side.
    PenaltyOnField(Side),
    PenaltyFoul(Side),
    PenaltyWinner(Side),
    PenaltyDraw,
    /// An episode of keepaway is over, and everybody has been put down for the next.
    NewEpisode,
    /// A call that this version does not know.
    Other(String),
}

/// A booking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Yellow,
    Red,
}
