//! Seeded random numbers, in a stream for each purpose.

use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;
use reasm_base::geometry::{Angle, Polar, Vector};

/// A seeded generator with the server's distributions.
#[derive(Clone, Debug)]
pub struct Dice(pub(super) Pcg32);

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
    #[inline]
    pub(super) fn between(&mut self, one: f64, other: f64) -> f64 {
        one + (other - one) * self.0.random::<f64>()
    }

    #[inline]
    pub(super) fn chance(&mut self, chance: f64) -> bool {
        chance >= 1.0 || (chance > 0.0 && self.0.random::<f64>() < chance)
    }

    /// Uniform below `count`, which must be positive.
    #[inline]
    pub(super) fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub(super) fn normal(&mut self, mean: f64, deviation: f64) -> f64 {
        mean + deviation * self.0.sample::<f64, _>(StandardNormal)
    }

    #[inline]
    pub(super) fn heading(&mut self) -> Angle {
        Angle::HALF_TURN * self.between(-1.0, 1.0)
    }

    /// Uniform in length and in direction, so denser toward the middle than a disc.
    #[inline]
    pub(super) fn offset(&mut self, bound: f64) -> Vector {
        if bound == 0.0 {
            return Vector::zero();
        }
        Vector::polar(self.between(0.0, bound), self.heading())
    }
}
