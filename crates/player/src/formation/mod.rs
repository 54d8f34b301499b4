//! Where each player belongs, for any place of the ball and any phase of play.

mod edit;
pub mod import;
mod load;
mod print;
mod samples;

pub use edit::PhaseFile;
pub use load::ROLES;
use reasm_base::geometry::Point;
use reasm_rules::protocol::{TEAM_SIZE, Unum};
pub use samples::Places;
use samples::Samples;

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

    /// A number outside the team counts as the nearest one in it.
    pub fn role(&self, unum: Unum) -> Role {
        self.roles[usize::from(unum).clamp(1, TEAM_SIZE) - 1]
    }
}
