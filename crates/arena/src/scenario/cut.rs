//! Makes a scenario of one frame of a game log.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;

use reasm_base::files::FileError;
use reasm_base::geometry::Angle;
use reasm_rules::logs::{Frame, RcgReader, ShownPlayer};
use reasm_rules::protocol::{Cycle, ParameterValue, PlayMode, Side};
use reasm_sim::Rules;

use super::load::FORMAT_VERSION;

/// A goal is cut from so many cycles before it, or from the restart that led to it.
const BUILD_UP_CYCLES: usize = 70;

/// The text of a scenario that starts where a log's cycle does. Success is a goal for the side
/// that attacks the half where the ball is, until the user says otherwise.
pub fn cut(rcg: &Path, cycle: Cycle) -> Result<String, FileError> {
    let mut reader = RcgReader::open(rcg)?;
    let rules =
        Rules { server: reader.params().server.clone(), player: reader.params().player.clone() };
    let (version, mut span) = (reader.version(), None);
    while let Some(frame) = reader.next_frame()? {
        let in_play = !matches!(frame.mode, PlayMode::BeforeKickOff | PlayMode::TimeOver);
        if in_play && frame.time == cycle {
            if !version.has_full_state() {
                tracing::warn!(
                    "{} holds no velocities or stamina, so everything starts at rest and fresh",
                    rcg.display()
                );
            }
            return Ok(Cut { frame, rules: &rules, is_defence: false }.to_string());
        }
        if in_play {
            span.get_or_insert([frame.time; 2])[1] = frame.time;
        }
    }
    let error = FileError::new(rcg.display(), format!("shows no play at cycle {cycle}"));
    Err(match span {
        Some([first, last]) => {
            error.with_help(format!("it runs from {first} to {last}, without the breaks"))
        }
        None => error,
    })
}

/// For each goal against the team of this name: its cycle, and the text of a scenario that starts
/// in open play shortly before. The team is on the left in it, and succeeds if it holds out.
pub fn cut_goals(rcg: &Path, team: &str) -> Result<Vec<(Cycle, String)>, FileError> {
    let mut reader = RcgReader::open(rcg)?;
    let rules =
        Rules { server: reader.params().server.clone(), player: reader.params().player.clone() };
    let (mut build_up, mut conceded, mut goals) = (VecDeque::new(), None, Vec::new());
    while let Some(frame) = reader.next_frame()? {
        let Some(side) = frame.side_named(team) else { continue };
        let against = frame.score()[side.other().index()];
        if conceded.replace(against).is_some_and(|before| against > before)
            && let Some(start) = build_up.front()
        {
            let start = &with_on_the_left(start, side);
            goals.push((
                frame.time,
                Cut { frame: start, rules: &rules, is_defence: true }.to_string(),
            ));
        }
        if frame.mode != PlayMode::PlayOn {
            build_up.clear();
            continue;
        }
        build_up.push_back(frame.clone());
        build_up.drain(..build_up.len().saturating_sub(BUILD_UP_CYCLES));
    }
    conceded
        .map(|_| goals)
        .ok_or_else(|| FileError::new(rcg.display(), format!("no team is named `{team}`")))
}

fn with_on_the_left(frame: &Frame, side: Side) -> Frame {
    let mut turned = frame.clone();
    if side == Side::Right {
        turned.teams.reverse();
        (turned.ball.position, turned.ball.velocity) = (-frame.ball.position, -frame.ball.velocity);
        for &player in &frame.players {
            turned.set_player(ShownPlayer {
                side: player.side.other(),
                position: -player.position,
                velocity: -player.velocity,
                body: (player.body + Angle::HALF_TURN).normalized(),
                ..player
            });
        }
    }
    turned
}

struct Cut<'a> {
    /// Whether the left team is to hold out.
    is_defence: bool,
    frame: &'a Frame,
    rules: &'a Rules,
}

impl fmt::Display for Cut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Frame { time, mode, ball, .. } = self.frame;
        writeln!(f, "version = {FORMAT_VERSION}\nmode = \"{mode}\"\ntime = {time}")?;
        writeln!(f, "score = {:?}\ncycles = 200", self.frame.score())?;
        let attackers = if ball.position.x < 0.0 { Side::Right } else { Side::Left };
        let goal = if mode.name().starts_with("penalty_") { "penalty_score" } else { "goal" };
        let both = [attackers, attackers.other()].map(|side| format!("\"{goal}_{side}\""));
        let success = if goal == "goal" { both[0].clone() } else { both.join(", ") };
        if self.is_defence {
            writeln!(
                f,
                "\n[success]\non = [\"timeout\", \"goal_l\"]\n\n[failure]\non = [\"goal_r\"]"
            )?;
        } else {
            writeln!(f, "\n[success]\non = [{success}]")?;
        }
        self.write_rules(f)?;
        writeln!(f, "\n[ball]\nposition = {:?}", ball.position.to_array())?;
        writeln!(f, "velocity = {:?}", ball.velocity.to_array())?;
        for player in self.frame.playing() {
            let team = ["left", "right"][player.side.index()];
            writeln!(f, "\n[[{team}]]\nunum = {}", player.unum)?;
            writeln!(
                f,
                "position = {:?}\nvelocity = {:?}",
                player.position.to_array(),
                player.velocity.to_array()
            )?;
            writeln!(f, "body = {:?}\nstamina = {:?}", player.body.to_degrees(), player.stamina)?;
        }
        Ok(())
    }
}

impl Cut<'_> {
    /// The rules that differ from the defaults, without those that only ran the server.
    fn write_rules(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const OPERATING: [&str; 7] =
            ["_log", "port", "synch_", "auto_mode", "_start", "_wait", "random_seed"];
        let shapes_play = |name: &str| {
            name.contains("::pen_") || !OPERATING.iter().any(|part| name.contains(part))
        };
        let mut changes = self.rules.changes().filter(|(name, _)| shapes_play(name)).peekable();
        if changes.peek().is_some() {
            writeln!(f, "\n[rules]")?;
        }
        changes.try_for_each(|(name, value)| match value {
            ParameterValue::Switch(on) => writeln!(f, "\"{name}\" = {on}"),
            ParameterValue::Text(_) => Ok(()),
            number => writeln!(f, "\"{name}\" = {number}"),
        })
    }
}
