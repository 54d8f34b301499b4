//! The referee's count toward a call of illegal defence against us, as far as a player can tell.

use super::{Play, World};
use crate::physics::illegal_defence::DefenceZone;

/// The ball may be in our half while it is believed to be this far beyond the halfway line.
const BALL_DOUBT_M: f64 = 3.0;
/// A player may be in the zone while it believes itself this far outside.
const OWN_DOUBT_M: f64 = 0.2;

impl World {
    /// Counts a step. The count runs whoever is thought to have kicked last, which is often a
    /// guess, and whenever this player is in the zone, as it cannot see all who are behind it.
    pub(super) fn count_packing(&mut self) {
        let Some(zone) = DefenceZone::of(&self.rules.server) else { return };
        if self.game.play != Play::Open {
            return;
        }
        let packed = zone.widened(OWN_DOUBT_M).contains(self.me.position)
            || self.teammates.iter().filter(|it| zone.contains(it.position)).count()
                >= zone.too_many;
        let attacked = self.ball.position().x < BALL_DOUBT_M && !self.ball_is_kickable();
        self.steps_packing = if packed && attacked { self.steps_packing + 1 } else { 0 };
    }
}
