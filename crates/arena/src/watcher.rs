//! How logs and recordings learn what happens in a game.

use std::fmt::Display;
use std::time::Duration;

use reasm_player::recording::{AgentKind, EventKind};
use reasm_rules::protocol::{RefereeCall, TeamName};
use reasm_sim::{Client, Clock, Field, Simulator};

/// Is told all that happens in a game, and changes nothing. Texts are formatted only by a watcher
/// that wants them, so `()`, which watches nothing, costs nothing.
pub trait Watcher {
    /// Before anybody has joined.
    fn begin(&mut self, _simulator: &Simulator) -> anyhow::Result<()> {
        Ok(())
    }

    /// One of our agents takes a seat.
    fn seated(&mut self, _client: Client, _kind: AgentKind, _team: TeamName, _seed: u64) {}

    /// Something that one of our agents is given, or sends.
    fn event(&mut self, _client: Client, _at: Duration, _kind: EventKind, _text: impl Display) {}

    /// A datagram reaches the server, which has not carried it out yet.
    fn datagram(&mut self, _field: &Field, _from: Client, _text: impl Display) {}

    fn call(&mut self, _at: Clock, _call: &RefereeCall) {}

    /// The field after a step.
    fn stepped(&mut self, _field: &Field) {}

    /// Whether there is no point in playing on, as when a log can no longer be written.
    fn has_failed(&self) -> bool {
        false
    }
}

impl Watcher for () {}
