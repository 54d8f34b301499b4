//! Small sets as bits.
//!
//! A test whose outcome the processor cannot foresee costs more than the arithmetic round it. So a
//! hot loop first tests all its items without a branch, and then visits those that have passed.

/// A bit for each of at most 64 tests that holds, the first lowest.
#[inline]
pub fn mask(tests: impl DoubleEndedIterator<Item = bool>) -> u64 {
    tests.rfold(0, |mask, holds| 2 * mask + u64::from(holds))
}

/// The places of the bits that are set, the lowest first.
#[inline]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tests_that_hold_come_back_in_order() {
        let passed = ones(mask((0..64).map(|place| place % 21 == 0 || place == 1)));
        assert_eq!(passed.collect::<Vec<_>>(), [0, 1, 21, 42, 63]);
    }
}
