//! The server's commands as numbers from -1 to 1.

use std::hint::select_unpredictable;

use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH};
use reasm_base::geometry::{Angle, Point};
use reasm_rules::protocol::{BodyCommand, Command, ServerParams, Speech, Stride, ViewWidth};

/// The first fields are scores, and the body carries out the command with the highest.
pub const BODY_COMMANDS: usize = 6;
pub const COMMAND_FIELDS: [&str; 13] = [
    "dash",
    "turn",
    "kick",
    "tackle",
    "catch",
    "move",
    "power",
    "direction",
    "move_x",
    "move_y",
    "neck",
    "view",
    "say",
];

/// A word is said as this sign and four hexadecimal digits, which no report of ours looks like.
const WORD_SIGN: char = '?';

/// Gives `send` the commands that some [`COMMAND_FIELDS`] stand for. `view` is the present width.
#[inline]
pub fn commands_of(
    fields: &[f32],
    server: &ServerParams,
    view: ViewWidth,
    mut send: impl FnMut(Command),
) {
    let [power, direction, x, y, neck, width, say]: [f64; 7] =
        std::array::from_fn(|field| fields[BODY_COMMANDS + field].clamp(-1.0, 1.0).into());
    let scores = fields[..BODY_COMMANDS].iter().copied().enumerate();
    let higher =
        |best: (usize, f32), next: (usize, f32)| select_unpredictable(next.1 > best.1, next, best);
    let (strength, direction) = ((power + 1.0) / 2.0, Angle::HALF_TURN * direction);
    send(Command::Body(match scores.fold((0, fields[0]), higher).0 {
        0 => BodyCommand::Dash(Stride { power: strength * server.max_dash_power, direction }),
        1 => BodyCommand::Turn(direction),
        2 => BodyCommand::Kick { power: strength * server.maxpower, direction },
        3 => BodyCommand::Tackle { direction, foul: false },
        4 => BodyCommand::Catch(direction),
        _ => BodyCommand::Move(Point::new(x * HALF_LENGTH, y * HALF_WIDTH)),
    }));
    if neck != 0.0 {
        send(Command::TurnNeck(Angle::HALF_TURN * neck));
    }
    let wider = usize::from(width > -1.0 / 3.0) + usize::from(width > 1.0 / 3.0);
    let width = [ViewWidth::Narrow, ViewWidth::Normal, ViewWidth::Wide][wider];
    if width != view {
        send(Command::ChangeView(width));
    }
    if say > 0.0 {
        let word = (say * f64::from(u16::MAX)) as u16;
        let [a, b, c, d] =
            [12, 8, 4, 0].map(|shift| b"0123456789abcdef"[usize::from(word >> shift & 15)]);
        let letters = [WORD_SIGN as u8, a, b, c, d];
        send(Command::Say(Speech::new_inline(str::from_utf8(&letters).expect("they are ASCII"))));
    }
}

/// The number that a teammate's policy has said.
pub fn word_of(text: &str) -> Option<f64> {
    let word = u16::from_str_radix(text.strip_prefix(WORD_SIGN)?, 16).ok()?;
    Some(f64::from(word) / f64::from(u16::MAX))
}
