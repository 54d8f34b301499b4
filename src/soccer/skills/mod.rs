//! How things are done: single commands worked out from the physics.

pub mod look;
pub mod run;
pub mod talk;

use crate::geometry::{Angle, Point, Vector};
use crate::protocol::{BodyCommand, Unum, ViewWidth};
use crate::soccer::situation::Kick;
use crate::world::Report;

/// What the player does in this cycle, gathered from the behaviors that run.
#[derive(Clone, Debug, Default)]
pub struct Orders {
    pub body: Option<BodyCommand>,
    /// The velocity that a kick gives the ball.
    pub kicked: Option<Vector>,
    /// The search's kick that is carried out in this cycle.
    pub played: Option<Kick>,
    /// The receiver and target of a pass, and whether this cycle's kick is the pass itself.
    pub pass: Option<(Unum, Point, bool)>,
    pub neck: Option<Angle>,
    pub view: Option<ViewWidth>,
    pub say: Option<Report>,
    /// A change of the teammate whose words get through first; `Some(None)` for nobody.
    pub attention: Option<Option<Unum>>,
}
