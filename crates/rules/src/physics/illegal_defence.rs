//! The zone before a goal that the rule of illegal defence keeps a team from packing.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::HALF_LENGTH;

use crate::protocol::ServerParams;

/// Where the free kick against the team at -x is taken. The server compiles it in.
pub const FREE_KICK_SPOT: Point = Point::new(-41.5, 0.0);

/// The zone of the team at -x. It has no back, so a player behind the goal line is in it.
#[derive(Clone, Copy, Debug)]
pub struct DefenceZone {
    pub front_x: f64,
    pub half_width_m: f64,
    /// So many players in it, the goalie included, are too many.
    pub too_many: usize,
    /// The steps in a row after which they are called.
    pub steps: u32,
}

impl DefenceZone {
    /// `None` while the rule is off.
    #[inline]
    pub fn of(server: &ServerParams) -> Option<Self> {
        Some(Self {
            too_many: usize::try_from(server.illegal_defense_number).ok().filter(|n| *n > 0)?,
            front_x: server.illegal_defense_dist_x - HALF_LENGTH,
            half_width_m: server.illegal_defense_width / 2.0,
            steps: server.illegal_defense_duration.max(0).unsigned_abs(),
        })
    }

    pub fn contains(self, place: Point) -> bool {
        place.x < self.front_x && place.y.abs() < self.half_width_m
    }

    /// The zone with a margin round it.
    pub fn widened(self, margin_m: f64) -> Self {
        Self {
            front_x: self.front_x + margin_m,
            half_width_m: self.half_width_m + margin_m,
            ..self
        }
    }

    /// The nearest place that is not in the zone.
    pub fn way_out(self, place: Point) -> Point {
        if !self.contains(place) {
            place
        } else if self.front_x - place.x <= self.half_width_m - place.y.abs() {
            Point::new(self.front_x, place.y)
        } else {
            Point::new(place.x, self.half_width_m.copysign(place.y))
        }
    }
}
