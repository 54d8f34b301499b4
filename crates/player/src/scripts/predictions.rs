//! The predictions that the searches use, for scripts.

use mlua::{Lua, Table};
use reasm_base::geometry::{Point, Polar};
use reasm_rules::protocol::Unum;

use super::places::place;
use super::refuse;
use crate::belief::Party;
use crate::predict::{HORIZON, Sprinter};
use crate::situation::Situation;

/// Where the ball will next be played, and who of each side gets to it first.
pub fn race(situation: &Situation, lua: &Lua) -> mlua::Result<Table> {
    let race = situation.race();
    let table = place(lua, race.meeting_place())?;
    table.set("mine", race.mine)?;
    for (key, arrival) in [("teammate", race.teammate), ("opponent", race.opponent)] {
        let Some(arrival) = arrival else { continue };
        let first = lua.create_table_from([("cycles", arrival.cycles)])?;
        first.set("number", arrival.unum)?;
        table.set(key, first)?;
    }
    Ok(table)
}

/// The cycles that a player needs to have a place within its reach.
pub fn arrival(
    situation: &Situation,
    party: Party,
    unum: Option<Unum>,
    place: Point,
) -> Option<f64> {
    let world = situation.world;
    let sprinter = match unum.filter(|it| party == Party::Them || *it != world.identity.unum) {
        Some(unum) => Sprinter::of(world, world.squad(party).iter().find(|it| it.unum == unum)?),
        None if party == Party::Us => Sprinter::me(world),
        None => return Some(situation.evaluator().opponents.soonest(place)),
    };
    Some(sprinter.alone(sprinter.build.kickable).arrival_at(place))
}

/// The chance that no opponent gets to a ball on its way between two places.
pub fn lane_safety(
    situation: &Situation,
    from: Point,
    to: Point,
    speed: Option<f64>,
) -> mlua::Result<f64> {
    let (server, way) = (situation.server, to - from);
    let speed = match speed.unwrap_or(situation.tuning.pass.usual_speed) {
        speed @ 0.0.. => speed.min(server.ball_speed_max),
        _ => return refuse("a speed is 0 or more"),
    };
    let (mut left_m, mut step_m, mut cycles) = (way.length(), speed, 0);
    while left_m > 0.0 && cycles < HORIZON - 1 {
        (left_m, step_m, cycles) = (left_m - step_m, step_m * server.ball_decay, cycles + 1);
    }
    Ok(situation.evaluator().opponents.lane(from, way.resized(speed), cycles, 0.0).safety)
}
