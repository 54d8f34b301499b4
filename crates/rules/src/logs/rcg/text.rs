//! The lines of game logs of versions 4 to 6.

use nom::Parser;
use nom::combinator::opt;
use reasm_base::files::{FileError, Lines};

use super::version::Record;
use super::{LoggedParams, counters};
use crate::logs::damage::{cut_off_or, parse_fault};
use crate::logs::{Frame, PlayerFlags, ShownPlayer, TeamScore};
use crate::protocol::sexpr::{
    Parsed, angle, close, each_list, head, integer, keyword, number, open, point, refuse, side,
    skip_to_close, team_name, unum, vector, whole, word, word_as,
};
use crate::protocol::{ParameterTable, ParseError, PlayMode, Side, TeamName, TrueBall};

pub(super) struct TextRecords {
    lines: Lines,
    /// Whether the current line is yet to be applied.
    has_line: bool,
}

impl TextRecords {
    pub fn new(lines: Lines, has_line: bool) -> Self {
        Self { lines, has_line }
    }

    /// Applies the next line, if there is a whole one.
    pub fn next(
        &mut self,
        params: &mut LoggedParams,
        frame: &mut Frame,
    ) -> Result<Option<Record>, FileError> {
        if !std::mem::take(&mut self.has_line) && !self.lines.advance()? {
            return Ok(None);
        }
        let line = self.lines.line();
        if line.trim().is_empty() {
            return Ok(Some(Record::Other));
        }
        match read_line(line, params, frame) {
            Ok(record) => Ok(Some(record)),
            Err(error) => cut_off_or(&self.lines, parse_fault(&self.lines, &error)),
        }
    }
}

/// Applies one line of a log. Lines of other kinds, such as `msg`, are skipped.
fn read_line(
    line: &str,
    params: &mut LoggedParams,
    frame: &mut Frame,
) -> Result<Record, ParseError> {
    whole(line, |input| {
        let (input, name) = head(input)?;
        let (rest, ()) = match name {
            "show" => {
                return show(input, frame)
                    .map(|(rest, ())| (rest, Record::Show { stoppage: None }));
            }
            "playmode" => (word, |input| word_as(input, PlayMode::from_name))
                .map(|(_, mode)| frame.mode = mode)
                .parse(input),
            "team" => (word, teams).map(|(_, teams)| frame.teams = teams).parse(input),
            "server_param" => {
                ParameterTable::parse_entries.map(|table| params.server = table).parse(input)
            }
            "player_param" => {
                ParameterTable::parse_entries.map(|table| params.player = table).parse(input)
            }
            "player_type" => {
                ParameterTable::parse_entries.map(|table| params.add_type(table)).parse(input)
            }
            _ => return Ok(("", Record::Other)),
        }?;
        Ok((skip_to_close(rest)?.0, Record::Other))
    })
}

/// Applies a `show` to a frame, be it a log's or a monitor's.
pub fn read_show(text: &str, frame: &mut Frame) -> Result<(), ParseError> {
    whole(text, |input| show((open, keyword("show")).parse(input)?.0, frame))
}

/// `1 ((b) 0 0 0 0) ((l 1) …)…)`; a monitor also gets `(pm 3) (tm A B 0 0)`.
fn show<'a>(input: &'a str, frame: &mut Frame) -> Parsed<'a, ()> {
    let (input, time) = integer(input)?;
    frame.time = time;
    // A player that the line leaves out is not there.
    frame.players.iter_mut().for_each(|player| player.flags = PlayerFlags::empty());
    let (rest, ()) = each_list(input, |inside| match head(inside) {
        Ok((rest, "b")) => (close, point, vector)
            .map(|((), position, velocity)| frame.ball = TrueBall { position, velocity })
            .parse(rest),
        Ok((rest, name)) => match Side::from_name(name) {
            Some(side) => {
                player.map(|player| frame.set_player(ShownPlayer { side, ..player })).parse(rest)
            }
            None => refuse(inside),
        },
        Err(_) => match word(inside)? {
            (rest, "pm") => {
                (|input| word_as(input, mode_of_number)).map(|mode| frame.mode = mode).parse(rest)
            }
            (rest, "tm") => teams.map(|teams| frame.teams = teams).parse(rest),
            (rest, _) => Ok((rest, ())),
        },
    })?;
    close(rest)
}

fn mode_of_number(word: &str) -> Option<PlayMode> {
    PlayMode::ALL.get(word.parse::<usize>().ok()?.checked_sub(1)?).copied()
}

/// `A B 1 1`, and after a shoot-out has begun `3 0 2 1`
fn teams(input: &str) -> Parsed<'_, [TeamScore; 2]> {
    let tally = || opt((integer, integer)).map(Option::unwrap_or_default);
    let team = |name: TeamName, goals, (penalties_scored, penalties_missed)| TeamScore {
        name: if name.as_str() == "null" { TeamName::new() } else { name },
        goals,
        penalties_scored,
        penalties_missed,
    };
    (team_name, team_name, integer, integer, tally(), tally())
        .map(|(left, right, left_goals, right_goals, left_tally, right_tally)| {
            [team(left, left_goals, left_tally), team(right, right_goals, right_tally)]
        })
        .parse(input)
}

/// `1) 0 0x9 -49 0 0 0 90 -90 (v h 60) (fp 0 0) (s 8000 1 1 130600) (f l 11) (c 0 …)`
fn player(input: &str) -> Parsed<'_, ShownPlayer> {
    let (input, (number_on_shirt, (), kind, flags, position, velocity, body, neck, pointing_at)) =
        (unum, close, integer, flags, point, vector, angle, angle, opt(point)).parse(input)?;
    let absent = ShownPlayer::absent(Side::Left, number_on_shirt);
    let mut player =
        ShownPlayer { kind, flags, position, velocity, body, neck, pointing_at, ..absent };
    let (rest, ()) = each_list(input, |inside| match word(inside)? {
        (rest, "v") => (word, angle)
            .map(|(quality, width)| {
                (player.high_quality, player.view_angle) = (quality == "h", width)
            })
            .parse(rest),
        (rest, "fp") => (number, angle)
            .map(|focus| (player.focus_distance, player.focus_direction) = focus)
            .parse(rest),
        (rest, "s") => (number, number, number, opt(number))
            .map(|(stamina, effort, recovery, capacity)| {
                (player.stamina, player.effort, player.recovery) = (stamina, effort, recovery);
                player.stamina_capacity = capacity.unwrap_or(absent.stamina_capacity);
            })
            .parse(rest),
        (rest, "f") => (side, unum).map(|heard| player.attention = Some(heard)).parse(rest),
        (mut rest, "c") => {
            for (_, counter) in counters(&mut player.counts) {
                if close(rest).is_err() {
                    (rest, *counter) = integer(rest)?;
                }
            }
            Ok((rest, ()))
        }
        (rest, _) => Ok((rest, ())),
    })?;
    Ok((rest, player))
}

/// `0x9`, or `0`
fn flags(input: &str) -> Parsed<'_, PlayerFlags> {
    word_as(input, |word| {
        u32::from_str_radix(word.trim_start_matches("0x"), 16)
            .ok()
            .map(PlayerFlags::from_bits_retain)
    })
}
