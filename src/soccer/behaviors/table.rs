//! The built-in behaviors, by the names that modules give them.

use super::{KickKind, Task, keeping, moving, on_ball, plain, set_piece};
use crate::soccer::skills::{look, talk};

macro_rules! named {
    ($kind:ident, $name:literal, $act:path) => {
        ($name, Task::$kind($name, $act))
    };
}

pub const BEHAVIORS: &[(&str, Task)] = &[
    ("shoot", Task::Kick(KickKind::Shot)),
    ("pass", Task::Kick(KickKind::Pass)),
    ("clear", Task::Kick(KickKind::Clearance)),
    ("dribble", Task::Dribble),
    named!(Reflex, "hold", on_ball::hold),
    named!(Reflex, "tackle", on_ball::tackle),
    named!(Reflex, "intercept", moving::intercept),
    named!(Reflex, "run_for_pass", moving::run_for_pass),
    named!(Reflex, "block", moving::block),
    named!(Reflex, "mark", moving::mark),
    ("get_free", Task::GetFree),
    named!(Reflex, "take_position", moving::take_position),
    named!(Reflex, "find_ball", moving::find_ball),
    named!(Reflex, "stand", moving::stand),
    named!(Reflex, "catch", keeping::catch),
    named!(Reflex, "guard_goal", keeping::guard_goal),
    ("distribute", Task::Distribute),
    named!(Reflex, "line_up", set_piece::line_up),
    ("take_restart", Task::TakeRestart),
    named!(Reflex, "wait_for_penalty", set_piece::wait_for_penalty),
    named!(Reflex, "kick_at_goal", plain::kick_at_goal),
    named!(Reflex, "kick_ahead", plain::kick_ahead),
    named!(Reflex, "kick_to_teammate", plain::kick_to_teammate),
    named!(Reflex, "kick_away", plain::kick_away),
    named!(Reflex, "fall_back", plain::fall_back),
    named!(Reflex, "run_free", plain::run_free),
    named!(Neck, "look_around", look::look_around),
    named!(Neck, "watch_ball", look::watch_ball),
    named!(Voice, "talk", talk::talk),
];
