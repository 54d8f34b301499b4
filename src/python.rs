//! What the Python package calls. It is no part of the public interface.

use std::path::PathBuf;
use std::sync::Arc;

use reasm_arena::learning::{Episode, Setup};
use reasm_base::files::Claim;

pub use crate::analysis::tables;
pub use crate::cli::run;
use crate::records::{Outputs, finish};
pub use crate::studies::fit::lesson;
pub use crate::team::{Kind, Team};

/// Plays an episode again from its seed and its actions, and writes its `.rcg` and `.rcl`.
pub fn write_episode(
    setup: &Arc<Setup>,
    teams: [&Team; 2],
    seed: u64,
    actions: &[f32],
    logs: [PathBuf; 2],
    force: bool,
) -> anyhow::Result<()> {
    let claim = Claim::new("episode", force);
    logs.iter().try_for_each(|path| claim.check(path))?;
    let outputs = Outputs { logs: Some(logs.clone()), recordings: None };
    let mut episode = Episode::new(setup, seed, outputs.records(teams))?;
    episode.replay(actions)?;
    finish(episode.into_game())?;
    Ok(logs.iter().try_for_each(|path| claim.sign(path))?)
}
