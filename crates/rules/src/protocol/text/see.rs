//! `(see 12 ((f c) 10.2 -4) ((b) 3 7 -0.06 0.4) ((p "Reds" 2) 20.1 9 k) ((l r) 61 -88))`

use std::fmt;
use std::fmt::Display as _;

use arrayvec::ArrayVec;
use nom::Parser;
use nom::combinator::opt;
use reasm_base::geometry::Angle;

use crate::protocol::sexpr::{
    Parsed, each_list, integer, keyword, numbers, open, refuse, skip_to_close, spaced, team_name,
    unum, word,
};
use crate::protocol::{
    ActionMark, Change, Landmark, LandmarkName, Line, See, SeenBall, SeenLandmark, SeenLine,
    SeenPlayer, Side, Sighting, TEAM_SIZE, TeamName, Unum,
};

/// Distance, direction, their changes, body, face and arm.
const MOST_VALUES: usize = 7;
/// The flags and goals of a pitch.
const MOST_LANDMARKS: usize = 55;

const LINES: [(&str, Line); 4] = [
    ("l l", Line::Goal(Side::Left)),
    ("l r", Line::Goal(Side::Right)),
    ("l t", Line::Top),
    ("l b", Line::Bottom),
];

/// Fills `see` anew.
pub fn parse(mut input: &str, mut see: See) -> Parsed<'_, See> {
    (input, see.cycle) = integer(input)?;
    see.ball = None;
    empty(&mut see.landmarks, MOST_LANDMARKS);
    empty(&mut see.players, 2 * TEAM_SIZE);
    empty(&mut see.lines, LINES.len());
    let (rest, ()) = each_list(input, |inside| object(inside, &mut see))?;
    Ok((rest, see))
}

fn empty<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    list.reserve(room);
}

fn object<'a>(input: &'a str, see: &mut See) -> Parsed<'a, ()> {
    let Ok((inside, ())) = open(input) else { return Ok((input, ())) };
    let (after_name, ()) = skip_to_close(inside)?;
    let name = &inside[..inside.len() - after_name.len() - 1];
    let landmark = match name {
        "F" => Some(LandmarkName::NearFlag),
        "G" => Some(LandmarkName::NearGoal),
        _ => Landmark::from_name(name).map(LandmarkName::Named),
    };
    let rest = if let Some(name) = landmark {
        let (rest, (at, _)) = sighting(after_name)?;
        see.landmarks.push(SeenLandmark { name, at });
        rest
    } else if matches!(name, "b" | "B") {
        let (rest, (at, _)) = sighting(after_name)?;
        see.ball = Some(SeenBall { at, in_view: name == "b" });
        rest
    } else if let Ok((identity, kind @ ("p" | "P"))) = word(inside) {
        let (rest, player) = player(identity, after_name, kind == "p")?;
        see.players.push(player);
        rest
    } else if let Some(&(_, line)) = LINES.iter().find(|line| line.0 == name) {
        let (rest, (at, _)) = sighting(after_name)?;
        see.lines.push(SeenLine { line, distance: at.distance, direction: at.direction });
        rest
    } else {
        after_name
    };
    Ok((rest, ()))
}

/// A sighting, and the angles that follow it.
fn sighting(input: &str) -> Parsed<'_, (Sighting, ArrayVec<Angle, 3>)> {
    let (rest, values) = numbers::<MOST_VALUES>(input)?;
    let &[distance @ (0.0..), direction, ref more @ ..] = &values[..] else { return refuse(input) };
    let (change, angles) = match *more {
        [distance, direction, ref angles @ ..] => {
            (Some(Change { distance, direction: Angle::degrees(direction) }), angles)
        }
        _ => (None, more),
    };
    let at = Sighting { distance, direction: Angle::degrees(direction), change };
    Ok((rest, (at, angles.iter().copied().map(Angle::degrees).collect())))
}

/// `"Reds" 1 goalie`, of which any tail may be missing.
pub fn identity(input: &str) -> Parsed<'_, (Option<TeamName>, Option<Unum>, bool)> {
    (opt(team_name), opt(unum), opt(keyword("goalie")).map(|word| word.is_some())).parse(input)
}

fn player<'a>(name: &'a str, input: &'a str, in_view: bool) -> Parsed<'a, SeenPlayer> {
    let (_, (team, unum, goalie)) = identity(name)?;
    let (rest, (at, angles)) = sighting(input)?;
    let (body, face, arm) = match angles[..] {
        [] => (None, None, None),
        [arm] => (None, None, Some(arm)),
        [body, face, ..] => (Some(body), Some(face), angles.get(2).copied()),
    };
    let mark = word(rest).ok().and_then(|(_, letter)| mark_of(letter));
    Ok((rest, SeenPlayer { at, in_view, team, unum, goalie, body, face, arm, mark }))
}

pub fn mark_of(letter: &str) -> Option<ActionMark> {
    match letter {
        "k" => Some(ActionMark::Kicked),
        "t" => Some(ActionMark::Tackling),
        "f" => Some(ActionMark::Fouled),
        _ => None,
    }
}

pub fn mark_text(mark: Option<ActionMark>) -> &'static str {
    match mark {
        None => "",
        Some(ActionMark::Kicked) => " k",
        Some(ActionMark::Tackling) => " t",
        Some(ActionMark::Fouled) => " f",
    }
}

impl fmt::Display for See {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(see {}", self.cycle)?;
        for SeenLandmark { name, at } in &self.landmarks {
            let name = match name {
                LandmarkName::Named(landmark) => landmark.name(),
                LandmarkName::NearFlag => "F",
                LandmarkName::NearGoal => "G",
            };
            write!(f, " (({name}){at})")?;
        }
        if let Some(SeenBall { at, in_view }) = self.ball {
            write!(f, " (({}){at})", if in_view { 'b' } else { 'B' })?;
        }
        self.players.iter().try_for_each(|player| write_player(f, player))?;
        for seen in &self.lines {
            let name = LINES.iter().find(|line| line.1 == seen.line).ok_or(fmt::Error)?.0;
            write!(f, " (({name}){})", spaced!(seen.distance, seen.direction))?;
        }
        f.write_str(")")
    }
}

fn write_player(f: &mut fmt::Formatter<'_>, player: &SeenPlayer) -> fmt::Result {
    f.write_str(if player.in_view { " ((p" } else { " ((P" })?;
    if let Some(team) = player.team {
        write!(f, " \"{team}\"")?;
    }
    if let Some(unum) = player.unum {
        write!(f, " {unum}")?;
    }
    write!(f, "{}){}", if player.goalie { " goalie" } else { "" }, player.at)?;
    for angle in [player.body, player.face, player.arm].into_iter().flatten() {
        spaced!(angle).fmt(f)?;
    }
    write!(f, "{})", mark_text(player.mark))
}

impl fmt::Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spaced!(self.distance, self.direction).fmt(f)?;
        self.change.map_or(Ok(()), |change| spaced!(change.distance, change.direction).fmt(f))
    }
}
