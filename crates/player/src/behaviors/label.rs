//! Goals in words, for whoever looks into a tree.

use crate::policy::SKILLS;
use reasm_base::geometry::Point;

use super::{Delivery, Hurdle, KickChoice, ScriptGoal, Task};

impl Task {
    /// A behavior is called as modules name it.
    pub fn label(&self) -> String {
        let at = |place: &Point| format!("({:.1}, {:.1})", place.x, place.y);
        match self {
            Self::Reflex(name, _) | Self::Neck(name, _) | Self::Voice(name, _) => name,
            Self::Extension(name, _) | Self::Script(ScriptGoal { name, .. }) => name,
            Self::Part(name, _) | Self::Say(name, _) | Self::Briefly { name, .. } => name,
            Self::Policy { name, skill: None, .. } => name,
            Self::Policy { name, skill: Some(skill), .. } => {
                return format!("{name}: {}", SKILLS[*skill].0);
            }
            Self::Kick(KickChoice::Shot) => "shoot",
            Self::Kick(KickChoice::Pass) => "pass",
            Self::Kick(KickChoice::PassTo(unum)) => return format!("best pass to {unum}"),
            Self::Kick(KickChoice::Clearance) => "clear",
            Self::Dribble => "dribble",
            Self::PushBall { .. } => "push the ball ahead",
            Self::SetUp { .. } => "set the ball up",
            Self::Strike { .. } => "strike",
            Self::RunWithBall { .. } => "run with the ball",
            Self::GetFree => "get_free",
            Self::KeepOffset { .. } => "keep to a free spot",
            Self::TakeRestart => "take_restart",
            Self::WalkRoundBall => "walk behind the ball",
            Self::AddressBall => "face the ball",
            Self::Distribute => "distribute",
            Self::CarryToMiddle => "carry to the middle",
            Self::Survey { wing, .. } => return format!("look toward {}", at(wing)),
            Self::CarryToWing => "carry to the freer wing",
            Self::Travel { route, .. } => return format!("go to {}", at(&route.to)),
            Self::Leg(_, None) => "run",
            Self::Leg(_, Some(Hurdle::LegalDistance)) => "keep the legal distance",
            Self::Leg(_, Some(Hurdle::Ball)) => "go round the ball",
            Self::Leg(_, Some(Hurdle::OffsideLine)) => "wait at the offside line",
            Self::WaitAt { place, .. } => return format!("wait at {}", at(place)),
            Self::RunInBehind { .. } => "run in behind",
            Self::Timed { cycles_left: Self::NO_LIMIT, .. } => "to its end",
            Self::Deliver(Delivery::To(unum)) => return format!("pass to {unum}"),
            Self::Deliver(Delivery::Toward(place, _)) => {
                return format!("kick toward {}", at(place));
            }
            Self::Fetch => "get to the ball",
            Self::PlainKick { .. } => "plain kick",
            Self::Timed { cycles_left, .. } => return format!("for {cycles_left} more cycles"),
        }
        .to_owned()
    }
}
