//! The versions of the game log, and what each can hold.

use crate::protocol::ServerParams;

/// Versions 1 to 3 are binary, and 4 to 6 are text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RcgVersion {
    V1,
    V2,
    V3,
    V4,
    V5,
    #[default]
    V6,
    Json,
}

/// A `game_log_version` that is not written.
#[derive(Debug, thiserror::Error)]
#[error("server::game_log_version is {0}, but must be 4, 5, 6, or -1 for JSON")]
pub struct UnwritableVersion(i32);

impl RcgVersion {
    /// The version that these rules ask for, by the numbers of rcssserver 19.
    pub fn to_write(server: &ServerParams) -> Result<Self, UnwritableVersion> {
        match server.game_log_version {
            4 => Ok(Self::V4),
            5 => Ok(Self::V5),
            6 => Ok(Self::V6),
            -1 => Ok(Self::Json),
            other => Err(UnwritableVersion(other)),
        }
    }

    /// Whether it holds more than places, bodies' directions and flags: velocities, necks, views,
    /// stamina and the parameters.
    pub fn has_full_state(self) -> bool {
        self >= Self::V3
    }

    /// The binary versions keep only the lower 16 bits of a player's flags, and cards are above them.
    pub fn has_cards(self) -> bool {
        self >= Self::V4
    }

    pub(super) fn has_stamina_capacity(self) -> bool {
        self >= Self::V5
    }

    pub(super) fn has_focus(self) -> bool {
        self >= Self::V6
    }
}

/// What a record turned out to be.
pub enum Record {
    Show { stoppage: Option<u32> },
    Other,
}
