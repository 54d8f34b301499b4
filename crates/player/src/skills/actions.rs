//! What a player can do in one cycle.

use arrayvec::ArrayVec;
use reasm_base::geometry::{Angle, Point, Vector};
use reasm_rules::protocol::Command;
use reasm_rules::protocol::{BodyCommand, Unum, ViewWidth};

use crate::belief::Report;
use crate::evaluate::{Kick, Placed};
use crate::signals::Signal;

/// What behaviors compete for, in the order in which they run.
pub const RESOURCES: [&str; 4] = ["body", "neck", "voice", "arm"];
pub const BODY: usize = 0;
pub const NECK: usize = 1;
pub const VOICE: usize = 2;

/// What the player does in this cycle, gathered from the behaviors that run.
#[derive(Clone, Debug, Default)]
pub struct Actions {
    pub body: Option<BodyCommand>,
    /// The velocity that a kick gives the ball.
    pub kicked: Option<Vector>,
    /// The search's kick that is carried out in this cycle.
    pub played: Option<Kick>,
    /// The place that the player is bound for, off the ball.
    pub placed: Option<Placed>,
    /// The receiver and target of a pass, and whether this cycle's kick is the pass itself.
    pub pass: Option<(Unum, Point, bool)>,
    pub neck: Option<Angle>,
    pub view: Option<ViewWidth>,
    pub say: Option<Report>,
    /// A change of the teammate whose words get through first; `Some(None)` for nobody.
    pub attention: Option<Option<Unum>>,
    /// The place to point at.
    pub arm: Option<Point>,
    /// How many steps of its part in a set play the player has finished in this cycle.
    pub steps_done: usize,
    /// A policy's own commands, which take the place of all the above.
    pub dictated: ArrayVec<Command, 4>,
}

impl Actions {
    /// Says a signal in place of any report but the call of a pass, on which a receiver depends.
    pub fn signal(&mut self, signal: Signal) {
        if !matches!(self.say, Some(Report::Pass { .. })) {
            self.say = Some(Report::Signal(signal));
        }
    }
}
