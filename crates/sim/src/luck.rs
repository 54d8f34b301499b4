//! Everything that is left to chance.

use reasm_base::geometry::{Angle, Vector};

use super::dice::Dice;
use super::{Field, PlayerId};

/// Something that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Ball,
    Player(PlayerId),
}

/// Something that either happens or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wager {
    TackleReaches(PlayerId),
    CatchHolds(PlayerId),
    /// Drawn for each victim. A foul that is `bookable` gets a card if it is seen.
    FoulIsSeen {
        offender: PlayerId,
        bookable: bool,
    },
    /// A reckless tackle is booked, or one that was meant is a sending-off.
    FoulIsGrave {
        offender: PlayerId,
        meant: bool,
    },
    ShootOutAtLeftGoal,
    LeftShootsFirst,
    LeftWinsToss,
}

/// The source of the noise that shapes a match: [`Dice`], or what a log shows to have happened.
pub trait Luck {
    /// What is added to a velocity in one step, at most `bound` long.
    fn drift(&mut self, mover: Mover, velocity: Vector, bound: f64) -> Vector;
    /// What is added to the push of a kick or tackle, at most `bound` long.
    fn push_error(&mut self, bound: f64) -> Vector;
    /// What is added to a turn that would end at `heading`, at most `bound` either way.
    fn turn_error(&mut self, player: PlayerId, heading: Angle, bound: Angle) -> Angle;
    fn wins(&mut self, wager: Wager, chance: f64) -> bool;

    /// Shown the field once the bodies have moved, before the referee moves any.
    fn bodies_moved(&mut self, _field: &Field) {}
}

impl Luck for Dice {
    #[inline]
    fn drift(&mut self, _: Mover, _: Vector, bound: f64) -> Vector {
        self.offset(bound)
    }

    #[inline]
    fn push_error(&mut self, bound: f64) -> Vector {
        self.offset(bound)
    }

    #[inline]
    fn turn_error(&mut self, _: PlayerId, _: Angle, bound: Angle) -> Angle {
        bound * self.between(-1.0, 1.0)
    }

    #[inline]
    fn wins(&mut self, _: Wager, chance: f64) -> bool {
        self.chance(chance)
    }
}
