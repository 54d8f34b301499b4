//! A player's `sense_body` message, which opens every cycle.

use reasm_base::geometry::Angle;

use super::{Card, Cycle, Side, Unum};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SenseBody {
    pub cycle: Cycle,
    pub view_width: ViewWidth,
    pub stamina: f64,
    pub effort: f64,
    pub stamina_capacity: f64,
    /// Rounded to 0.01 m per cycle.
    pub speed: f64,
    /// Relative to the face, cut to whole degrees toward zero.
    pub speed_direction: Angle,
    /// Relative to the body, cut to whole degrees toward zero.
    pub neck: Angle,
    pub counts: CommandCounts,
    pub arm: SensedArm,
    /// Whose words get through first.
    pub attention: Option<(Side, Unum)>,
    pub tackle_cycles_left: u32,
    pub collisions: Collisions,
    pub fouled_cycles_left: u32,
    pub card: Option<Card>,
    pub focus_distance: f64,
    pub focus_direction: Angle,
}

/// The width of the view cone: 60°, 120° or 180° by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ViewWidth {
    Narrow,
    #[default]
    Normal,
    Wide,
}

impl ViewWidth {
    /// Cycles from one `see` to the next.
    #[inline]
    pub const fn period(self) -> u32 {
        self as u32 + 1
    }
}

/// Commands carried out so far. `kick`, `catch` and `teleport` count only those that had an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default)]
pub struct CommandCounts {
    pub kick: u32,
    pub dash: u32,
    pub turn: u32,
    pub say: u32,
    pub turn_neck: u32,
    pub catch: u32,
    /// The `move` command.
    #[serde(rename = "move")]
    pub teleport: u32,
    pub change_view: u32,
    pub change_focus: u32,
    #[serde(rename = "pointto")]
    pub point_to: u32,
    #[serde(rename = "attentionto")]
    pub attention_to: u32,
    pub tackle: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SensedArm {
    pub cycles_until_movable: u32,
    pub cycles_until_expiry: u32,
    pub target_distance: f64,
    pub target_direction: Angle,
}

/// What the player ran into in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collisions {
    pub ball: bool,
    pub player: bool,
    pub post: bool,
}
