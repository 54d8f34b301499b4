//! Control: from a wish to a move that the agent's body can make.

use reasm_base::geometry::{Angle, Polar, Vector};

use super::Profile;
use super::decision::Wish;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    /// A unit vector.
    pub direction: Vector,
    /// A share of the agent's full speed.
    pub speed: f64,
}

pub fn follow(profile: &Profile, wish: Wish, last: Option<Vector>) -> Heading {
    let mut direction = wish.direction;
    if let Some(last) = last.filter(|_| profile.max_turn < Angle::HALF_TURN) {
        let turn = last.direction().to(direction.direction());
        direction = last.rotated(turn.clamp(-profile.max_turn, profile.max_turn));
    }
    Heading { direction, speed: 1.0 - profile.caution * f64::from(wish.danger.min(1.0)) }
}
