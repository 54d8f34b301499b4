//! A player's `see` message. Directions are relative to its face: body plus neck.

use reasm_base::geometry::Angle;

use super::{Cycle, Landmark, Line, TeamName, Unum};

/// Everything in one look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct See {
    pub cycle: Cycle,
    pub landmarks: Vec<SeenLandmark>,
    pub ball: Option<SeenBall>,
    pub players: Vec<SeenPlayer>,
    pub lines: Vec<SeenLine>,
}

/// Where an object appears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub distance: f64,
    pub direction: Angle,
    /// Sent for near objects within the view cone.
    pub change: Option<Change>,
}

/// How fast distance and direction change, per cycle, relative to the observer's own velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub distance: f64,
    pub direction: Angle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenLandmark {
    pub name: LandmarkName,
    pub at: Sighting,
}

/// A landmark is named within the view cone, and only felt when it is near and outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LandmarkName {
    Named(Landmark),
    /// `(F)`
    NearFlag,
    /// `(G)`
    NearGoal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenBall {
    pub at: Sighting,
    /// False for `(B)`: near, but outside the view cone.
    pub in_view: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenPlayer {
    pub at: Sighting,
    /// False for `(P)`: near, but outside the view cone.
    pub in_view: bool,
    pub team: Option<TeamName>,
    pub unum: Option<Unum>,
    pub goalie: bool,
    pub body: Option<Angle>,
    pub face: Option<Angle>,
    pub arm: Option<Angle>,
    pub mark: Option<ActionMark>,
}

/// What a player is visibly doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionMark {
    Kicked,
    Tackling,
    /// Lying after a foul; not shown in `see`.
    Fouled,
}

/// Where the line of sight crosses a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenLine {
    pub line: Line,
    pub distance: f64,
    pub direction: Angle,
}
