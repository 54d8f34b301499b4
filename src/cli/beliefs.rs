//! What `stats --beliefs` adds: how wrong the recorded players of a match were.

use std::path::Path;

use reasm_player::recording::{AgentKind, RecordingReader};
use serde::Serialize;

use super::listing::recordings_of;
use crate::analysis::replay::{BeliefErrors, ReplayOptions, replay};

#[derive(Serialize)]
pub struct Belief {
    recording: String,
    error_m: BeliefErrors,
}

pub fn measure(game_log: &Path) -> anyhow::Result<Vec<Belief>> {
    let mut beliefs = Vec::new();
    for path in recordings_of(game_log)? {
        if RecordingReader::open(&path)?.header().is_some_and(|it| it.agent == AgentKind::Coach) {
            continue;
        }
        let options = ReplayOptions { truth: Some(game_log), ..ReplayOptions::default() };
        let recording = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        beliefs
            .extend(replay(&path, options)?.error_m.map(|error_m| Belief { recording, error_m }));
    }
    Ok(beliefs)
}

pub fn text(beliefs: &[Belief]) -> String {
    let row = |name: &str, [own, ball, players]: [String; 3]| {
        format!("  {name:<28}{own:>8}{ball:>8}{players:>8}\n")
    };
    let rows = beliefs.iter().map(|Belief { recording, error_m }| {
        let means = [&error_m.own, &error_m.ball, &error_m.players].map(|size| size.mean);
        row(recording, means.map(|mean| mean.map_or("-".into(), |metres| format!("{metres:.3}"))))
    });
    row("mean error in m", ["self", "ball", "players"].map(String::from)) + &String::from_iter(rows)
}
