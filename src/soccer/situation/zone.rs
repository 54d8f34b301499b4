//! Keeping to the rule of illegal defence, which limits how many may stay before our goal.
//!
//! The goalie and the hindmost roles fill the places that the rule allows. All know the formation,
//! so they agree on who those are without a word. The others take their places outside the zone.
//! They may go in for the ball, but are all outside together once in each run of the referee's
//! count. The match clock says when, so none has to see the others.

use super::{RULE_MARGIN_M, Situation};
use crate::geometry::Point;
use crate::physics::illegal_defence::DefenceZone;
use crate::protocol::{TEAM_SIZE, Unum};
use crate::world::{Party, Play};

/// What a player allows for turning round and getting up to speed.
const SPARE_STEPS: f64 = 5.0;
/// A player who runs at the zone stops when its velocity would take it there in so many steps.
const BRAKING_STEPS: f64 = 3.0;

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
                zone.widened(RULE_MARGIN_M + self.place_tolerance_m()).way_out(place)
            }
            _ => place,
        }
    }

    /// Where to run, if the player must set out now to be out of the zone in time.
    pub fn zone_exit(&self) -> Option<Point> {
        let (world, me) = (self.world, self.world.me.position);
        let zone = self.zone_barred_to(world.identity.unum)?;
        let (near, ahead) = (zone.widened(RULE_MARGIN_M), me + world.me.velocity * BRAKING_STEPS);
        let way_steps = me.distance_to(zone.way_out(me)) / world.my_build().top_speed;
        let steps_left = zone.steps - world.cycle.checked_rem(zone.steps)?;
        let is_due = way_steps + SPARE_STEPS >= f64::from(steps_left);
        // A kick of its own starts the count afresh.
        let counted = world.game.play == Play::Open && !world.ball_is_kickable();
        (counted && is_due && (near.contains(me) || near.contains(ahead)))
            .then(|| zone.widened(3.0 * RULE_MARGIN_M).way_out(me))
    }
}
