//! A way of playing the ball, and what it promises.

use reasm_base::geometry::{Point, Vector};
use reasm_rules::protocol::Unum;

use super::Prospect;
use crate::models::Subject;
use crate::predict::Lane;
use crate::tuning::Tuning;

/// What a way of playing the ball promises.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The chance that it comes off.
    pub success: f64,
    /// The chance that it leads to a goal for us.
    pub gain: f64,
    /// The chance that it leads to a goal for them.
    pub risk: f64,
}

impl Outlook {
    /// The measure by which a search ranks its own candidates.
    pub fn worth(self, tuning: &Tuning) -> f64 {
        self.gain - tuning.value.risk_weight * self.risk
    }
}

/// The chances of a goal for us and for them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stakes {
    pub ours: f64,
    pub theirs: f64,
}

/// The most kicks that a search plans after the first.
pub const MOST_LINKS: usize = 3;

/// A later kick of a chain.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub kind: KickType,
    pub target: Point,
    pub receiver: Option<Unum>,
    pub success: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KickType {
    Pass,
    Dribble,
    Shot,
    Hold,
    Clearance,
}

impl KickType {
    /// The model of its chance of success.
    pub fn subject(self) -> Subject {
        match self {
            Self::Pass => Subject::Pass,
            Self::Dribble => Subject::Dribble,
            Self::Shot => Subject::Shot,
            Self::Hold => Subject::Hold,
            Self::Clearance => Subject::Clear,
        }
    }
}

/// A kick that a search has found.
#[derive(Clone, Copy, Debug)]
pub struct Kick {
    pub kind: KickType,
    pub target: Point,
    /// The ball's velocity as it leaves the foot.
    pub velocity: Vector,
    /// Until the ball is at the target.
    pub cycles: usize,
    /// Whether the ball needs a touch first to reach that speed.
    pub needs_set_up: bool,
    pub receiver: Option<Unum>,
    pub outlook: Outlook,
    pub lane: Lane,
    /// The hand-made chance of success, once the ball is set up.
    pub guess: f64,
    pub prospect: Prospect,
    /// If it comes off.
    pub kept: Stakes,
    /// The best kicks after it, if the search has followed it.
    pub then: [Option<Link>; MOST_LINKS],
}

impl Kick {
    /// A kick at once and to nobody, of which nothing is known yet.
    pub fn new(kind: KickType, target: Point, velocity: Vector, cycles: usize) -> Self {
        Self {
            kind,
            target,
            velocity,
            cycles,
            needs_set_up: false,
            receiver: None,
            outlook: Outlook::default(),
            lane: Lane::default(),
            guess: 0.0,
            prospect: Prospect::default(),
            kept: Stakes::default(),
            then: [None; MOST_LINKS],
        }
    }
}
