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

/// The counters in the order of a `show`, with their JSON keys. Logs before version 6 lack the last.
fn counters(counts: &mut CommandCounts) -> [(&'static str, &mut u32); 12] {
    [
        ("kick", &mut counts.kick),
        ("dash", &mut counts.dash),
        ("turn", &mut counts.turn),
        ("catch", &mut counts.catch),
        ("move", &mut counts.teleport),
        ("turn_neck", &mut counts.turn_neck),
        ("change_view", &mut counts.change_view),
        ("say", &mut counts.say),
        ("tackle", &mut counts.tackle),
        ("pointto", &mut counts.point_to),
        ("attentionto", &mut counts.attention_to),
        ("change_focus", &mut counts.change_focus),
    ]
}
