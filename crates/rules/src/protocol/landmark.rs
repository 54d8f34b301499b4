//! The flags, goals and lines that a player steers by.

use std::sync::LazyLock;

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{
    HALF_LENGTH, HALF_WIDTH, MARGIN, PENALTY_AREA_HALF_WIDTH, PENALTY_AREA_LENGTH,
};

use super::Side;

/// One of the server's 55 flags and goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark(u8);

const PENALTY_X: f64 = HALF_LENGTH - PENALTY_AREA_LENGTH;
const OUTER_X: f64 = HALF_LENGTH + MARGIN;
const OUTER_Y: f64 = HALF_WIDTH + MARGIN;

/// Name, x, y in metres, and y in half goal widths.
const LANDMARKS: [(&str, f64, f64, f64); 55] = [
    ("f c", 0.0, 0.0, 0.0),
    ("f c t", 0.0, -HALF_WIDTH, 0.0),
    ("f c b", 0.0, HALF_WIDTH, 0.0),
    ("f r t", HALF_LENGTH, -HALF_WIDTH, 0.0),
    ("f r b", HALF_LENGTH, HALF_WIDTH, 0.0),
    ("f l t", -HALF_LENGTH, -HALF_WIDTH, 0.0),
    ("f l b", -HALF_LENGTH, HALF_WIDTH, 0.0),
    ("f g r b", HALF_LENGTH, 0.0, 1.0),
    ("g r", HALF_LENGTH, 0.0, 0.0),
    ("f g r t", HALF_LENGTH, 0.0, -1.0),
    ("f g l b", -HALF_LENGTH, 0.0, 1.0),
    ("g l", -HALF_LENGTH, 0.0, 0.0),
    ("f g l t", -HALF_LENGTH, 0.0, -1.0),
    ("f p r b", PENALTY_X, PENALTY_AREA_HALF_WIDTH, 0.0),
    ("f p r c", PENALTY_X, 0.0, 0.0),
    ("f p r t", PENALTY_X, -PENALTY_AREA_HALF_WIDTH, 0.0),
    ("f p l b", -PENALTY_X, PENALTY_AREA_HALF_WIDTH, 0.0),
    ("f p l c", -PENALTY_X, 0.0, 0.0),
    ("f p l t", -PENALTY_X, -PENALTY_AREA_HALF_WIDTH, 0.0),
    ("f t 0", 0.0, -OUTER_Y, 0.0),
    ("f t r 10", 10.0, -OUTER_Y, 0.0),
    ("f t r 20", 20.0, -OUTER_Y, 0.0),
    ("f t r 30", 30.0, -OUTER_Y, 0.0),
    ("f t r 40", 40.0, -OUTER_Y, 0.0),
    ("f t r 50", 50.0, -OUTER_Y, 0.0),
    ("f t l 10", -10.0, -OUTER_Y, 0.0),
    ("f t l 20", -20.0, -OUTER_Y, 0.0),
    ("f t l 30", -30.0, -OUTER_Y, 0.0),
    ("f t l 40", -40.0, -OUTER_Y, 0.0),
    ("f t l 50", -50.0, -OUTER_Y, 0.0),
    ("f b 0", 0.0, OUTER_Y, 0.0),
    ("f b r 10", 10.0, OUTER_Y, 0.0),
    ("f b r 20", 20.0, OUTER_Y, 0.0),
    ("f b r 30", 30.0, OUTER_Y, 0.0),
    ("f b r 40", 40.0, OUTER_Y, 0.0),
    ("f b r 50", 50.0, OUTER_Y, 0.0),
    ("f b l 10", -10.0, OUTER_Y, 0.0),
    ("f b l 20", -20.0, OUTER_Y, 0.0),
    ("f b l 30", -30.0, OUTER_Y, 0.0),
    ("f b l 40", -40.0, OUTER_Y, 0.0),
    ("f b l 50", -50.0, OUTER_Y, 0.0),
    ("f r 0", OUTER_X, 0.0, 0.0),
    ("f r t 10", OUTER_X, -10.0, 0.0),
    ("f r t 20", OUTER_X, -20.0, 0.0),
    ("f r t 30", OUTER_X, -30.0, 0.0),
    ("f r b 10", OUTER_X, 10.0, 0.0),
    ("f r b 20", OUTER_X, 20.0, 0.0),
    ("f r b 30", OUTER_X, 30.0, 0.0),
    ("f l 0", -OUTER_X, 0.0, 0.0),
    ("f l t 10", -OUTER_X, -10.0, 0.0),
    ("f l t 20", -OUTER_X, -20.0, 0.0),
    ("f l t 30", -OUTER_X, -30.0, 0.0),
    ("f l b 10", -OUTER_X, 10.0, 0.0),
    ("f l b 20", -OUTER_X, 20.0, 0.0),
    ("f l b 30", -OUTER_X, 30.0, 0.0),
];

impl Landmark {
    pub const COUNT: usize = LANDMARKS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANDMARKS.len() as u8).map(Self)
    }

    /// Its place in [`Landmark::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The name in a `see` message, without its brackets: `f p l t`.
    pub fn name(self) -> &'static str {
        LANDMARKS[usize::from(self.0)].0
    }

    pub fn from_name(name: &str) -> Option<Self> {
        static BY_KEY: LazyLock<Vec<(u64, Landmark)>> = LazyLock::new(|| {
            let keyed = |landmark: Landmark| Some((name_key(landmark.name())?, landmark));
            let mut table: Vec<_> = Landmark::all().filter_map(keyed).collect();
            table.sort_by_key(|entry| entry.0);
            table
        });
        let found = BY_KEY.binary_search_by_key(&name_key(name)?, |entry| entry.0).ok()?;
        Some(BY_KEY[found].1)
    }

    /// Where it stands, in the left team's frame.
    #[inline]
    pub fn position(self, goal_width: f64) -> Point {
        let (_, x, y, half_goals) = LANDMARKS[usize::from(self.0)];
        Point::new(x, y + half_goals * goal_width / 2.0)
    }
}

/// A landmark's name fits eight bytes, so that it can be compared as one integer.
fn name_key(name: &str) -> Option<u64> {
    (name.len() <= 8).then(|| name.bytes().fold(0, |key, byte| key << 8 | u64::from(byte)))
}

/// A line that bounds the pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Goal(Side),
    Top,
    Bottom,
}
