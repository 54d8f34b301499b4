//! The state of play as one team sees it, kept from the referee's calls.

use reasm_rules::protocol::{PlayMode, RefereeCall, Side};

/// One of the two teams, from the player's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Us,
    Them,
}

impl Party {
    pub fn other(self) -> Self {
        match self {
            Self::Us => Self::Them,
            Self::Them => Self::Us,
        }
    }
}

/// A way to put the ball back into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    KickOff,
    KickIn,
    Corner,
    GoalKick,
    FreeKick,
    IndirectFreeKick,
    /// The free kick that follows a catch: the goalie holds the ball and may `move` with it.
    GoalieBall,
}

impl Restart {
    /// Whether nobody can be offside from this kick.
    pub fn has_no_offside(self) -> bool {
        matches!(self, Self::KickIn | Self::Corner | Self::GoalKick)
    }
}

/// How far one kick of the shoot-out has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PenaltyStage {
    SetUp,
    Ready,
    Taken,
    Decided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// Before a kick-off, while players may `move`.
    LineUp {
        by: Party,
    },
    Open,
    /// `whistled` is false during the pause after a fault, while the ball may not be kicked.
    Restart {
        kind: Restart,
        by: Party,
        whistled: bool,
    },
    Penalty {
        stage: PenaltyStage,
        by: Party,
    },
    Over,
}

/// What the referee has made known.
#[derive(Clone, Debug)]
pub struct GameState {
    side: Side,
    pub play: Play,
    /// Steps since `play` last changed.
    pub steps_in_play: u32,
    /// Ours, then theirs.
    pub score: [u32; 2],
    /// The sign of x of the goal at which the shoot-out is held.
    pub shoot_out_end: f64,
    /// The penalties that we have been called up for, the current one included.
    pub our_penalties: u32,
    /// Who has just scored, until the kick-off.
    pub scorer: Option<Party>,
    halves_played: u32,
    catcher: Option<Party>,
}

impl GameState {
    pub(super) fn new(side: Side) -> Self {
        Self {
            side,
            play: Play::LineUp { by: if side == Side::Left { Party::Us } else { Party::Them } },
            steps_in_play: 0,
            score: [0; 2],
            shoot_out_end: 1.0,
            our_penalties: 0,
            scorer: None,
            halves_played: 0,
            catcher: None,
        }
    }

    pub fn party(&self, side: Side) -> Party {
        if side == self.side { Party::Us } else { Party::Them }
    }

    pub(super) fn hear(&mut self, call: &RefereeCall) {
        match *call {
            RefereeCall::Mode(mode) => self.set_mode(mode),
            RefereeCall::Goal { side, score } => {
                self.score[self.party(side) as usize] = score;
                self.set_mode(PlayMode::AfterGoal(side));
            }
            RefereeCall::GoalieCatch(side) => self.catcher = Some(self.party(side)),
            RefereeCall::HalfTime | RefereeCall::TimeExtended => self.halves_played += 1,
            RefereeCall::PenaltyOnField(side) => {
                self.shoot_out_end = -side.sign() * self.side.sign()
            }
            _ => {}
        }
    }

    pub(super) fn set_mode(&mut self, mode: PlayMode) {
        self.play = self.play_of(mode);
        self.steps_in_play = 0;
        self.catcher = None;
        self.scorer =
            if let PlayMode::AfterGoal(side) = mode { Some(self.party(side)) } else { None };
        if self.play == (Play::Penalty { stage: PenaltyStage::SetUp, by: Party::Us }) {
            self.our_penalties += 1;
        }
    }

    fn play_of(&self, mode: PlayMode) -> Play {
        use PlayMode as Mode;
        let restart = |kind, side| Play::Restart { kind, by: self.party(side), whistled: true };
        let fault =
            |kind, side| Play::Restart { kind, by: self.party(side).other(), whistled: false };
        let penalty = |stage, side| Play::Penalty { stage, by: self.party(side) };
        match mode {
            Mode::BeforeKickOff | Mode::FirstHalfOver => {
                Play::LineUp { by: self.party(Side::BOTH[self.halves_played as usize % 2]) }
            }
            Mode::AfterGoal(side) => Play::LineUp { by: self.party(side).other() },
            Mode::PlayOn | Mode::DropBall => Play::Open,
            Mode::TimeOver | Mode::Pause | Mode::HumanJudge => Play::Over,
            Mode::KickOff(side) => restart(Restart::KickOff, side),
            Mode::KickIn(side) => restart(Restart::KickIn, side),
            Mode::CornerKick(side) => restart(Restart::Corner, side),
            Mode::GoalKick(side) => restart(Restart::GoalKick, side),
            Mode::FreeKick(side) if self.catcher == Some(self.party(side)) => {
                restart(Restart::GoalieBall, side)
            }
            Mode::FreeKick(side) | Mode::PenaltyKick(side) => restart(Restart::FreeKick, side),
            Mode::IndirectFreeKick(side) => restart(Restart::IndirectFreeKick, side),
            Mode::BackPass(side) => fault(Restart::IndirectFreeKick, side),
            Mode::Offside(side)
            | Mode::FoulCharge(side)
            | Mode::FoulPush(side)
            | Mode::FoulMultipleAttack(side)
            | Mode::FoulBallOut(side)
            | Mode::FreeKickFault(side)
            | Mode::CatchFault(side)
            | Mode::IllegalDefense(side) => fault(Restart::FreeKick, side),
            Mode::PenaltySetup(side) => penalty(PenaltyStage::SetUp, side),
            Mode::PenaltyReady(side) => penalty(PenaltyStage::Ready, side),
            Mode::PenaltyTaken(side) => penalty(PenaltyStage::Taken, side),
            Mode::PenaltyMiss(side) | Mode::PenaltyScore(side) => {
                penalty(PenaltyStage::Decided, side)
            }
        }
    }

    /// Whether the ball is in play, in the match or in a penalty.
    pub fn ball_is_live(&self) -> bool {
        matches!(self.play, Play::Open | Play::Penalty { stage: PenaltyStage::Taken, .. })
    }

    /// The restart that is on, and who takes it.
    pub fn restart(&self) -> Option<(Restart, Party)> {
        match self.play {
            Play::Restart { kind, by, .. } => Some((kind, by)),
            _ => None,
        }
    }

    /// The sign of x of the goal that counts, in the team's frame: in a shoot-out both teams use
    /// one goal, and the frame is turned so that it is theirs in our penalties and ours in theirs.
    pub(super) fn frame_sign(&self) -> f64 {
        self.side.sign()
            * match self.play {
                Play::Penalty { by: Party::Us, .. } => self.shoot_out_end,
                Play::Penalty { by: Party::Them, .. } => -self.shoot_out_end,
                _ => 1.0,
            }
    }
}
