//! An angle that knows its unit.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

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
    pub const fn degrees(degrees: f64) -> Self {
        Self(degrees)
    }

    /// The angle of so many radians.
    pub const fn radians(radians: f64) -> Self {
        Self(radians.to_degrees())
    }

    /// So many directions, evenly spaced round the circle from 0°.
    pub fn evenly_spaced(count: u32) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self::HALF_TURN * (2.0 * f64::from(index) / f64::from(count)))
    }

    /// The size in degrees.
    pub const fn to_degrees(self) -> f64 {
        self.0
    }

    /// The size in radians.
    pub const fn to_radians(self) -> f64 {
        self.0.to_radians()
    }

    /// The same direction, within [-180°, 180°].
    pub fn normalized(self) -> Self {
        if self.0.abs() <= 180.0 { self } else { Self(self.0 - 360.0 * libm::rint(self.0 / 360.0)) }
    }

    /// The shortest turn from this direction to another.
    pub fn to(self, other: Self) -> Self {
        (other - self).normalized()
    }

    /// The sector whose middle is nearest to this direction.
    pub fn sector(self) -> usize {
        (self.normalized().0 * SECTOR.0.recip() + SECTORS as f64 + 0.5) as u32 as usize % SECTORS
    }

    /// The size without the sign.
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The angle held between two limits. If they cross, `max` wins.
    pub const fn clamp(self, min: Self, max: Self) -> Self {
        Self(self.0.max(min.0).min(max.0))
    }

    /// The sine and the cosine.
    pub fn sin_cos(self) -> (f64, f64) {
        libm::sincos(self.to_radians())
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Angle {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Angle {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_turn_crosses_the_back() {
        assert_eq!(Angle::degrees(170.0).to(Angle::degrees(-170.0)), Angle::degrees(20.0));
        assert_eq!(Angle::degrees(-750.0).normalized(), Angle::degrees(-30.0));
    }
}
