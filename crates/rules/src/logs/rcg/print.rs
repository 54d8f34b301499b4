//! The text of a frame, in versions 4 to 6. A match has two million numbers, so they bypass `fmt`.

use super::{RcgVersion, counters};
use crate::logs::{Frame, ShownPlayer, TeamScore};

/// Decimals as the server keeps them.
pub(super) const LENGTH_DECIMALS: u32 = 4;
pub(super) const ANGLE_DECIMALS: u32 = 3;
pub(super) const STAMINA_DECIMALS: u32 = 2;
pub(super) const SHARE_DECIMALS: u32 = 6;

impl Frame {
    /// Appends ` LEFT RIGHT 1 0`, and the shoot-out's tally once it has begun.
    pub fn print_teams(&self, text: &mut String) {
        for team in &self.teams {
            text.push(' ');
            text.push_str(if team.name.is_empty() { "null" } else { &team.name });
        }
        self.teams.iter().for_each(|team| whole(text, team.goals));
        let tally = |team: TeamScore| [team.penalties_scored, team.penalties_missed];
        let tallies = self.teams.map(tally);
        if tallies != [[0; 2]; 2] {
            tallies.as_flattened().iter().for_each(|&count| whole(text, count));
        }
    }

    /// Appends the ball and the players, each with a space before it. A monitor gets the text of
    /// the log version that is one above its own.
    pub fn print_objects(&self, text: &mut String, version: RcgVersion) {
        text.push_str(" ((b)");
        decimals(text, self.ball.position.to_array(), LENGTH_DECIMALS);
        decimals(text, self.ball.velocity.to_array(), LENGTH_DECIMALS);
        text.push(')');
        self.players.iter().for_each(|shown| player(text, shown, version));
    }
}

fn player(text: &mut String, player: &ShownPlayer, version: RcgVersion) {
    text.push_str(" ((");
    text.push_str(player.side.name());
    whole(text, player.unum);
    text.push(')');
    whole(text, player.kind);
    hexadecimal(text, player.flags.bits());
    decimals(text, player.position.to_array(), LENGTH_DECIMALS);
    decimals(text, player.velocity.to_array(), LENGTH_DECIMALS);
    decimals(text, [player.body.to_degrees(), player.neck.to_degrees()], ANGLE_DECIMALS);
    if let Some(place) = player.pointing_at {
        decimals(text, place.to_array(), LENGTH_DECIMALS);
    }
    text.push_str(if player.high_quality { " (v h" } else { " (v l" });
    decimals(text, [player.view_angle.to_degrees()], ANGLE_DECIMALS);
    if version.has_focus() {
        text.push_str(") (fp");
        decimals(
            text,
            [player.focus_distance, player.focus_direction.to_degrees()],
            LENGTH_DECIMALS,
        );
    }
    text.push_str(") (s");
    decimals(text, [player.stamina], STAMINA_DECIMALS);
    decimals(text, [player.effort, player.recovery], SHARE_DECIMALS);
    if version.has_stamina_capacity() {
        decimals(text, [player.stamina_capacity], STAMINA_DECIMALS);
    }
    if let Some((side, unum)) = player.attention {
        text.push_str(") (f ");
        text.push_str(side.name());
        whole(text, unum);
    }
    text.push_str(") (c");
    let counts = counters(&mut { player.counts }).map(|(_, count)| *count);
    counts[..counts.len() - usize::from(!version.has_focus())]
        .iter()
        .for_each(|&count| whole(text, count));
    text.push_str("))");
}

pub(super) fn whole(text: &mut String, value: impl itoa::Integer) {
    text.push(' ');
    text.push_str(itoa::Buffer::new().format(value));
}

fn hexadecimal(text: &mut String, value: u32) {
    text.push_str(if value == 0 { " 0" } else { " 0x" });
    let digits = (u32::BITS - value.leading_zeros()).div_ceil(4);
    text.extend(
        (0..digits).rev().filter_map(|place| char::from_digit(value >> (4 * place) & 0xf, 16)),
    );
}

/// Appends each value with a space before it.
#[inline]
fn decimals<const N: usize>(text: &mut String, values: [f64; N], count: u32) {
    for value in values {
        text.push(' ');
        decimal(text, value, count);
    }
}

/// Appends a value, rounded to so many decimals and without trailing zeros.
#[inline]
pub(super) fn decimal(text: &mut String, value: f64, count: u32) {
    let scale = 10u64.pow(count);
    let mut digits = itoa::Buffer::new();
    let scaled = (value.abs() * scale as f64 + 0.5) as u64;
    if value < 0.0 && scaled > 0 {
        text.push('-');
    }
    text.push_str(digits.format(scaled / scale));
    if !scaled.is_multiple_of(scale) {
        text.push('.');
        // A leading 1 keeps the zeros after the point.
        text.push_str(digits.format(scale + scaled % scale)[1..].trim_end_matches('0'));
    }
}
