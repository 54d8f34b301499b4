//! The CSV files of `stats`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use reasm_base::files::{AtomicFile, WriteError};
use reasm_rules::logs::{Frame, RcgVersion};
use reasm_rules::protocol::Side;

use super::Report;
use super::touch::Touch;

/// A CSV file that takes its name when it is complete.
pub struct Table {
    path: PathBuf,
    writer: csv::Writer<AtomicFile>,
}

impl Table {
    /// A table with a row for each match.
    pub fn of_matches(path: &Path) -> anyhow::Result<Self> {
        let names = super::Observer::default().report().figures.into_iter().map(|(name, _)| name);
        let paired = names.flat_map(|name| [format!("left_{name}"), format!("right_{name}")]);
        Self::create(path, &["cycles", "finished", "left_penalties", "right_penalties"], paired)
    }

    pub fn add_match(&mut self, file: &str, report: &Report) -> anyhow::Result<()> {
        let penalties = report.penalties.map_or([None; 2], |goals| goals.map(Some));
        let figures: Vec<_> = report.figures.iter().map(|(_, pair)| pair).collect();
        self.add(
            file,
            [&report.teams[0], &report.teams[1]],
            (report.cycles, report.finished, penalties, figures),
        )
    }

    /// A table with a row for each frame.
    pub fn of_cycles(path: &Path) -> anyhow::Result<Self> {
        let players = Frame::default().players.into_iter().flat_map(|player| {
            ["x", "y", "vx", "vy", "body", "stamina"]
                .map(|field| format!("{}{}_{field}", player.side, player.unum))
        });
        let clock = ["cycle", "stoppage", "mode"];
        let game = ["left_goals", "right_goals", "owner", "touch_unum", "touch_kind"];
        let ball = ["ball_x", "ball_y", "ball_vx", "ball_vy"];
        Self::create(path, &[&clock[..], &game, &ball].concat(), players)
    }

    pub fn add_frame(
        &mut self,
        file: &str,
        version: RcgVersion,
        frame: &Frame,
        owner: Option<Side>,
        touch: Option<Touch>,
    ) -> anyhow::Result<()> {
        let if_logged = |value| version.has_full_state().then_some(value);
        let players = frame.players.each_ref().map(|player| {
            let ([x, y], body) = (player.position.to_array(), player.body.to_degrees());
            let [vx, vy] = player.velocity.to_array().map(if_logged);
            [Some(x), Some(y), vx, vy, Some(body), if_logged(player.stamina)]
                .map(|value| value.filter(|_| player.is_playing()))
        });
        let owner = touch.map(|touch| touch.side).or(owner).map(Side::name);
        let touch = (touch.map(|touch| touch.unum), touch.map(|touch| touch.kind));
        let ball = (frame.ball.position.to_array(), frame.ball.velocity.to_array().map(if_logged));
        let teams = frame.teams.each_ref().map(|team| team.name.as_str());
        let game = (frame.time, frame.stoppage, frame.mode.name(), frame.score(), owner);
        self.add(file, teams, (game, touch, ball, players))
    }

    pub fn commit(self) -> Result<(), WriteError> {
        self.writer
            .into_inner()
            .map_err(|error| WriteError::new(&self.path, error.into_error()))?
            .commit()
    }

    fn create(
        path: &Path,
        columns: &[&str],
        more: impl Iterator<Item = String>,
    ) -> anyhow::Result<Self> {
        let mut writer =
            csv::WriterBuilder::new().has_headers(false).from_writer(AtomicFile::create(path)?);
        writer.serialize((["file", "left_team", "right_team"], columns, Vec::from_iter(more)))?;
        Ok(Self { path: path.to_owned(), writer })
    }

    fn add(
        &mut self,
        file: &str,
        teams: [&str; 2],
        rest: impl serde::Serialize,
    ) -> anyhow::Result<()> {
        let row = (as_text(file), teams.map(as_text), rest);
        self.writer.serialize(row).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a number or a truth value.
fn as_text(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_number = text.starts_with(|first: char| first.is_ascii_digit())
        && text
            .chars()
            .all(|character| character.is_ascii_digit() || ".,:/-+eE%".contains(character));
    let is_truth = ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth));
    if is_formula || is_number || is_truth { format!("'{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_a_spreadsheet_would_change_is_marked() {
        for text in ["=1+1", "-team", "@a", " +1", "007", "1e5", "1-2", "TRUE"] {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        for text in ["HELIOS_base", "01.rcg", "e", ""] {
            assert_eq!(as_text(text), text);
        }
    }
}
