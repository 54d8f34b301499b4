//! Which games a series has, and which of them a shard plays.

use std::num::NonZero;
use std::str::FromStr;

use super::{Fixture, Sprt};

/// Which games to play, and on how many threads.
#[derive(Clone, Debug)]
pub struct Series {
    /// The seed of game 1. Each later game has the next number.
    pub first_seed: u64,
    pub games: u32,
    pub shard: Shard,
    pub threads: NonZero<usize>,
    /// Ends the series at the game that decides this test.
    pub sprt: Option<Sprt>,
}

/// Every `count`-th game, starting with game `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}

impl Series {
    /// The whole series, on every core.
    pub fn new(first_seed: u64, games: u32) -> Self {
        let threads = std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        Self { first_seed, games, shard: Shard::WHOLE, threads, sprt: None }
    }

    /// The games of this shard, in order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + use<> {
        let first_seed = self.first_seed;
        (self.shard.number..=self.games).step_by(self.shard.count as usize).map(move |number| {
            Fixture { number, seed: first_seed.wrapping_add(u64::from(number - 1)) }
        })
    }
}
