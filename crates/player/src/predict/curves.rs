//! The curves that turn margins into chances and distances into values.

/// Beyond this the logistic curve is taken as flat.
pub const LOGISTIC_TAIL: f32 = 6.0;

/// 0 at `from`, 1 at `to`, and straight between them.
#[inline]
pub fn ramp(value: f64, from: f64, to: f64) -> f64 {
    if from == to { f64::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) }
}

/// The chance that goes with a margin, given in units of its doubt.
pub fn logistic(margin: f64) -> f64 {
    logistic_f32(margin as f32).into()
}

#[inline(always)]
pub fn logistic_f32(margin: f32) -> f32 {
    let chance = 1.0 / (1.0 + exp(-margin));
    if margin > LOGISTIC_TAIL { 1.0 } else { chance }
}

/// e^x within 0.01% for |x| ≤ 16, and flat beyond. It has no branch, so a loop of it is vectorised,
/// and it uses only arithmetic that gives the same bits on every platform.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    const WIDEST: f32 = 16.0;
    const SQUARINGS: u32 = 5;
    // Taylor's series for a small part of x, squared back up.
    let part = x.clamp(-WIDEST, WIDEST) / (1 << SQUARINGS) as f32;
    let series = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
        .into_iter()
        .fold(1.0 / 720.0, |sum, coefficient| sum * part + coefficient);
    (0..SQUARINGS).fold(series, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_exponential_is_within_a_hundredth_of_a_percent() {
        for x in (-160..=160).map(|tenths| f64::from(tenths) / 10.0) {
            assert!((f64::from(exp(x as f32)) / libm::exp(x) - 1.0).abs() < 1e-4, "{x}");
        }
        assert_eq!([logistic(0.0), logistic(6.1)], [0.5, 1.0]);
        assert!(logistic(-1e9) < 1e-6);
    }
}
