//! The functions through which a script sees the match and names the steps of a plan.

use std::cell::{Cell, RefCell};

use mlua::{LightUserData, Lua, Table, Value, Variadic};
use reasm_base::files::{find_name, suggestion};
use reasm_base::geometry::{Polar, Vector};
use reasm_mind::goal_tree::MAX_UNORDERED;
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::places::{moving, place, point};
use super::signs::Gestures;
use super::{predictions, refuse, sandbox, signs};
use crate::behaviors::memory::Key;
use crate::behaviors::{Catalog, Hurdle, Order, Route, Step, Task};
use crate::belief::Party;
use crate::situation::Situation;
use crate::skills::BODY;

pub const MAX_STEPS: usize = MAX_UNORDERED;
/// Each call of `best_pass` for one receiver is a search, which no instruction count covers.
const MAX_SEARCHES: usize = 2 * TEAM_SIZE;

/// What one call sees, and what it has made.
pub struct Call<'a, 'w> {
    situation: &'a Situation<'w>,
    catalog: &'a Catalog,
    pub(super) gestures: Cell<Gestures>,
    /// The script holds only each step's place in this list.
    steps: RefCell<Vec<Step>>,
    searches: RefCell<usize>,
}

impl<'a, 'w> Call<'a, 'w> {
    pub fn new(situation: &'a Situation<'w>, catalog: &'a Catalog) -> Self {
        let (gestures, steps, searches) = Default::default();
        Self { situation, catalog, gestures, steps, searches }
    }

    pub fn step(&self, handle: &Value) -> mlua::Result<Step> {
        match handle.as_light_userdata() {
            Some(LightUserData(place)) => Ok(self.steps.borrow()[place.addr()].clone()),
            None => {
                refuse(format!("expected a step such as go_to(…), not a {}", handle.type_name()))
            }
        }
    }

    fn gesture(&self, new: Gestures) -> mlua::Result<()> {
        self.gestures.set(new.or(self.gestures.get()));
        Ok(())
    }

    fn add(&self, step: Step) -> mlua::Result<LightUserData> {
        let mut steps = self.steps.borrow_mut();
        steps.push(step);
        Ok(LightUserData(std::ptr::without_provenance_mut(steps.len() - 1)))
    }

    fn order(&self, order: &Order) -> mlua::Result<LightUserData> {
        let own = self.situation.world.identity.unum;
        match order.task(&self.catalog.vocabulary, own).or_else(refuse)? {
            task if self.catalog.resource_of(&task) == BODY => self.add(Step::Goal(task)),
            _ => refuse("a script's steps are behaviors of the body"),
        }
    }

    fn travel(
        &self,
        place: &Table,
        cycles: Option<f64>,
        hurdles: &'static [Hurdle],
    ) -> mlua::Result<LightUserData> {
        let route = Route { hurdles, ..Route::to(point(place)?) };
        self.add(Step::Goal(Task::Travel { route, cycles_left: limit(cycles)? }))
    }

    fn any_order(&self, steps: &[Value]) -> mlua::Result<LightUserData> {
        let goal = |step| match self.step(step)? {
            Step::Goal(task) => Ok(task),
            _ => refuse("any_order takes single steps"),
        };
        if steps.len() > MAX_STEPS {
            return refuse(too_many_steps());
        }
        self.add(Step::AnyOrder(steps.iter().map(goal).collect::<mlua::Result<_>>()?))
    }

    fn feature(&self, name: &str) -> mlua::Result<Option<f64>> {
        let known = self.catalog.native_features();
        match find_name(name, known) {
            Some(feature) => Ok(self.catalog.native_value(feature, self.situation)),
            None => refuse(format!("unknown feature `{name}`; {}", suggestion(name, known))),
        }
    }

    fn squad(&self, lua: &Lua, party: Party) -> mlua::Result<Vec<Table>> {
        let players = self.situation.world.squad(party).iter().map(|track| {
            let player = moving(lua, track.position, track.velocity)?;
            player.set("number", track.unum)?;
            if let Some((direction, age)) = self.situation.world.pointing(party, track.unum) {
                let arm = place(lua, Vector::polar(1.0, direction).to_point())?;
                arm.set("age", age)?;
                player.set("pointing", arm)?;
            }
            player.set("age", track.age).map(|()| player)
        });
        players.collect()
    }

    fn best_pass(&self, lua: &Lua, receiver: Option<Unum>) -> mlua::Result<Option<Table>> {
        if receiver.is_some() && self.searches.replace_with(|made| *made + 1) >= MAX_SEARCHES {
            return refuse(format!("this searches for more than {MAX_SEARCHES} passes"));
        }
        let pass = receiver.map_or_else(|| self.situation.pass(), |to| self.situation.pass_to(to));
        let Some(pass) = pass else { return Ok(None) };
        let (table, outlook) = (place(lua, pass.target)?, pass.outlook);
        for (key, value) in
            [("success", outlook.success), ("gain", outlook.gain), ("risk", outlook.risk)]
        {
            table.set(key, value)?;
        }
        table.set("number", pass.receiver)?;
        table.set("set_up", pass.needs_set_up).map(|()| Some(table))
    }
}

fn shirt(number: Unum) -> mlua::Result<Unum> {
    match (1..=TEAM_SIZE).contains(&usize::from(number)) {
        true => Ok(number),
        false => refuse(format!("no player has the number {number}")),
    }
}

/// A number of cycles that a script has worked out is rounded up.
fn limit(cycles: Option<f64>) -> mlua::Result<u32> {
    match cycles {
        None => Ok(Task::NO_LIMIT),
        Some(cycles @ 0.0..) => Ok(cycles.ceil() as u32),
        Some(_) => refuse("a number of cycles is 0 or more"),
    }
}

/// Runs a script's code, and `then` while its functions can be called. There is no match while it loads.
pub fn run_with<T>(
    lua: &Lua,
    globals: &Table,
    code: &[u8],
    call: Option<&Call>,
    then: impl FnOnce() -> mlua::Result<T>,
) -> mlua::Result<T> {
    lua.scope(|scope| {
        macro_rules! offer {
            ($($name:ident($lua:pat, $call:ident, $arguments:pat, $kind:ty) $body:block)*) => {$(
                let function = scope.create_function(move |$lua, $arguments: $kind| match call {
                    Some($call) => $body,
                    None => refuse(concat!("`", stringify!($name), "` can be called only by a goal or an evaluator")),
                })?;
                globals.raw_set(stringify!($name), function)?;
            )*};
        }
        offer! {
            me(lua, call, (), ()) {
                let world = call.situation.world;
                let me = moving(lua, world.me.position, world.me.velocity)?;
                me.set("number", world.identity.unum).map(|()| me)
            }
            ball(lua, call, (), ()) {
                let ball = &call.situation.world.ball;
                moving(lua, ball.position(), ball.velocity())
            }
            teammates(lua, call, (), ()) { call.squad(lua, Party::Us) }
            opponents(lua, call, (), ()) { call.squad(lua, Party::Them) }
            place_of(lua, call, number, Unum) { place(lua, call.situation.positioning().place_of(shirt(number)?)) }
            now(_, call, (), ()) { Ok(call.situation.world.step) }
            feature(_, call, name, Key) { call.feature(&name.to_string()) }
            best_pass(lua, call, receiver, Option<Unum>) { call.best_pass(lua, receiver) }

            ball_at(lua, call, cycles, f64) { place(lua, call.situation.race().path.at(cycles)) }
            race(lua, call, (), ()) { predictions::race(call.situation, lua) }
            arrival(_, call, (at, number), (Table, Option<Unum>)) { Ok(predictions::arrival(call.situation, Party::Us, number, point(&at)?)) }
            their_arrival(_, call, (at, number), (Table, Option<Unum>)) { Ok(predictions::arrival(call.situation, Party::Them, number, point(&at)?)) }
            lane_safety(_, call, (from, to, speed), (Table, Table, Option<f64>)) { predictions::lane_safety(call.situation, point(&from)?, point(&to)?, speed) }
            value_at(_, call, at, Table) { Ok(call.situation.evaluator().prospect(point(&at)?, 0).value) }
            offside_line(_, call, (), ()) { Ok(call.situation.offside_line()) }

            say(_, call, (name, fields), (Key, Option<Table>)) {
                let say = Some(signs::signal(&call.catalog.messages, &name.to_string(), fields)?);
                call.gesture(Gestures { say, ..Gestures::default() })
            }
            heard(lua, call, name, Key) { signs::heard(&call.catalog.messages, call.situation.world, lua, &name.to_string()) }
            point_to(_, call, at, Table) { call.gesture(Gestures { point_to: Some(point(&at)?), ..Gestures::default() }) }
            listen_to(_, call, number, Unum) { call.gesture(Gestures { listen_to: Some(shirt(number)?), ..Gestures::default() }) }

            go_to(_, call, (to, cycles), (Table, Option<f64>)) { call.travel(&to, cycles, Hurdle::RESTARTS) }
            run_onside(_, call, (to, cycles), (Table, Option<f64>)) { call.travel(&to, cycles, Hurdle::ALL) }
            wait_at(_, call, (at, cycles), (Table, f64)) {
                call.add(Step::Goal(Task::WaitAt { place: point(&at)?, cycles_left: limit(Some(cycles))? }))
            }
            kick(_, call, (toward, speed), (Table, f64)) {
                call.order(&Order::Kick { toward: point(&toward)?.into(), speed })
            }
            pass_to(_, call, number, Unum) { call.order(&Order::PassTo(number)) }
            behavior(_, call, (name, cycles), (Key, Option<f64>)) {
                let name = name.to_string();
                call.order(&Order::Behavior { name, cycles: limit(cycles)? })
            }
            any_order(_, call, steps, Variadic<Value>) { call.any_order(&steps) }
            again(_, call, (), ()) { call.add(Step::Again) }
        }
        sandbox::execute(lua, code, globals)?;
        then()
    })
}

pub fn too_many_steps() -> String {
    format!("a plan has at most {MAX_STEPS} steps")
}
