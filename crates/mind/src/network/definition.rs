//! How a proposition gets its truth value.

use super::Formula;

/// Where an atom's truth comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    /// `otherwise` is the truth while the feature is undefined.
    Feature {
        feature: usize,
        shape: Shape,
        otherwise: f64,
    },
    Formula(Formula),
    /// A name that only links effects to goals. It is never true.
    Abstract,
}

/// How a feature's value becomes a number from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// 0 at the first value and 1 at the second, rising or falling. Equal values make a step up.
    Ramp([f64; 2]),
    /// Rises from the first value to the second, and falls from the third to the fourth.
    Plateau([f64; 4]),
}

impl Shape {
    /// The value itself, cut off at 0 and 1.
    pub const PLAIN: Self = Self::Ramp([0.0, 1.0]);

    #[inline]
    pub fn apply(self, value: f64) -> f64 {
        let ramp = |zero: f64, one: f64, value: f64| {
            if zero == one {
                f64::from(value >= one)
            } else if one - zero == 1.0 {
                // As for every flag. A whole decision waits on its truths, and so on a division.
                (value - zero).clamp(0.0, 1.0)
            } else {
                ((value - zero) / (one - zero)).clamp(0.0, 1.0)
            }
        };
        match self {
            Self::Ramp([zero, one]) => ramp(zero, one, value),
            Self::Plateau([a, b, c, d]) => ramp(a, b, value).min(ramp(-d, -c, -value)),
        }
    }
}
