//! The names of sides, play modes and the referee's calls on the wire.

use std::fmt;

use super::sexpr::to_unum;
use super::{PlayMode, RefereeCall, Side, ViewWidth};

impl Side {
    /// `l` or `r`
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "l",
            Self::Right => "r",
        }
    }

    /// The name under which this side's online coach speaks.
    pub const fn coach_name(self) -> &'static str {
        match self {
            Self::Left => "online_coach_left",
            Self::Right => "online_coach_right",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.name() == name)
    }
}

impl ViewWidth {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Narrow => "narrow",
            Self::Normal => "normal",
            Self::Wide => "wide",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Narrow, Self::Normal, Self::Wide].into_iter().find(|width| width.name() == name)
    }
}

/// The only call of more than one word.
const NEW_EPISODE: &str = "training Keepaway 1";

impl RefereeCall {
    /// The call of this name; [`RefereeCall::Other`] if there is none.
    pub fn from_name(name: &str) -> Self {
        Self::known(name).unwrap_or_else(|| Self::Other(name.to_owned()))
    }

    fn known(name: &str) -> Option<Self> {
        if let Some(mode) = PlayMode::from_name(name) {
            return Some(Self::Mode(mode));
        }
        if name == NEW_EPISODE {
            return Some(Self::NewEpisode);
        }
        let (stem, last) = name.rsplit_once('_')?;
        Some(match (stem, last, Side::from_name(last)) {
            ("half", "time", _) => Self::HalfTime,
            ("time", "extended", _) => Self::TimeExtended,
            ("time", "up", _) => Self::TimeUp,
            ("time_up_without_a", "team", _) => Self::TimeUpWithoutATeam,
            ("penalty", "draw", _) => Self::PenaltyDraw,
            ("goalie_catch_ball", _, Some(side)) => Self::GoalieCatch(side),
            ("foul", _, Some(side)) => Self::Foul(side),
            ("penalty_onfield", _, Some(side)) => Self::PenaltyOnField(side),
            ("penalty_foul", _, Some(side)) => Self::PenaltyFoul(side),
            ("penalty_winner", _, Some(side)) => Self::PenaltyWinner(side),
            _ => {
                let (stem, side) = stem.rsplit_once('_')?;
                let side = Side::from_name(side)?;
                match stem {
                    "goal" => Self::Goal { side, score: last.parse().ok()? },
                    "yellow_card" => Self::YellowCard(side, to_unum(last)?),
                    "red_card" => Self::RedCard(side, to_unum(last)?),
                    _ => return None,
                }
            }
        })
    }
}

impl fmt::Display for RefereeCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mode(mode) => mode.fmt(f),
            Self::Goal { side, score } => write!(f, "goal_{side}_{score}"),
            Self::GoalieCatch(side) => write!(f, "goalie_catch_ball_{side}"),
            Self::Foul(side) => write!(f, "foul_{side}"),
            Self::YellowCard(side, unum) => write!(f, "yellow_card_{side}_{unum}"),
            Self::RedCard(side, unum) => write!(f, "red_card_{side}_{unum}"),
            Self::HalfTime => f.write_str("half_time"),
            Self::TimeExtended => f.write_str("time_extended"),
            Self::TimeUp => f.write_str("time_up"),
            Self::TimeUpWithoutATeam => f.write_str("time_up_without_a_team"),
            Self::PenaltyOnField(side) => write!(f, "penalty_onfield_{side}"),
            Self::PenaltyFoul(side) => write!(f, "penalty_foul_{side}"),
            Self::PenaltyWinner(side) => write!(f, "penalty_winner_{side}"),
            Self::PenaltyDraw => f.write_str("penalty_draw"),
            Self::NewEpisode => f.write_str(NEW_EPISODE),
            Self::Other(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Display for PlayMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
