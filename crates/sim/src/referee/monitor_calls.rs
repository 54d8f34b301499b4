//! The calls that a person makes from a monitor.

use reasm_base::geometry::Point;
use reasm_rules::protocol::{PlayMode, RefereeCall, Side};

use super::places::onto_pitch;
use super::spacing::keep_on_ground;
use super::{Referee, is_shoot_out};
use crate::Field;

impl Referee {
    /// A free kick for a side, or with no side a drop ball. Neither breaks off a shoot-out.
    pub fn call_by_hand(&mut self, field: &mut Field, at: Point, side: Option<Side>) {
        match (side, is_shoot_out(field.mode)) {
            (None, false) => self.drop_ball(field, at),
            (Some(side), false) => {
                field.announce(RefereeCall::Foul(side.other()));
                self.award(field, PlayMode::FreeKick(side), Some(side), onto_pitch(at));
                keep_on_ground(field);
            }
            (None, true) => field.ball.place(onto_pitch(at)),
            (Some(_), true) => {}
        }
    }
}
