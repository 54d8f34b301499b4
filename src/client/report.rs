//! What each agent has to tell after a match.

use reasm_player::Tally;
use reasm_rules::protocol::Unum;
use serde::Serialize;
use statrs::statistics::{Data, Max, OrderStatistics};

#[derive(Debug, Default, Serialize)]
pub struct TeamReport {
    /// In the order of their numbers.
    pub players: Vec<AgentReport>,
    pub coach: Option<AgentReport>,
}

impl TeamReport {
    pub fn agents(&self) -> impl Iterator<Item = &AgentReport> {
        self.players.iter().chain(&self.coach)
    }

    /// Whether any agent left for this reason.
    pub fn has_ended(&self, ending: Ending) -> bool {
        self.agents().any(|agent| agent.ended == ending)
    }
}

#[derive(Debug, Serialize)]
pub struct AgentReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unum: Option<Unum>,
    #[serde(flatten)]
    pub tally: Tally,
    /// Datagrams that were skipped.
    pub unparsed: u64,
    /// How often the agent panicked and was started again.
    pub restarts: u32,
    pub decide_us: Percentiles,
    pub ended: Ending,
    pub recording: Option<String>,
}

/// Why an agent left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    TimeOver,
    SentOff,
    ServerGone,
    /// By a signal, or because a teammate was refused.
    Stopped,
    /// It went on panicking.
    Crashed,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl Percentiles {
    /// To one decimal; all zero without samples.
    pub fn of(samples: Vec<f64>) -> Self {
        if samples.is_empty() {
            return Self::default();
        }
        let mut data = Data::new(samples);
        let [p50, p99, max] = [data.percentile(50), data.percentile(99), data.max()]
            .map(|value| (value * 10.0).round() / 10.0);
        Self { p50, p99, max }
    }
}
