//! Keeping the ball among a few players: offering for a pass, and giving the safest one.

use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Angle, Area, Point, Polar, Vector, nearest_on_segment};
use reasm_mind::goal_tree::Status;

use super::actor::{Actor, stand_ready};
use super::task::Delivery;
use crate::belief::World;
use crate::predict::Pace;

/// A player offers at this distance from the ball, in one of so many directions.
const OFFER_M: f64 = 12.0;
const OFFERS: u32 = 12;
/// It keeps this far inside the lines.
const LINE_CLEARANCE_M: f64 = 2.5;
/// More room than this, round a pass or between teammates, is worth no more.
const ENOUGH_ROOM_M: f64 = 6.0;
/// The room that is given up for each metre less to run.
const RUN_COST: f64 = 0.15;
const TOLERANCE_M: f64 = 1.5;
/// An opponent at the passer's feet is no danger to a pass that leads away from it.
const FIRST_STEP_M: f64 = 1.5;

fn room_of_pass(world: &World, to: Point) -> f64 {
    let from = world.ball.position() + (to - world.ball.position()).with_max_length(FIRST_STEP_M);
    let gaps = world
        .opponents
        .iter()
        .map(|track| track.position.distance_to(nearest_on_segment(from, to, track.position)));
    gaps.fold(ENOUGH_ROOM_M, f64::min)
}

/// Goes where a pass has most room, inside the pitch or the region of keepaway.
pub fn get_open(actor: &mut Actor) -> Status {
    let (world, server) = (actor.situation.world, actor.situation.server);
    let corner = Point::new(server.keepaway_length, server.keepaway_width) / 2.0;
    let area = if server.keepaway { Area::new(-corner, corner) } else { FIELD };
    let area = area.inflate(-LINE_CLEARANCE_M, -LINE_CLEARANCE_M);
    let rated = Angle::evenly_spaced(OFFERS).map(|direction| {
        let spot =
            (world.ball.position() + Vector::polar(OFFER_M, direction)).clamp(area.min, area.max);
        let to_others = world.teammates.distance_to(spot).unwrap_or(ENOUGH_ROOM_M);
        let spacing = to_others.min(spot.distance_to(world.ball.position())).min(ENOUGH_ROOM_M);
        (room_of_pass(world, spot) + spacing - RUN_COST * spot.distance_to(world.me.position), spot)
    });
    match rated.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, spot)) if spot.distance_to(world.me.position) > TOLERANCE_M => {
            actor.act(actor.legs(Pace::Hurry).run_to(spot))
        }
        _ => stand_ready(actor, None),
    }
}

/// One kick to the feet of the teammate whom a pass reaches with most room.
pub fn pass_safely(actor: &mut Actor) -> Status {
    let world = actor.situation.world;
    let rated =
        world.teammates.iter().map(|track| (room_of_pass(world, track.position), track.unum));
    let safest = rated.max_by(|a, b| a.0.total_cmp(&b.0));
    safest.map_or(Status::Failed, |(_, unum)| Delivery::To(unum).plain_kick(actor))
}
