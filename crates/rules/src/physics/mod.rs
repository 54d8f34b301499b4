//! The server's laws as pure functions. Players predict with them; the simulator steps with them.
//!
//! Nothing here draws a random number: a law with noise gives its bound, and the caller draws.

pub mod ball;
pub mod catch;
pub mod contact;
pub mod illegal_defence;
pub mod kick;
pub mod motion;
pub mod stamina;
pub mod vision;
