//! The records of a JSON game log, in the layout of rcssserver 19.

use serde_json::json;

use crate::logs::rcg::counters;
use crate::logs::rcg::print::{
    ANGLE_DECIMALS, LENGTH_DECIMALS, SHARE_DECIMALS, STAMINA_DECIMALS, decimal,
};
use crate::logs::{Frame, ShownPlayer, TeamScore};
use crate::protocol::ParameterTable;

/// The first record names the server whose layout the others have.
pub const HEAD: &str = "[\n{\"version\":\"19.0.0\"}";
pub const TAIL: &str = "\n]\n";

pub fn params(text: &mut String, kind: &str, table: &impl ParameterTable) {
    let entries = table.entries().map(|(name, value)| format!("\"{name}\":{}", json!(value)));
    *text += &format!(",\n{{\"{kind}\":{{{}}}}}", Vec::from_iter(entries).join(","));
}

pub fn play_mode(text: &mut String, frame: &Frame) {
    open_record(text, "playmode", frame);
    *text += &format!(",\"mode\":\"{}\"}}}}", frame.mode);
}

pub fn teams(text: &mut String, frame: &Frame) {
    open_record(text, "team", frame);
    for (side, team) in ["l", "r"].into_iter().zip(frame.teams) {
        let TeamScore { name, goals, penalties_scored, penalties_missed } = team;
        let name = json!((!name.is_empty()).then_some(name));
        *text += &format!(",\"{side}\":{{\"name\":{name},\"score\":{goals}");
        if penalties_scored > 0 || penalties_missed > 0 {
            whole(text, "pen_score", penalties_scored);
            whole(text, "pen_miss", penalties_missed);
        }
        text.push('}');
    }
    *text += "}}";
}

pub fn show(text: &mut String, frame: &Frame) {
    open_record(text, "show", frame);
    *text += ",\"ball\":{\"x\":";
    let ball = frame.ball;
    decimal(text, ball.position.x, LENGTH_DECIMALS);
    let rest = [ball.position.y, ball.velocity.x, ball.velocity.y];
    decimals(text, ["y", "vx", "vy"], rest, LENGTH_DECIMALS);
    *text += "},\"players\":[";
    for shown in &frame.players {
        player(text, shown);
        text.push(',');
    }
    text.pop();
    *text += "]}}";
}

fn player(text: &mut String, player: &ShownPlayer) {
    text.extend(["{\"side\":\"", player.side.name(), "\""]);
    whole(text, "unum", player.unum);
    whole(text, "type", player.kind);
    whole(text, "state", player.flags.bits());
    decimals(text, ["x", "y"], player.position.to_array(), LENGTH_DECIMALS);
    decimals(text, ["vx", "vy"], player.velocity.to_array(), LENGTH_DECIMALS);
    let directions = [player.body.to_degrees(), player.neck.to_degrees()];
    decimals(text, ["body", "neck"], directions, ANGLE_DECIMALS);
    if let Some(place) = player.pointing_at {
        decimals(text, ["px", "py"], place.to_array(), LENGTH_DECIMALS);
    }
    *text += if player.high_quality { ",\"vq\":\"h\"" } else { ",\"vq\":\"l\"" };
    decimals(text, ["vw"], [player.view_angle.to_degrees()], ANGLE_DECIMALS);
    let focus = [player.focus_distance, player.focus_direction.to_degrees()];
    decimals(text, ["fdist", "fdir"], focus, LENGTH_DECIMALS);
    decimals(text, ["stamina"], [player.stamina], STAMINA_DECIMALS);
    decimals(text, ["effort", "recovery"], [player.effort, player.recovery], SHARE_DECIMALS);
    decimals(text, ["capacity"], [player.stamina_capacity], STAMINA_DECIMALS);
    if let Some((side, unum)) = player.attention {
        text.extend([",\"fside\":\"", side.name(), "\""]);
        whole(text, "fnum", unum);
    }
    for (key, count) in counters(&mut { player.counts }) {
        whole(text, key, *count);
    }
    text.push('}');
}

/// Appends `{"show":{"time":12`, on a line of its own.
fn open_record(text: &mut String, kind: &str, frame: &Frame) {
    text.extend([",\n{\"", kind, "\":{\"time\":", itoa::Buffer::new().format(frame.time)]);
    if frame.stoppage > 0 {
        whole(text, "stime", frame.stoppage);
    }
}

fn whole(text: &mut String, key: &str, value: impl itoa::Integer) {
    text.extend([",\"", key, "\":", itoa::Buffer::new().format(value)]);
}

fn decimals<const N: usize>(text: &mut String, keys: [&str; N], values: [f64; N], count: u32) {
    for (key, value) in keys.into_iter().zip(values) {
        text.extend([",\"", key, "\":"]);
        decimal(text, value, count);
    }
}
