//! Rounding without a call or a branch, and looking a rounded number up.

/// Near this number a float has no fraction left. Adding it rounds, and leaves the whole number in
/// the lowest bits.
const ROUNDER: f64 = 1.5 / f64::EPSILON;

/// The nearest whole number, and of two the even one. It is exact below 10¹⁵, and never -0.
#[inline]
pub fn nearest_whole(value: f64) -> f64 {
    (value + ROUNDER) - ROUNDER
}

/// The entry for the nearest whole number, in a table that has the one for 0 at `origin`.
#[inline]
pub fn nearest_entry<T>(table: &[T], origin: usize, value: f64) -> Option<&T> {
    let entry = (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits() - origin as u64);
    table.get(usize::try_from(entry).ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_rounds_to_the_even_neighbour() {
        assert_eq!([0.5, 1.5, -2.5, -2.6, 1e14].map(nearest_whole), [0.0, 2.0, -2.0, -3.0, 1e14]);
        assert!(nearest_whole(-0.2).is_sign_positive());
    }

    #[test]
    fn a_number_beyond_a_table_has_no_entry() {
        let entry = |value| nearest_entry(b"abc", 1, value).copied();
        assert_eq!([-1.4, 0.0, 0.6].map(entry), b"abc".map(Some));
        assert_eq!([-1.6, 1.6, 1e300, -1e300, f64::NAN].map(entry), [None; 5]);
    }
}
