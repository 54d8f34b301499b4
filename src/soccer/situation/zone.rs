//! Keeping to the rule of illegal defence, which limits how many may stay before our goal.
//!
//! The goalie and the hindmost roles fill the places that the rule allows. All know the formation,
//! so they agree on who those are without a word. The others take their places outside the zone.
//! They may go in for the ball, and leave before the referee's count runs out.

use super::{RULE_MARGIN_M, Situation};
use crate::geometry::Point;
use crate::physics::illegal_defence::DefenceZone;
use crate::protocol::{TEAM_SIZE, Unum};
use crate::world::{Party, Play};

/// What a player allows for turning round, and for a count that began before it noticed.
const SPARE_STEPS: f64 = 6.0;

impl Situation<'_> {
    /// The zone, if the rule is on and leaves no room there for this player.
    pub(super) fn zone_barred_to(&self, unum: Unum) -> Option<DefenceZone> {
        let zone = DefenceZone::of(self.server)?;
        let rank = |unum| (self.formation.role(unum), unum);
        let before = (1..=TEAM_SIZE as Unum).filter(|&other| rank(other) < rank(unum)).count();
        // A free kick does less harm than an empty goal, so the goalie stays whatever the rule says.
        (before > 0 && before + 1 >= zone.too_many).then_some(zone)
    }

    /// A wanted place, moved out of the zone if the player may not stay there.
    pub(super) fn out_of_zone(&self, place: Point) -> Point {
        let Some(zone) = self.zone_barred_to(self.world.identity.unum) else { return place };
        match self.world.game.play {
            Play::Open | Play::Restart { by: Party::Them, .. } => {
                zone.widened(RULE_MARGIN_M / 2.0 + self.place_tolerance_m()).way_out(place)
            }
            _ => place,
        }
    }

    /// Where to run, if the player must set out now to be out of the zone in time.
    pub fn zone_exit(&self) -> Option<Point> {
        let (world, me) = (self.world, self.world.me.position);
        let zone = self.zone_barred_to(world.identity.unum)?;
        let exit = zone.widened(2.0 * RULE_MARGIN_M).way_out(me);
        let way_steps = me.distance_to(zone.way_out(me)) / world.my_build().top_speed;
        let is_due = f64::from(world.steps_packing) + way_steps + SPARE_STEPS >= zone.steps.into();
        let counted = world.game.play == Play::Open && world.steps_packing > 0;
        (counted && is_due && exit != me).then_some(exit)
    }
}
