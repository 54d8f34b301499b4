//! The searches for the best shot, pass, dribble, interception, marking job and so on.
//!
//! Each is a function of what it is given, and remembers nothing. None of them chooses between
//! kinds of action: that is the network's job.

pub mod block;
mod candidates;
pub mod chain;
pub mod clear;
pub mod dribble;
pub mod goalie;
pub mod hold;
pub mod intercept;
pub mod mark;
pub mod pass;
pub mod shot;
pub mod space;
pub mod tackle;

pub use block::Block;
pub use candidates::{Candidates, Shortlist};
pub use hold::Hold;
pub use intercept::Interception;
pub use mark::Mark;
pub use tackle::Tackle;
