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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The sign of x toward which this side attacks.
    #[inline]
    pub const fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// The place in a `[left, right]` pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// Declares each mode with its name on the wire, or with the names for the left and the right.
macro_rules! play_modes {
    ($($(#[$mark:meta])* $mode:ident $($name:literal)? $(($side:ident) $left:literal $right:literal)?,)*) => {
        /// The state of play. The side is the one in the mode's name: at a restart the team that takes
        /// it, at a fault the team that committed it, at a goal the team that scored.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum PlayMode {
            $($(#[$mark])* $mode $(($side))?,)*
        }

        impl PlayMode {
            /// Every mode, in the order of the server's numbers for them, which start at 1.
            pub const ALL: &[Self] = &[$(Self::$mode $(($side::Left), Self::$mode($side::Right))?,)*];

            /// `kick_off_l`
            pub const fn name(self) -> &'static str {
                match self {
                    $($(Self::$mode => $name,)? $(Self::$mode(side) => [$left, $right][side.index()],)?)*
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                Some(match name {
                    $($($name => Self::$mode,)?)*
                    $($($left => Self::$mode(Side::Left), $right => Self::$mode(Side::Right),)?)*
                    _ => return None,
                })
            }
        }
    };
}

play_modes! {
    #[default]
    BeforeKickOff "before_kick_off",
    TimeOver "time_over",
    PlayOn "play_on",
    KickOff(Side) "kick_off_l" "kick_off_r",
    KickIn(Side) "kick_in_l" "kick_in_r",
    FreeKick(Side) "free_kick_l" "free_kick_r",
    CornerKick(Side) "corner_kick_l" "corner_kick_r",
    GoalKick(Side) "goal_kick_l" "goal_kick_r",
    AfterGoal(Side) "goal_l" "goal_r",
    DropBall "drop_ball",
    Offside(Side) "offside_l" "offside_r",
    PenaltyKick(Side) "penalty_kick_l" "penalty_kick_r",
    FirstHalfOver "first_half_over",
    Pause "pause",
    HumanJudge "human_judge",
    FoulCharge(Side) "foul_charge_l" "foul_charge_r",
    FoulPush(Side) "foul_push_l" "foul_push_r",
    FoulMultipleAttack(Side) "foul_multiple_attack_l" "foul_multiple_attack_r",
    FoulBallOut(Side) "foul_ballout_l" "foul_ballout_r",
    BackPass(Side) "back_pass_l" "back_pass_r",
    FreeKickFault(Side) "free_kick_fault_l" "free_kick_fault_r",
    CatchFault(Side) "catch_fault_l" "catch_fault_r",
    IndirectFreeKick(Side) "indirect_free_kick_l" "indirect_free_kick_r",
    PenaltySetup(Side) "penalty_setup_l" "penalty_setup_r",
    PenaltyReady(Side) "penalty_ready_l" "penalty_ready_r",
    PenaltyTaken(Side) "penalty_taken_l" "penalty_taken_r",
    PenaltyMiss(Side) "penalty_miss_l" "penalty_miss_r",
    PenaltyScore(Side) "penalty_score_l" "penalty_score_r",
    IllegalDefense(Side) "illegal_defense_l" "illegal_defense_r",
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
