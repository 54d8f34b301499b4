//! What a script says, hears and points at.

use mlua::{Lua, Table};
use reasm_base::files::{find_name, suggestion};
use reasm_base::geometry::Point;
use reasm_rules::protocol::Unum;

use super::{memory, refuse};
use crate::belief::World;
use crate::signals::{MessageForm, Signal};
use crate::skills::Actions;

/// What a call has asked of the voice, the arm and the ears.
#[derive(Clone, Copy, Default)]
pub struct Gestures {
    pub say: Option<Signal>,
    pub point_to: Option<Point>,
    pub listen_to: Option<Unum>,
}

impl Gestures {
    /// Those of the earlier calls fill what this leaves open.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            say: self.say.or(earlier.say),
            point_to: self.point_to.or(earlier.point_to),
            listen_to: self.listen_to.or(earlier.listen_to),
        }
    }

    pub fn add_to(self, actions: &mut Actions, world: &World) {
        self.say.into_iter().for_each(|signal| actions.signal(signal));
        actions.arm = self.point_to;
        if let Some(unum) = self.listen_to.filter(|unum| *unum != world.identity.unum) {
            let listens = world.me.sensed.attention.is_some_and(|(_, to)| to == unum);
            actions.attention = (!listens).then_some(Some(unum));
        }
    }
}

fn kind_of(forms: &[MessageForm], name: &str) -> mlua::Result<usize> {
    let names = Vec::from_iter(forms.iter().map(|form| &form.name));
    let unknown = || refuse(format!("unknown message `{name}`; {}", suggestion(name, &names)));
    find_name(name, &names).map_or_else(unknown, Ok)
}

pub fn signal(forms: &[MessageForm], name: &str, fields: Option<Table>) -> mlua::Result<Signal> {
    let kind = kind_of(forms, name)?;
    let form = &forms[kind];
    for key in fields.iter().map(memory::sorted_keys).next().transpose()?.unwrap_or_default() {
        if form.fields.iter().all(|field| field.name != key.to_string()) {
            return refuse(format!("the message `{name}` has no field `{key}`"));
        }
    }
    let number = |field: &str| match fields.as_ref().and_then(|it| it.get::<f64>(field).ok()) {
        Some(number) if number.is_finite() => Ok(number),
        _ => refuse(format!("the message `{name}` needs a number as `{field}`")),
    };
    let numbers = form.fields.iter().map(|field| number(&field.name));
    let value = form.pack(&numbers.collect::<mlua::Result<Vec<_>>>()?);
    Ok(Signal { kind, value })
}

pub fn heard(
    forms: &[MessageForm],
    world: &World,
    lua: &Lua,
    name: &str,
) -> mlua::Result<Option<Table>> {
    let kind = kind_of(forms, name)?;
    let Some(heard) = world.signs.heard[kind] else { return Ok(None) };
    let table = lua.create_table_from(forms[kind].unpack(heard.value))?;
    table.set("from", heard.from)?;
    table.set("age", world.step - heard.step).map(|()| Some(table))
}
