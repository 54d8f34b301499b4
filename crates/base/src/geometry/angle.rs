//! An angle that knows its unit.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
use std::sync::LazyLock;

use super::{nearest_entry, nearest_whole};

/// A direction or a turn. Held in degrees, the server's unit, so that it prints as it was read.
///
/// Arithmetic does not wrap: call [`Angle::normalized`], or [`Angle::to`] for a difference.
/// Trigonometry goes through `libm`, which gives the same bits on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle(f64);

/// What lies round an observer is kept in this many sectors.
pub const SECTORS: usize = 36;
/// The width of one.
pub const SECTOR: Angle = Angle::degrees(360.0 / SECTORS as f64);

impl Angle {
    /// No turn; toward +x.
    pub const ZERO: Self = Self(0.0);
    /// A quarter turn.
    pub const RIGHT: Self = Self(90.0);
    /// Half a turn; toward -x.
    pub const HALF_TURN: Self = Self(180.0);

    /// The angle of so many degrees.
    #[inline]
    pub const fn degrees(degrees: f64) -> Self {
        Self(degrees)
    }

    /// The angle of so many radians.
    #[inline]
    pub const fn radians(radians: f64) -> Self {
        Self(radians.to_degrees())
    }

    /// So many directions, evenly spaced round the circle from 0°.
    #[inline]
    pub fn evenly_spaced(count: u32) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self::HALF_TURN * (2.0 * f64::from(index) / f64::from(count)))
    }

    /// The size in degrees.
    #[inline]
    pub const fn to_degrees(self) -> f64 {
        self.0
    }

    /// The size in radians.
    #[inline]
    pub const fn to_radians(self) -> f64 {
        self.0.to_radians()
    }

    /// The same direction, within [-180°, 180°].
    #[inline]
    pub fn normalized(self) -> Self {
        Self(self.0 - 360.0 * nearest_whole(self.0 * (1.0 / 360.0)))
    }

    /// The shortest turn from this direction to another.
    #[inline]
    pub fn to(self, other: Self) -> Self {
        (other - self).normalized()
    }

    /// The sector whose middle is nearest to this direction.
    #[inline]
    pub fn sector(self) -> usize {
        (self.normalized().0 * SECTOR.0.recip() + SECTORS as f64 + 0.5) as u32 as usize % SECTORS
    }

    /// The size without the sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The angle held between two limits. If they cross, `max` wins.
    #[inline]
    pub const fn clamp(self, min: Self, max: Self) -> Self {
        Self(self.0.max(min.0).min(max.0))
    }

    /// The sine and the cosine. Those of whole degrees, as the server sends them, are looked up.
    #[inline]
    pub fn sin_cos(self) -> (f64, f64) {
        const TURN: usize = 360;
        static TABLE: LazyLock<[(f64, f64); 2 * TURN + 1]> = LazyLock::new(|| {
            std::array::from_fn(|entry| libm::sincos((entry as f64 - TURN as f64).to_radians()))
        });
        if nearest_whole(self.0).to_bits() == self.0.to_bits()
            && let Some(tabled) = nearest_entry(&*TABLE, TURN, self.0)
        {
            return *tabled;
        }
        libm::sincos(self.to_radians())
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Angle {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Angle {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sine_that_is_looked_up_is_the_one_that_is_worked_out() {
        for angle in (-800..800).map(|halves| Angle::degrees(f64::from(halves) / 2.0)) {
            assert_eq!(angle.sin_cos(), libm::sincos(angle.to_radians()));
        }
    }

    #[test]
    fn the_shortest_turn_crosses_the_back() {
        assert_eq!(Angle::degrees(170.0).to(Angle::degrees(-170.0)), Angle::degrees(20.0));
        assert_eq!(Angle::degrees(-750.0).normalized(), Angle::degrees(-30.0));
        assert_eq!(Angle::HALF_TURN.normalized(), Angle::HALF_TURN);
        assert!(Angle::degrees(180.0_f64.next_up()).normalized() < Angle::ZERO);
    }
}
