//! Measuring the cues of the fitted models. `docs/reference/models.md` describes the models.
//!
//! Each cue is divided by its usual size, so that all are of about the same size. The pitch is
//! mirrored as needed, so that what is learnt on one wing serves on the other.

mod kicks;
mod places;

pub use kicks::{of_keeping, of_losing, of_success};
pub use places::of_placing;
use reasm_base::geometry::{Point, Vector};
use reasm_rules::protocol::TEAM_SIZE;

use crate::models::CUE_LIMIT;

/// The usual sizes.
const AT_HAND_M: f64 = 2.0;
const NEAR_M: f64 = 6.0;
const AROUND_M: f64 = 10.0;
const FAR_M: f64 = 20.0;
const SPEED: f64 = 2.0;
const DRIFT: f64 = 0.4;
const CYCLES: f64 = 8.0;
const STEPS: f64 = 4.0;
const PLAYERS: f64 = TEAM_SIZE as f64 / 2.0;
const FEW_PLAYERS: f64 = 2.0;
const SPEED_ERROR: f64 = 0.1;

/// The pitch as seen from a place. `flank` is -1 if it is mirrored, and else 1.
#[derive(Clone, Copy)]
struct Viewpoint {
    place: Point,
    flank: f64,
}

impl Viewpoint {
    /// Mirrored so that the place has y ≥ 0.
    fn at(place: Point) -> Self {
        Self { place, flank: 1.0_f64.copysign(place.y) }
    }

    fn way(self, way: Vector, unit: f64) -> [f64; 2] {
        [way.x / unit, way.y * self.flank / unit]
    }

    fn to(self, other: Point, unit_m: f64) -> [f64; 2] {
        self.way(other - self.place, unit_m)
    }

    /// A missing player counts as far behind.
    fn player(self, player: Option<(usize, Point)>, unit_m: f64) -> [f64; 2] {
        player.map_or([-CUE_LIMIT; 2], |(_, place)| self.to(place, unit_m))
    }
}
