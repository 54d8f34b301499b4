//! Scenarios: a placed ball, placed players, and what counts as success.

mod cut;
mod event;
mod load;
#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;

pub use cut::cut;
pub use trial::{TrialLogs, Trials};

use crate::files::{FileError, Source, suggestion};
use crate::geometry::{Angle, Area, Point, Vector};
use crate::protocol::{Cycle, PlayMode};
use crate::sim::{PlayerId, Rules};
use event::Event;

macro_rules! compiled_in {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../../scenarios/", $name, ".toml")))),+] };
}

/// The names and texts of the shipped scenarios.
pub const SHIPPED: &[(&str, &str)] =
    compiled_in!("one-on-one", "through-ball", "corner", "penalty", "goalie-grid");

/// All places are in the pitch's frame: the left team attacks toward +x.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub rules: Rules,
    mode: PlayMode,
    time: Cycle,
    score: [u32; 2],
    /// The most steps that a trial takes.
    cycles: u32,
    /// The steps for which players look round the frozen scene first.
    warm_up: u32,
    ball: BallSetup,
    players: Vec<PlayerSetup>,
    success: Condition,
    failure: Condition,
}

#[derive(Clone, Debug, PartialEq)]
struct BallSetup {
    /// Positions with velocities. Trials take them in turn, by seed.
    starts: Vec<(Point, Vector)>,
    jitter: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct PlayerSetup {
    id: PlayerId,
    position: Point,
    velocity: Vector,
    /// Toward the ball unless given.
    body: Option<Angle>,
    stamina: Option<f64>,
    /// The most by which each coordinate differs from trial to trial.
    jitter: f64,
    standing: bool,
}

/// Holds in a cycle with one of the events, if any is named, and the ball in the area, if one is.
#[derive(Clone, Debug, Default, PartialEq)]
struct Condition {
    on: Vec<Event>,
    ball_within: Option<Area>,
}

impl Scenario {
    /// Loads the file at this path, or else the shipped scenario of this name.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::parse(&Self::find(path)?)
    }

    pub fn find(path: &Path) -> Result<Source, FileError> {
        let name = path.to_string_lossy();
        match SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(&name)) {
            Some((name, text)) if !path.is_file() => {
                Ok(Source::new(format!("<shipped>/scenarios/{name}.toml"), text))
            }
            _ if matches!(path.try_exists(), Ok(false)) => {
                let help = suggestion(&name, SHIPPED.iter().map(|(name, _)| name));
                Err(FileError::new(&name, "no such file, and no shipped scenario").with_help(help))
            }
            _ => Source::read(path),
        }
    }
}
