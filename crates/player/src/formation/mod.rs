//! Where each player belongs, for any place of the ball and any phase of play.

mod edit;
pub mod import;
mod load;
mod print;
mod samples;

pub use edit::{Completion, PhaseFile};
pub use load::{ROLES, read_point};
pub use print::text_of;
use reasm_base::geometry::Point;
use reasm_rules::protocol::{TEAM_SIZE, Unum};
use samples::Samples;
pub use samples::{Places, Sample};

/// A player's job in the team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Goalie,
    CentreBack,
    SideBack,
    DefensiveMidfielder,
    AttackingMidfielder,
    Winger,
    Striker,
}

impl Role {
    /// Whether the player stands in the defensive line.
    pub fn is_back(self) -> bool {
        matches!(self, Self::CentreBack | Self::SideBack)
    }

    pub fn is_midfielder(self) -> bool {
        matches!(self, Self::DefensiveMidfielder | Self::AttackingMidfielder)
    }

    pub fn is_forward(self) -> bool {
        matches!(self, Self::Winger | Self::Striker)
    }
}

/// The kinds of situation that have places of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Attack,
    Defence,
    OurKickOff,
    TheirKickOff,
    /// A free kick, kick-in or corner.
    OurRestart,
    TheirRestart,
    OurGoalKick,
    TheirGoalKick,
}

#[derive(Clone, Debug)]
pub struct Formation {
    roles: [Role; TEAM_SIZE],
    /// In the order of [`Phase`].
    phases: Vec<Samples>,
}

impl Formation {
    pub fn places(&self, phase: Phase, ball: Point) -> Places {
        self.phases[phase as usize].places(ball)
    }

    /// The sign of y of the side that a player lines up on, unless it is in the middle.
    pub fn flank(&self, unum: Unum) -> Option<f64> {
        /// Nearer to the long axis than this is the middle.
        const MIDDLE_M: f64 = 2.0;
        let lined_up = &self.phases[Phase::TheirKickOff as usize].samples[0].places;
        let y = lined_up[usize::from(unum).clamp(1, TEAM_SIZE) - 1].y;
        (y.abs() >= MIDDLE_M).then(|| y.signum())
    }

    /// A number outside the team counts as the nearest one in it.
    pub fn role(&self, unum: Unum) -> Role {
        self.roles[usize::from(unum).clamp(1, TEAM_SIZE) - 1]
    }
}
