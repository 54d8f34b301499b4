//! What players' minds are worked out from.

use std::path::PathBuf;

use reasm_rules::protocol::TeamName;
use reasm_sim::PlayerId;

use crate::team::Team;

/// A player as it came to the match.
#[derive(Clone)]
pub struct Starter {
    pub id: PlayerId,
    pub name: TeamName,
    pub goalie: bool,
    pub seed: u64,
    pub team: Team,
    /// False if the team is not the recorded one, and so stays through the recording's reloads.
    pub takes_reloads: bool,
}

/// What tells all that some players were given and sent.
#[derive(Clone)]
pub enum Evidence {
    Recording(PathBuf),
    /// The simulator gives the same messages again for the same seed and commands.
    Simulated {
        log: PathBuf,
        commands: PathBuf,
        seed: u64,
    },
}

#[derive(Clone)]
pub struct Origin {
    pub players: Vec<Starter>,
    pub evidence: Evidence,
}
