//! The kicks of a match that was played earlier, on any server and against anybody.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use reasm_rules::logs::RcgReader;

use super::kick_tracker::{Attempt, Consequence, KickTracker};
use crate::analysis::replay::{ReplayOptions, replay_watching};

/// The recordings tell what the players knew, and the game log what came of their kicks.
pub fn track_match(game_log: &Path, recordings: &[PathBuf]) -> anyhow::Result<Vec<Consequence>> {
    let mut by_cycle: BTreeMap<_, BTreeMap<usize, Attempt>> = BTreeMap::new();
    for (player, path) in recordings.iter().enumerate() {
        let replay = replay_watching(path, ReplayOptions::default(), &mut |brain, _| {
            if let Some(attempt) = Attempt::of(brain) {
                // A player also speaks between decisions, when its belief has moved on.
                by_cycle.entry(attempt.cycle).or_default().entry(player).or_insert(attempt);
            }
        })?;
        anyhow::ensure!(
            replay.diverged == 0,
            "{}: this reasm decides otherwise than the recorded one, so its kicks are not known",
            path.display()
        );
    }
    let (mut log, mut tracker, mut cycle) = (RcgReader::open(game_log)?, KickTracker::default(), 0);
    while let Some(frame) = log.next_frame()? {
        let made = (frame.time > cycle).then(|| by_cycle.remove(&cycle)).flatten();
        cycle = frame.time;
        tracker.watch(frame.clone(), made.unwrap_or_default().into_values().collect());
    }
    Ok(tracker.events)
}
