//! A sequential test of whether the mean goal difference is a gain.

use serde::Serialize;

use crate::analysis::Estimate;

/// Fewer games than this say too little about the variance to decide on.
const MIN_GAMES: u32 = 16;
/// The variance, in goals squared, of one imagined game that joins the sample's, for each measure. A run of equal
/// scores then still has a spread.
const PRIOR_VARIANCES: [f64; 2] = [4.0, 1.0];

/// Wald's test of "the mean is `low`" against "the mean is `high`", in goals a game. The goal
/// difference is taken as normal, with the variance seen so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
    /// The chance of each kind of wrong verdict.
    pub error_rate: f64,
    pub measure: Measure,
}

/// What a game is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    Goals,
    /// The goals that the play deserved, which vary less. It is blind to finishing and goalkeeping
    Threat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    NotBetter,
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log of the likelihood ratio. The test ends when its size reaches `bound`.
    pub llr: f64,
    pub bound: f64,
    pub verdict: Verdict,
}

impl Sprt {
    pub fn judge(self, difference: &Estimate) -> SprtState {
        let games = f64::from(difference.count());
        let llr = difference.mean().zip(difference.variance()).map_or(0.0, |(mean, variance)| {
            let variance =
                (variance * (games - 1.0) + PRIOR_VARIANCES[self.measure as usize]) / games;
            games * (self.high - self.low) * (mean - self.low.midpoint(self.high)) / variance
        });
        let bound = libm::log((1.0 - self.error_rate) / self.error_rate);
        let verdict = if difference.count() < MIN_GAMES || llr.abs() < bound {
            Verdict::Undecided
        } else if llr > 0.0 {
            Verdict::Better
        } else {
            Verdict::NotBetter
        };
        SprtState { test: self, llr, bound, verdict }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_distr::{Distribution, Poisson};
    use rand_pcg::Pcg64;

    use super::*;

    const TEST: Sprt = Sprt { low: 0.0, high: 0.3, error_rate: 0.05, measure: Measure::Goals };

    fn verdict(mut game: impl FnMut() -> f64) -> Verdict {
        let mut difference = Estimate::default();
        loop {
            difference.add(game());
            match TEST.judge(&difference).verdict {
                Verdict::Undecided => {}
                verdict => return verdict,
            }
        }
    }

    #[test]
    fn wrong_verdicts_are_about_as_rare_as_stated() {
        let mut random = Pcg64::seed_from_u64(1);
        for (gain, wrong) in [(TEST.low, Verdict::Better), (TEST.high, Verdict::NotBetter)] {
            let [ours, theirs] = [2.0 + gain, 2.0].map(|goals| Poisson::new(goals).unwrap());
            let mut game = || ours.sample(&mut random) - theirs.sample(&mut random);
            let errors = (0..2000).filter(|_| verdict(&mut game) == wrong).count();
            assert!((50..=125).contains(&errors), "{errors} of 2000 were {wrong:?}");
        }
    }

    #[test]
    fn scores_that_never_vary_still_end_the_test() {
        assert_eq!(verdict(|| 0.0), Verdict::NotBetter);
        assert_eq!(verdict(|| 1.0), Verdict::Better);
    }
}
