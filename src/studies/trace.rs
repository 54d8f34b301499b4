//! Real situations for the network's benchmark.

use reasm_mind::network::{Features, Network};
use reasm_rules::protocol::Side;
use reasm_sim::PlayerId;

use super::Contest;
use crate::team::{Team, shipped};

/// A midfielder, who sees all of the play.
const WATCHED: u8 = 7;

/// The default network, and every feature of one player in each cycle of a match; NaN where undefined.
pub fn feature_trace() -> anyhow::Result<(Network, Vec<Vec<f64>>)> {
    let team = Team::shipped(shipped::DEFAULT)?;
    let features = team.playbook.catalog.vocabulary.features.len();
    let mut trace = Vec::new();
    Contest::new(false).watch([&team; 2], 1, |game| {
        let brain = PlayerId::new(Side::Left, WATCHED).and_then(|id| game.player(id)?.brain());
        if let Some(brain) = brain {
            let mut context = &team.playbook.context(brain.world());
            trace.push(
                (0..features).map(|feature| context.value(feature).unwrap_or(f64::NAN)).collect(),
            );
        }
    })?;
    Ok((team.playbook.network.clone(), trace))
}
