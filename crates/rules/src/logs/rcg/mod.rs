//! Game logs: the true state of every step.

mod binary;
mod json;
mod print;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod version;
mod writer;

pub use reader::RcgReader;
pub use text::read_show;
pub use version::RcgVersion;
pub use writer::RcgWriter;

use crate::protocol::{CommandCounts, PlayerParams, PlayerType, ServerParams};

/// The parameters at the head of a game log. What a log leaves out has the server's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoggedParams {
    pub server: ServerParams,
    pub player: PlayerParams,
    pub types: Vec<PlayerType>,
}

/// The counters in the order of a `show`. Logs before version 6 lack the last.
fn counters(counts: &mut CommandCounts) -> [&mut u32; 12] {
    [
        &mut counts.kick,
        &mut counts.dash,
        &mut counts.turn,
        &mut counts.catch,
        &mut counts.teleport,
        &mut counts.turn_neck,
        &mut counts.change_view,
        &mut counts.say,
        &mut counts.tackle,
        &mut counts.point_to,
        &mut counts.attention_to,
        &mut counts.change_focus,
    ]
}
