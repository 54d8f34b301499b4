//! The built-in behaviors, by the names that modules give them.

use super::keepaway;
use super::{KickChoice, Task, goalkeeping, moving, on_ball, plain, set_piece};
use crate::skills::{look, talk};

macro_rules! named {
    ($kind:ident, $name:literal, $act:path) => {
        ($name, Task::$kind($name, $act))
    };
}

/// The manual is made from the comments here. Each describes the entries up to the next.
pub const BEHAVIORS: &[(&str, Task)] = &[
    // the best kick of that kind, after a touch to set the ball up if it needs one
    ("shoot", Task::Kick(KickChoice::Shot)),
    ("pass", Task::Kick(KickChoice::Pass)),
    ("clear", Task::Kick(KickChoice::Clearance)),
    // a kick, then a run with the ball; plans again if an opponent closes the way
    ("dribble", Task::Dribble),
    // keeps the ball where opponents cannot reach it, and turns to their goal when it can
    named!(Reflex, "hold", on_ball::hold),
    // tackles, in the direction that promises most
    named!(Reflex, "tackle", on_ball::tackle),
    // meets the ball as early as it can
    named!(Reflex, "intercept", moving::intercept),
    // sets out, onside, for the target of a promised pass
    named!(Reflex, "run_for_pass", moving::run_for_pass),
    // steps into the path of their dribbler
    named!(Reflex, "block", moving::block),
    // stands goal-side and ball-side of its opponent; a back keeps the line
    named!(Reflex, "mark", moving::mark),
    // goes to the spot near its place where a pass can best reach it, or runs in behind
    ("get_free", Task::GetFree),
    // goes to its place in the formation
    named!(Reflex, "take_position", moving::take_position),
    // turns until it sees the ball
    named!(Reflex, "find_ball", moving::find_ball),
    // nothing
    named!(Reflex, "stand", moving::stand),
    // catches the ball
    named!(Reflex, "catch", goalkeeping::catch),
    // stands side-on, on the line that halves the ball's view of the goal
    named!(Reflex, "guard_goal", goalkeeping::guard_goal),
    // looks at both wings, and carries a caught ball to the freer side of the area
    ("distribute", Task::Distribute),
    // moves to its kick-off place
    named!(Reflex, "line_up", set_piece::line_up),
    // walks round the ball, faces it and waits; a kicking module takes it from there
    ("take_restart", Task::TakeRestart),
    // stands where the rules of the shoot-out want it
    named!(Reflex, "wait_for_penalty", set_piece::wait_for_penalty),
    // one kick at the middle of their goal: at full power, or a dribbler's touch
    named!(Reflex, "kick_at_goal", plain::kick_at_goal),
    named!(Reflex, "kick_ahead", plain::kick_ahead),
    // one kick: to the nearest teammate's feet, or at full power to the wing at halfway
    named!(Reflex, "kick_to_teammate", plain::kick_to_teammate),
    named!(Reflex, "kick_away", plain::kick_away),
    // runs halfway between the ball and our goal; before a kick-off, lines up
    named!(Reflex, "fall_back", plain::fall_back),
    // runs ahead of the ball, on the side away from the opponents
    named!(Reflex, "run_free", plain::run_free),
    // goes where a pass to it has most room, inside the pitch or the region of keepaway
    named!(Reflex, "get_open", keepaway::get_open),
    // one kick to the teammate whom a pass reaches with most room
    named!(Reflex, "pass_safely", keepaway::pass_safely),
    // turns the neck to where most is to be learnt, and to the ball when that is due
    named!(Neck, "look_around", look::look_around),
    // keeps the ball in view
    named!(Neck, "watch_ball", look::watch_ball),
    // calls passes, reports the ball and nearby players, and listens to whoever has the ball
    named!(Voice, "talk", talk::talk),
];
