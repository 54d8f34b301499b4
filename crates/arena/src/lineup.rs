//! Who plays in a game.

use std::sync::Arc;

use reasm_player::Playbook;
use reasm_rules::protocol::{TEAM_SIZE, TeamName};
use reasm_sim::PlayerId;

/// What the right team adds to its name if the left has the same, since players tell friend from
/// foe by name.
const SECOND_TEAM_SUFFIX: &str = "-2";

/// Who wears a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Empty,
    /// A player who sends no command.
    Standing,
    /// One of our players.
    Playing,
    /// The caller, who reads the player's messages and gives its commands.
    Caller,
    /// One of our players, who keeps its belief and does what the caller chooses.
    Guided,
    /// The caller, who gives the player's commands and reads the field, so that no senses are needed.
    Senseless,
}

/// One side of a game. Number 1 is the goalie.
#[derive(Clone)]
pub struct Lineup {
    pub name: TeamName,
    pub playbook: Arc<Playbook>,
    pub seats: [Seat; TEAM_SIZE],
    pub coach: bool,
}

impl Lineup {
    /// Eleven players and the coach.
    pub fn full(name: TeamName, playbook: Arc<Playbook>) -> Self {
        Self { name, playbook, seats: [Seat::Playing; TEAM_SIZE], coach: true }
    }

    /// The same team with nobody seated.
    pub fn emptied(self) -> Self {
        Self { seats: [Seat::Empty; TEAM_SIZE], coach: false, ..self }
    }
}

/// The seed of one player in a game.
pub fn player_seed(game: u64, id: PlayerId) -> u64 {
    game.wrapping_mul(PlayerId::COUNT as u64).wrapping_add(id.index() as u64)
}

/// The names under which two teams play each other.
pub fn distinct([left, mut right]: [TeamName; 2]) -> [TeamName; 2] {
    if left == right {
        while right.remaining_capacity() < SECOND_TEAM_SUFFIX.len() {
            right.pop();
        }
        right.push_str(SECOND_TEAM_SUFFIX);
        // A name of full length may have ended in the suffix already.
        if left == right {
            right.pop();
        }
    }
    [left, right]
}
