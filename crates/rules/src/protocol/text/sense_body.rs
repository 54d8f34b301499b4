//! `(sense_body 12 (view_mode high normal) (stamina 8000 1 130600) (speed 0.4 -3) …)`

use std::fmt;

use nom::Parser;
use nom::combinator::opt;

use super::FOCUS_VERSION;
use crate::protocol::sexpr::{
    Parsed, angle, each_list, integer, number, side, spaced, unum, word, word_as,
};
use crate::protocol::{Card, CommandCounts, SenseBody, SensedArm, ViewWidth};

pub fn parse(input: &str) -> Parsed<'_, SenseBody> {
    let (input, cycle) = integer(input)?;
    let mut body = SenseBody { cycle, ..SenseBody::default() };
    let (rest, ()) = each_list(input, |inside| field(inside, &mut body))?;
    Ok((rest, body))
}

fn field<'a>(input: &'a str, body: &mut SenseBody) -> Parsed<'a, ()> {
    let (mut input, name) = word(input)?;
    let counts = &mut body.counts;
    match name {
        "view_mode" => (input, body.view_width) = word_as(word(input)?.0, ViewWidth::from_name)?,
        "stamina" => {
            (input, (body.stamina, body.effort, body.stamina_capacity)) =
                (number, number, number).parse(input)?;
        }
        "speed" => (input, (body.speed, body.speed_direction)) = (number, angle).parse(input)?,
        "head_angle" => (input, body.neck) = angle(input)?,
        "kick" => (input, counts.kick) = integer(input)?,
        "dash" => (input, counts.dash) = integer(input)?,
        "turn" => (input, counts.turn) = integer(input)?,
        "say" => (input, counts.say) = integer(input)?,
        "turn_neck" => (input, counts.turn_neck) = integer(input)?,
        "catch" => (input, counts.catch) = integer(input)?,
        "move" => (input, counts.teleport) = integer(input)?,
        "change_view" => (input, counts.change_view) = integer(input)?,
        "change_focus" => (input, counts.change_focus) = integer(input)?,
        "focus_point" => {
            (input, (body.focus_distance, body.focus_direction)) = (number, angle).parse(input)?;
        }
        "arm" | "focus" | "tackle" | "collision" | "foul" => {
            return each_list(input, |inside| subfield(name, inside, body));
        }
        _ => {}
    }
    Ok((input, ()))
}

fn subfield<'a>(group: &str, input: &'a str, body: &mut SenseBody) -> Parsed<'a, ()> {
    let (mut input, name) = word(input)?;
    let arm = &mut body.arm;
    match (group, name) {
        ("arm", "movable") => (input, arm.cycles_until_movable) = integer(input)?,
        ("arm", "expires") => (input, arm.cycles_until_expiry) = integer(input)?,
        ("arm", "target") => {
            (input, (arm.target_distance, arm.target_direction)) = (number, angle).parse(input)?;
        }
        ("arm", "count") => (input, body.counts.point_to) = integer(input)?,
        ("focus", "target") => (input, body.attention) = opt((side, unum)).parse(input)?,
        ("focus", "count") => (input, body.counts.attention_to) = integer(input)?,
        ("tackle", "expires") => (input, body.tackle_cycles_left) = integer(input)?,
        ("tackle", "count") => (input, body.counts.tackle) = integer(input)?,
        ("collision", "ball") => body.collisions.ball = true,
        ("collision", "player") => body.collisions.player = true,
        ("collision", "post") => body.collisions.post = true,
        ("foul", "charged") => (input, body.fouled_cycles_left) = integer(input)?,
        ("foul", "card") => {
            body.card = match word(input)?.1 {
                "yellow" => Some(Card::Yellow),
                "red" => Some(Card::Red),
                _ => None,
            };
        }
        _ => {}
    }
    Ok((input, ()))
}

pub fn write(f: &mut fmt::Formatter<'_>, body: &SenseBody, version: u32) -> fmt::Result {
    let CommandCounts { kick, dash, turn, say, turn_neck, catch, teleport, change_view, .. } =
        body.counts;
    write!(
        f,
        "(sense_body {} (view_mode high {}) (stamina{}) (speed{}) (head_angle{}) (kick {kick}) \
         (dash {dash}) (turn {turn}) (say {say}) (turn_neck {turn_neck}) (catch {catch}) \
         (move {teleport}) (change_view {change_view})",
        body.cycle,
        body.view_width.name(),
        spaced!(body.stamina, body.effort, body.stamina_capacity),
        spaced!(body.speed, body.speed_direction),
        spaced!(body.neck),
    )?;
    if version >= FOCUS_VERSION {
        write!(f, " (change_focus {})", body.counts.change_focus)?;
    }
    write_arm(f, body.arm, body.counts.point_to)?;
    match body.attention {
        Some((side, unum)) => write!(f, " (focus (target {side} {unum})")?,
        None => f.write_str(" (focus (target none)")?,
    }
    write!(
        f,
        " (count {})) (tackle (expires {}) (count {})) (collision",
        body.counts.attention_to, body.tackle_cycles_left, body.counts.tackle
    )?;
    let hit = body.collisions;
    let none = !(hit.ball || hit.player || hit.post);
    [(hit.ball, " (ball)"), (hit.player, " (player)"), (hit.post, " (post)"), (none, " none")]
        .into_iter()
        .try_for_each(|(holds, text)| if holds { f.write_str(text) } else { Ok(()) })?;
    let card = match body.card {
        None => "none",
        Some(Card::Yellow) => "yellow",
        Some(Card::Red) => "red",
    };
    write!(f, ") (foul (charged {}) (card {card}))", body.fouled_cycles_left)?;
    if version >= FOCUS_VERSION {
        write!(f, " (focus_point{})", spaced!(body.focus_distance, body.focus_direction))?;
    }
    f.write_str(")")
}

pub fn write_arm(f: &mut fmt::Formatter<'_>, arm: SensedArm, count: u32) -> fmt::Result {
    write!(
        f,
        " (arm (movable {}) (expires {}) (target{}) (count {count}))",
        arm.cycles_until_movable,
        arm.cycles_until_expiry,
        spaced!(arm.target_distance, arm.target_direction),
    )
}
