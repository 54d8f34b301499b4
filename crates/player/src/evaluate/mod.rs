//! What things are worth: a place on the pitch, a kick, and each player's position within the rules.

mod appraisal;
mod crowd;
mod field;
mod ground;
pub mod inputs;
mod kick;
pub mod looking;
mod loose_ball;
mod placing;
mod positioning;
pub mod restart;
pub mod shooting;
pub mod zone;

pub use appraisal::{appraised, value_kept, with_gain, with_risk, with_success};
use crowd::Crowds;
pub use field::{FieldEvaluator, Prospect};
pub use ground::{danger, ground_value};
pub use kick::{Kick, KickType, Link, MOST_LINKS, Outlook, Stakes};
pub use loose_ball::{GETAWAY_CYCLES, POST_MARGIN_M, loose_ball, recovery_at};
pub use placing::{PLACING_UNIT_M, Placed, STAKE_UNIT};
pub use positioning::{Duty, Positioning, TAKERS_ROOM_M};
pub use zone::RULE_MARGIN_M;
