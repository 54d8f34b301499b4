//! The state of the game in the binary logs.

use reasm_base::geometry::{Angle, Point, Vector};

use super::fields::Fields;
use crate::logs::{Frame, PlayerFlags, ShownPlayer};
use crate::protocol::{CommandCounts, PlayMode, ServerParams, Side, TeamName, TrueBall, Unum};

/// Versions 1 and 2 keep places in whole sixteenths of a metre.
const PER_METRE: f64 = 16.0;
const NAME_BYTES: usize = 16;

/// A show of version 1 or 2. Its players stand still, look straight ahead and are never tired.
pub(super) fn version_2(
    fields: &mut Fields,
    server: &ServerParams,
    frame: &mut Frame,
) -> Result<(), String> {
    play_mode(fields, frame)?;
    teams(fields, frame)?;
    let mut object = || {
        let [flags, side, unum, body, x, y] = [(); 6].map(|()| fields.signed());
        (flags, side, unum, body, Point::new(x.into(), y.into()) / PER_METRE)
    };
    frame.ball.position = object().4;
    frame.players = Frame::default().players;
    for _ in 0..frame.players.len() {
        let (flags, side, unum, body, position) = object();
        // The slot of a player who has not joined may hold anything.
        if flags == 0 {
            continue;
        }
        let shirt = Side::BOTH.into_iter().find(|it| it.sign() == f64::from(side));
        let shirt = shirt.zip(Unum::try_from(unum).ok());
        let index = shirt.and_then(|(side, unum)| Frame::index(side, unum));
        let index = index.ok_or_else(|| format!("there is no player {unum} of side {side}"))?;
        frame.players[index] = ShownPlayer {
            flags: PlayerFlags::from_bits_retain(flags.cast_unsigned().into()),
            position,
            body: Angle::degrees(body.into()),
            stamina: server.stamina_max,
            effort: server.effort_init,
            recovery: server.recover_init,
            ..frame.players[index]
        };
    }
    frame.time = fields.unsigned().into();
    Ok(())
}

/// A show of version 3, which leaves the play mode and the teams to records of their own.
pub(super) fn version_3(fields: &mut Fields, frame: &mut Frame) {
    let [x, y, vx, vy] = [(); 4].map(|()| fields.real());
    frame.ball = TrueBall { position: Point::new(x, y), velocity: Vector::new(vx, vy) };
    for player in &mut frame.players {
        let (flags, kind) = (fields.unsigned(), fields.signed());
        let [x, y, vx, vy] = [(); 4].map(|()| fields.real());
        // The radians are a little finer than a thousandth of a degree, which text logs keep.
        let [body, neck, view_angle] =
            [(); 3].map(|()| Angle::degrees((fields.real().to_degrees() * 1e3).round() / 1e3));
        let high_quality = fields.signed() != 0;
        let [stamina, effort, recovery] = [(); 3].map(|()| fields.real());
        let mut counts = CommandCounts::default();
        [counts.kick, counts.dash, counts.turn, counts.say] =
            [(); 4].map(|()| fields.unsigned().into());
        [counts.turn_neck, counts.catch, counts.teleport, counts.change_view] =
            [(); 4].map(|()| fields.unsigned().into());
        *player = ShownPlayer {
            kind: kind.into(),
            flags: PlayerFlags::from_bits_retain(flags.into()),
            position: Point::new(x, y),
            velocity: Vector::new(vx, vy),
            body,
            neck,
            high_quality,
            view_angle,
            stamina,
            effort,
            recovery,
            counts,
            ..*player
        };
    }
    frame.time = fields.unsigned().into();
}

/// Also keeps the tally of a shoot-out, which these logs show only in their play modes.
pub(super) fn play_mode(fields: &mut Fields, frame: &mut Frame) -> Result<(), String> {
    let number = fields.byte();
    // Zero is the server's mode before it has set one.
    let Some(index) = usize::from(number).checked_sub(1) else { return Ok(()) };
    let mode = *PlayMode::ALL.get(index).ok_or_else(|| format!("unknown play mode {number}"))?;
    if std::mem::replace(&mut frame.mode, mode) != mode {
        match mode {
            PlayMode::PenaltyScore(side) => frame.teams[side.index()].penalties_scored += 1,
            PlayMode::PenaltyMiss(side) => frame.teams[side.index()].penalties_missed += 1,
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn teams(fields: &mut Fields, frame: &mut Frame) -> Result<(), String> {
    for team in &mut frame.teams {
        // What follows the name's closing zero is whatever lay in the server's memory.
        let bytes = fields.bytes::<NAME_BYTES>(2);
        let letters = bytes.into_iter().take_while(|&byte| byte != 0).take(NAME_BYTES - 1);
        // Old servers took any name, but a name is one word in every other format.
        let plain = |byte: u8| {
            if byte.is_ascii_graphic() && !b"()\"".contains(&byte) { byte } else { b'_' }
        };
        let name = String::from_iter(letters.map(plain).map(char::from));
        team.name = TeamName::from(&name).map_err(|_| format!("the name `{name}` is too long"))?;
        team.goals = fields.unsigned().into();
    }
    Ok(())
}
