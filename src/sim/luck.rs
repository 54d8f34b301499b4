//! Everything that is left to chance.

use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;

use super::{Field, PlayerId};
use crate::geometry::{Angle, Polar, Vector};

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

/// A seeded generator with the server's distributions.
#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

/// One seed gives each use a stream of its own, so that a look more or less changes no bounce.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Play,
    Field,
    Senses,
    PlayerTypes,
}

impl Dice {
    pub(super) fn new(seed: u64, stream: Stream) -> Self {
        // Streams of one state are alike at first, so the seeding generator spreads them apart.
        let mut seeder = <Pcg32 as rand::SeedableRng>::seed_from_u64(seed);
        let states: [u64; 4] = seeder.random();
        Self(Pcg32::new(states[stream as usize], stream as u64))
    }

    /// Uniform between two numbers, in either order.
    pub(super) fn between(&mut self, one: f64, other: f64) -> f64 {
        one + (other - one) * self.0.random::<f64>()
    }

    pub(super) fn chance(&mut self, chance: f64) -> bool {
        chance >= 1.0 || (chance > 0.0 && self.0.random::<f64>() < chance)
    }

    /// Uniform below `count`, which must be positive.
    pub(super) fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub(super) fn normal(&mut self, mean: f64, deviation: f64) -> f64 {
        mean + deviation * self.0.sample::<f64, _>(StandardNormal)
    }

    pub(super) fn heading(&mut self) -> Angle {
        Angle::HALF_TURN * self.between(-1.0, 1.0)
    }

    /// Uniform in length and in direction, so denser toward the middle than a disc.
    pub(super) fn offset(&mut self, bound: f64) -> Vector {
        if bound == 0.0 {
            return Vector::zero();
        }
        Vector::polar(self.between(0.0, bound), self.heading())
    }
}

impl Luck for Dice {
    fn drift(&mut self, _: Mover, _: Vector, bound: f64) -> Vector {
        self.offset(bound)
    }

    fn push_error(&mut self, bound: f64) -> Vector {
        self.offset(bound)
    }

    fn turn_error(&mut self, _: PlayerId, _: Angle, bound: Angle) -> Angle {
        bound * self.between(-1.0, 1.0)
    }

    fn wins(&mut self, _: Wager, chance: f64) -> bool {
        self.chance(chance)
    }
}
