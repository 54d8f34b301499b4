//! Places as scripts get and give them.

use mlua::{Lua, Table};
use reasm_base::geometry::{Point, Vector};

use super::refuse;
use crate::behaviors::on_the_ground;

pub fn place(lua: &Lua, at: Point) -> mlua::Result<Table> {
    lua.create_table_from([("x", at.x), ("y", at.y)])
}

pub fn moving(lua: &Lua, at: Point, velocity: Vector) -> mlua::Result<Table> {
    lua.create_table_from([("x", at.x), ("y", at.y), ("vx", velocity.x), ("vy", velocity.y)])
}

pub fn point(place: &Table) -> mlua::Result<Point> {
    match (place.get("x"), place.get("y")) {
        (Ok(x), Ok(y)) => on_the_ground([x, y]).or_else(refuse),
        _ => refuse("a place is a table such as { x = 10, y = -5 }"),
    }
}
