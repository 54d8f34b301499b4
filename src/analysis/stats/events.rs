//! The moments of a match that its report lists.

use reasm_base::geometry::Point;
use reasm_rules::protocol::{Cycle, Side, Unum};
use serde::{Serialize, Serializer};

use super::threat::CUES;
use super::touch::{Touch, TouchKind};

/// Who played the ball, when and where. The place is in the frame of the team that the event is
/// about, which attacks toward +x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Moment {
    pub cycle: Cycle,
    #[serde(serialize_with = "side_name")]
    pub side: Side,
    pub unum: Unum,
    pub x: f64,
    pub y: f64,
}

impl Moment {
    pub fn new(touch: &Touch, seen_by: Side) -> Self {
        Self::at(touch, touch.at, seen_by)
    }

    pub fn at(touch: &Touch, place: Point, seen_by: Side) -> Self {
        // Adding zero turns -0 into 0.
        let (x, y) = (place.x * seen_by.sign() + 0.0, place.y * seen_by.sign() + 0.0);
        Self { cycle: touch.cycle, side: touch.side, unum: touch.unum, x, y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    #[serde(flatten)]
    pub from: Moment,
    /// To the middle of the goal.
    pub distance_m: f64,
    pub on_target: bool,
    pub outcome: ShotOutcome,
    /// The chance that a shot from such a position scores.
    pub chance: f64,
    #[serde(skip)]
    pub(super) cues: [f32; CUES],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotOutcome {
    Goal,
    Saved,
    Blocked,
    Missed,
}

/// A ball given away, other than by a shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Loss {
    /// The last touch of the team that lost it.
    #[serde(flatten)]
    pub from: Moment,
    pub how: LossKind,
    pub lost_x: f64,
    pub lost_y: f64,
    /// The opponent who got it; none if the referee gave it.
    pub to: Option<Unum>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LossKind {
    /// A kick that sent the ball away from the kicker.
    Pass,
    /// A ball that was still near its kicker.
    Dribble,
    /// The same, taken by a tackle.
    Tackle,
    /// A ball that was last deflected or tackled, and so never under control.
    Loose,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Goal {
    pub cycle: Cycle,
    #[serde(serialize_with = "side_name")]
    pub side: Side,
    /// The last player of the scoring side in `chain`.
    pub scorer: Option<Unum>,
    pub own_goal: bool,
    /// The restart at which `chain` begins, or `play_on` if it begins later.
    pub from: String,
    /// Oldest first, in the scoring team's frame.
    pub chain: Vec<Link>,
}

/// One player's touches in a row, with the time, place and kind of the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Link {
    #[serde(flatten)]
    pub last: Moment,
    pub kind: TouchKind,
    pub touches: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Events {
    pub goals: Vec<Goal>,
    pub shots: Vec<Shot>,
    pub losses: Vec<Loss>,
}

pub fn side_name<S: Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(["left", "right"][side.index()])
}
