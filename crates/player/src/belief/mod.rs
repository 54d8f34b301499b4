//! A player's belief about the match, in its team's frame: our goal at -x, theirs at +x.
//!
//! Every belief carries its age in steps. A step is one `sense_body`; steps go on while the
//! match clock stands still.

mod advice;
mod ball;
mod ball_filter;
mod hearing;
mod localise;
mod me;
mod messages;
mod play;
mod ranging;
mod rules;
mod seeing;
mod senses;
mod sight;
mod signs;
mod squad;
mod stepping;
mod talk;
mod world;

pub use advice::Advice;
use ball::Ball;
use localise::NEVER;
use me::{Intent, Me};
use play::GameState;
pub use play::{Party, PenaltyStage, Play, Restart};
use ranging::Ranging;
pub use rules::{Build, Rules};
use sight::ViewHistory;
use signs::Signs;
pub use signs::{Part, Stage};
pub use squad::{FORGOTTEN_STEPS, Squad, Track};
pub use talk::{BallReport, PlayerReport, REPORT_LENGTH, Report};
use world::{CalledPass, OwnRestart};
pub use world::{Identity, World};
