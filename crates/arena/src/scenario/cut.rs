//! Makes a scenario of one frame of a game log.

use std::fmt;
use std::path::Path;

use reasm_base::files::FileError;
use reasm_rules::logs::{Frame, RcgReader};
use reasm_rules::protocol::{Cycle, ParameterValue, PlayMode, Side};
use reasm_sim::Rules;

use super::load::FORMAT_VERSION;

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
            return Ok(Cut { frame, rules: &rules }.to_string());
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

struct Cut<'a> {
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
        writeln!(f, "\n[success]\non = [{success}]")?;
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
