//! Keeping to the rule of illegal defence, which limits how many may stay before our goal.
//!
//! The goalie and the hindmost roles fill the places that the rule allows. All know the formation,
//! so they agree on who those are without a word. The others take their places outside the zone.
//! They may go in for the ball, but are all outside together once in each run of the referee's
//! count. The match clock says when, so none has to see the others.

use reasm_base::geometry::Point;
use reasm_rules::physics::illegal_defence::DefenceZone;
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use crate::belief::{Party, Play, World};
use crate::formation::Formation;

/// Players keep this far from a boundary that the referee enforces.
pub const RULE_MARGIN_M: f64 = 1.0;
/// What a player allows for turning round and getting up to speed.
const SPARE_STEPS: f64 = 7.0;
/// A player who runs at the zone stops when its velocity would take it there in so many steps.
const BRAKING_STEPS: f64 = 3.0;

/// The zone, if the rule is on and leaves no room there for this player.
pub fn barred_to(world: &World, formation: &Formation, unum: Unum) -> Option<DefenceZone> {
    let zone = DefenceZone::of(&world.rules.server)?;
    let rank = |unum| (formation.role(unum), unum);
    let before = (1..=TEAM_SIZE as Unum).filter(|&other| rank(other) < rank(unum)).count();
    // A free kick does less harm than an empty goal, so the goalie stays whatever the rule says.
    (before > 0 && before + 1 >= zone.too_many).then_some(zone)
}

/// A wanted place, moved out of the zone if the player may not stay there.
pub(super) fn out_of_zone(
    world: &World,
    formation: &Formation,
    place: Point,
    tolerance_m: f64,
) -> Point {
    let Some(zone) = barred_to(world, formation, world.identity.unum) else { return place };
    match world.game.play {
        Play::Open | Play::Restart { by: Party::Them, .. } => {
            zone.widened(RULE_MARGIN_M + tolerance_m).way_out(place)
        }
        _ => place,
    }
}

/// Where to run, if the player must set out now to be out of the zone in time.
pub fn exit(world: &World, formation: &Formation) -> Option<Point> {
    let me = world.me.position;
    let zone = barred_to(world, formation, world.identity.unum)?;
    let (near, ahead) = (zone.widened(RULE_MARGIN_M), me + world.me.velocity * BRAKING_STEPS);
    let way_steps = me.distance_to(zone.way_out(me)) / world.my_build().top_speed;
    let steps_left = zone.steps - world.cycle.checked_rem(zone.steps)?;
    let is_due = way_steps + SPARE_STEPS >= f64::from(steps_left);
    // A kick of its own starts the count afresh.
    let counted = world.game.play == Play::Open && !world.ball_is_kickable();
    (counted && is_due && (near.contains(me) || near.contains(ahead)))
        .then(|| zone.widened(3.0 * RULE_MARGIN_M).way_out(me))
}
