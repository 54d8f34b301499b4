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
    let CommandCounts {
        kick,
        dash,
        turn,
        say,
        turn_neck,
        catch,
        teleport,
        change_view,
        change_focus,
        point_to,
        attention_to,
        tackle,
    } = counts;
    [
        kick,
        dash,
        turn,
        catch,
        teleport,
        turn_neck,
        change_view,
        say,
        tackle,
        point_to,
        attention_to,
        change_focus,
    ]
}
