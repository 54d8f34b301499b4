//! Writing an observation. The code that writes the numbers also gives their names.

use std::fmt::Display;

/// Places on the pitch are divided by this, and offsets between things by the next, so that most
/// numbers lie between -1 and 1.
pub const FAR_M: f64 = 50.0;
pub const NEAR_M: f64 = 20.0;

pub trait Sheet {
    /// The numbers of one thing, which are named `THING.FIELD`.
    fn put<const N: usize>(&mut self, thing: impl Display, fields: [&str; N], values: [f64; N]);
}

/// Fills a slice from its start.
pub struct Numbers<'a>(&'a mut [f32]);

impl<'a> Numbers<'a> {
    pub fn new(slice: &'a mut [f32]) -> Self {
        Self(slice)
    }

    /// The part that has not been written.
    pub fn rest(self) -> &'a mut [f32] {
        self.0
    }
}

impl Sheet for Numbers<'_> {
    #[inline]
    fn put<const N: usize>(&mut self, _: impl Display, _: [&str; N], values: [f64; N]) {
        let (head, rest) = std::mem::take(&mut self.0).split_at_mut(N);
        head.copy_from_slice(&values.map(|value| value as f32));
        self.0 = rest;
    }
}

#[derive(Default)]
pub struct Names(pub Vec<String>);

impl Sheet for Names {
    fn put<const N: usize>(&mut self, thing: impl Display, fields: [&str; N], _: [f64; N]) {
        self.0.extend(fields.map(|field| format!("{thing}.{field}")));
    }
}
