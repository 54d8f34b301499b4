//! Evidence of a match, cut into stretches that can be replayed.

use super::follower::Follower;

/// The steps from one checkpoint to the next. A jump replays so many.
pub const STRETCH_STEPS: usize = 100;

/// Some whole steps of a match, which can be given to players again and again.
pub trait Stretch: Send + Sync {
    fn play(&self, followers: &mut [Follower]);
}

/// Evidence, as it is read for the first time.
pub trait Feed: Send {
    /// Gives the next stretch to the followers, and tells whether another follows.
    fn next(&mut self, followers: &mut [Follower]) -> (Box<dyn Stretch>, anyhow::Result<bool>);
}
