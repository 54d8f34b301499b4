//! The two messages that tell the true state: a coach's `see_global` and a player's `fullstate`.

use std::fmt;

use nom::Parser;
use nom::combinator::opt;
use reasm_base::geometry::Angle;

use super::see::{identity, mark_of, mark_text};
use super::{FOCUS_VERSION, InVersion, Recipient, sense_body};
use crate::protocol::sexpr::{
    Parsed, angle, each_list, head, integer, keyword, list, number, numbers, point, refuse, side,
    skip_to_close, spaced, unum, vector, word, word_as,
};
use crate::protocol::{
    Card, CommandCounts, FullState, FullStatePlayer, GlobalPlayer, GlobalView, PlayMode,
    RefereeCall, SensedArm, TrueArm, TrueBall, TruePlayer, Unum,
};

/// `12 ((g r) 52.5 0) ((b) 0 0 0 0) ((p "Reds" 1 goalie) -50 0 0 0 0 0 k y)`
pub fn parse_global(input: &str) -> Parsed<'_, GlobalView> {
    let (input, cycle) = integer(input)?;
    let mut view = GlobalView { cycle, ..GlobalView::default() };
    let (rest, ()) = each_list(input, |mut input| {
        match head(input) {
            Ok((name, "b")) => (input, view.ball) = ball(skip_to_close(name)?.0)?,
            Ok((name, "p")) => {
                let (name, (Some(team), Some(unum), goalie)) = identity(name)? else {
                    return refuse(input);
                };
                let (rest, mut state) = pose(skip_to_close(name)?.0, unum, goalie)?;
                let (rest, arm) = numbers::<1>(rest)?;
                input = letters(rest, &mut state);
                let arm = arm.first().copied().map(Angle::degrees);
                view.players.push(GlobalPlayer { team, state, arm });
            }
            _ => {}
        }
        Ok((input, ()))
    })?;
    Ok((rest, view))
}

/// `12 (pmode play_on) (score 0 0) ((b) 0 0 0 0) ((p l 1 g 0) -50 0 0 0 0 0 (stamina 8000 1 1 9))`
///
/// The view mode, the counts and the arm are skipped: `sense_body` has just told them.
pub fn parse_full(input: &str) -> Parsed<'_, FullState> {
    let (input, cycle) = integer(input)?;
    let mut full = FullState { cycle, ..FullState::default() };
    let (rest, ()) = each_list(input, |mut input| {
        match word(input).or_else(|_| head(input))? {
            (rest, "pmode") => {
                (input, (full.mode, full.ball_is_held)) = word_as(rest, full_state_mode)?
            }
            (rest, "score") => {
                (input, full.score) = (integer, integer).map(<[_; 2]>::from).parse(rest)?;
            }
            (name, "b") => (input, full.ball) = ball(skip_to_close(name)?.0)?,
            (name, "p") => {
                let (rest, player) = full_player(name)?;
                full.players.push(player);
                input = rest;
            }
            (rest, _) if word(input).is_ok() => input = rest,
            _ => {}
        }
        Ok((input, ()))
    })?;
    Ok((rest, full))
}

/// The mode, and whether a goalie holds the ball.
fn full_state_mode(name: &str) -> Option<(PlayMode, bool)> {
    match RefereeCall::from_name(name) {
        RefereeCall::Mode(mode) => Some((mode, false)),
        RefereeCall::GoalieCatch(side) => Some((PlayMode::FreeKick(side), true)),
        _ => None,
    }
}

fn full_player(name: &str) -> Parsed<'_, FullStatePlayer> {
    let (input, (side, unum, goalie, player_type, ())) =
        (side, unum, opt(keyword("g")), integer, skip_to_close).parse(name)?;
    let (input, state) = pose(input, unum, goalie.is_some())?;
    let (mut input, arm) = opt((number, number)).parse(input)?;
    let arm = arm.map(|(distance, direction_radians)| TrueArm { distance, direction_radians });
    let mut it = FullStatePlayer { side, player_type, state, arm, ..Default::default() };
    while let Ok((mut inside, name)) = head(input)
        && name != "stamina"
    {
        if name == "focus_point" {
            (inside, (it.focus_distance, it.focus_direction)) = (number, angle).parse(inside)?;
        }
        input = skip_to_close(inside)?.0;
    }
    (input, (it.stamina, it.effort, it.recovery, it.stamina_capacity)) =
        list("stamina", (number, number, number, number)).parse(input)?;
    Ok((letters(input, &mut it.state), it))
}

fn ball(input: &str) -> Parsed<'_, TrueBall> {
    (point, vector).map(|(position, velocity)| TrueBall { position, velocity }).parse(input)
}

fn pose(input: &str, unum: Unum, goalie: bool) -> Parsed<'_, TruePlayer> {
    let (rest, (position, velocity, body, neck)) = (point, vector, angle, angle).parse(input)?;
    Ok((rest, TruePlayer { unum, goalie, position, velocity, body, neck, mark: None, card: None }))
}

/// Reads the letters for an action and a card, and returns what follows them.
fn letters<'a>(mut input: &'a str, state: &mut TruePlayer) -> &'a str {
    while let Ok((rest, letter)) = word(input) {
        match letter {
            "y" => state.card = Some(Card::Yellow),
            "r" => state.card = Some(Card::Red),
            _ => state.mark = mark_of(letter).or(state.mark),
        }
        input = rest;
    }
    input
}

fn write_ball(f: &mut fmt::Formatter<'_>, ball: TrueBall) -> fmt::Result {
    let TrueBall { position, velocity } = ball;
    write!(f, " ((b){})", spaced!(position.x, position.y, velocity.x, velocity.y))
}

fn write_pose(f: &mut fmt::Formatter<'_>, state: &TruePlayer) -> fmt::Result {
    let TruePlayer { position, velocity, body, neck, .. } = *state;
    write!(f, "){}", spaced!(position.x, position.y, velocity.x, velocity.y, body, neck))
}

fn write_letters(f: &mut fmt::Formatter<'_>, state: &TruePlayer) -> fmt::Result {
    let card = match state.card {
        None => "",
        Some(Card::Yellow) => " y",
        Some(Card::Red) => " r",
    };
    write!(f, "{}{card})", mark_text(state.mark))
}

/// What stands after `see_global` or `ok look`.
impl fmt::Display for GlobalView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal_x = reasm_base::geometry::pitch::HALF_LENGTH;
        write!(f, "{} ((g r) {goal_x} 0) ((g l) -{goal_x} 0)", self.cycle)?;
        write_ball(f, self.ball)?;
        for GlobalPlayer { team, state, arm } in &self.players {
            let goalie = if state.goalie { " goalie" } else { "" };
            write!(f, " ((p \"{team}\" {}{goalie}", state.unum)?;
            write_pose(f, state)?;
            arm.map_or(Ok(()), |arm| spaced!(arm).fmt(f))?;
            write_letters(f, state)?;
        }
        Ok(())
    }
}

pub fn write_full(
    f: &mut fmt::Formatter<'_>,
    full: &FullState,
    &InVersion { to, version, body, .. }: &InVersion<'_>,
) -> fmt::Result {
    let mode = match full.mode {
        PlayMode::FreeKick(side) if full.ball_is_held => RefereeCall::GoalieCatch(side),
        mode => RefereeCall::Mode(mode),
    };
    let CommandCounts { kick, dash, turn, say, turn_neck, catch, teleport, change_view, .. } =
        body.counts;
    write!(
        f,
        "(fullstate {} (pmode {mode}) (vmode high {}) \
         (count {kick} {dash} {turn} {catch} {teleport} {turn_neck} {change_view} {say}",
        full.cycle,
        body.view_width.name()
    )?;
    if version >= FOCUS_VERSION {
        write!(f, " {}", body.counts.change_focus)?;
    }
    f.write_str(")")?;
    // Unlike `sense_body`, this gives the exact distance, and rounds the direction to the nearest.
    let me = full.players.iter().find(|it| to == Recipient::Player(it.side, it.state.unum));
    let target = me.and_then(|me| me.arm).unwrap_or_default();
    let degrees = target.direction_radians.to_degrees().round() as i32;
    let arm = SensedArm {
        target_distance: target.distance,
        target_direction: Angle::degrees(degrees.into()),
        ..body.arm
    };
    sense_body::write_arm(f, arm, body.counts.point_to)?;
    write!(f, " (score {} {})", full.score[0], full.score[1])?;
    write_ball(f, full.ball)?;
    for player in &full.players {
        let FullStatePlayer { side, player_type, ref state, stamina, effort, recovery, .. } =
            *player;
        let goalie = if state.goalie { " g" } else { "" };
        write!(f, " ((p {side} {}{goalie} {player_type}", state.unum)?;
        write_pose(f, state)?;
        player
            .arm
            .map_or(Ok(()), |arm| write!(f, "{}", spaced!(arm.distance, arm.direction_radians)))?;
        if version >= FOCUS_VERSION {
            write!(f, " (focus_point{})", spaced!(player.focus_distance, player.focus_direction))?;
        }
        write!(f, " (stamina{})", spaced!(stamina, effort, recovery, player.stamina_capacity))?;
        write_letters(f, state)?;
    }
    f.write_str(")")
}
