//! What will happen: where the ball rolls, what a kick does to it, and how soon players get somewhere.

mod curves;
mod kicker;
mod opponents;
mod race;
mod run;
mod runners;
mod state;

pub use curves::{exp, logistic, logistic_f32, ramp};
pub use kicker::{Kicker, LONGEST_FLIGHT, top_speed};
pub use opponents::{Lane, OpponentModel};
pub use race::{BallPath, HORIZON, Race};
pub use run::{Legs, Pace};
pub use runners::{
    Column, LANES, NOWHERE, Runners, Sprinter, Turning, lane_of, least, least_of, most,
};
pub use state::{MOVEMENT_UNIT_M, Motion, State};
