//! What can be done to an agent from outside, between two cycles.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::behaviors::Order;
use crate::playbook::Playbook;

/// Plain data, which a recording keeps as JSON. Read back, a reload holds only the `Team`'s files.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intervention<Team = Reloaded> {
    /// The player's body stops following its own choices, and waits for orders.
    Possess,
    /// Adds an order to the end of the queue, whether the player is possessed or not.
    Queue(Order),
    /// Drops all orders, the one under way too.
    Clear,
    /// Drops all orders, and ends the possession.
    HandBack,
    /// The agent goes on with other files. It keeps its belief and its orders, and plans afresh.
    Reload(Team),
}

/// A team's files with what they were built into.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Reloaded {
    pub files: Arc<BTreeMap<String, String>>,
    #[serde(skip)]
    pub playbook: Arc<Playbook>,
}

/// Why an agent has not taken an intervention, which then has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Intervention {
    /// The text of its line in a recording.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an intervention is plain data")
    }
}

impl<Team> Intervention<Team> {
    /// The same intervention, with a reload's team made into something else.
    pub fn try_map<T, E>(
        self,
        map: impl FnOnce(Team) -> Result<T, E>,
    ) -> Result<Intervention<T>, E> {
        Ok(match self {
            Self::Possess => Intervention::Possess,
            Self::Queue(order) => Intervention::Queue(order),
            Self::Clear => Intervention::Clear,
            Self::HandBack => Intervention::HandBack,
            Self::Reload(team) => Intervention::Reload(map(team)?),
        })
    }
}
