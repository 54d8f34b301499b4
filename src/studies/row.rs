//! One measure of two sides, with the paired t-test.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::analysis::Estimate;

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub measure: &'static str,
    /// The name of side b, where an experiment has several.
    #[serde(skip)]
    pub variant: Option<&'static str>,
    pub a: f64,
    pub b: f64,
    /// Two-sided. There is none for one game, or if all games have the same difference.
    pub p: Option<f64>,
    /// b − a.
    pub difference: Estimate,
    pub paper: Option<Published>,
}

/// A row of one of the paper's tables.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Published {
    pub a: f64,
    pub b: f64,
    /// As printed, which may be a bound.
    pub p: &'static str,
}

impl Row {
    pub fn of(measure: &'static str, games: impl IntoIterator<Item = [impl Into<f64>; 2]>) -> Self {
        let games: Vec<_> = games.into_iter().map(|game| game.map(Into::into)).collect();
        let [a, b] = [0, 1]
            .map(|side| games.iter().map(|game| game[side]).sum::<f64>() / games.len() as f64);
        let difference: Estimate = games.iter().map(|[a, b]| b - a).collect();
        Self { measure, variant: None, a, b, p: p_value(&difference), difference, paper: None }
    }

    /// The names of its two sides, given the experiment's.
    pub fn sides(&self, [a, b]: [&'static str; 2]) -> [&'static str; 2] {
        [a, self.variant.unwrap_or(b)]
    }

    pub fn p_text(&self) -> String {
        match self.p {
            Some(p) if p < 0.001 => "< 0.001".into(),
            Some(p) => format!("{p:.3}"),
            None => "-".into(),
        }
    }
}

fn p_value(difference: &Estimate) -> Option<f64> {
    let count = f64::from(difference.count());
    let t = difference.mean()?
        / (difference.variance().filter(|&variance| variance > 0.0)? / count).sqrt();
    Some(2.0 * StudentsT::new(0.0, 1.0, count - 1.0).ok()?.cdf(-t.abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_is_paired_and_two_sided() {
        // Differences 1, 2, 3 give t = √12, and with 2 degrees of freedom p = 1 − t / √(t² + 2).
        let row = Row::of("goals", [[10, 11], [0, 2], [20, 23]]);
        assert_eq!((row.a, row.b), (10.0, 12.0));
        assert!((row.p.unwrap() - (1.0 - (12.0f64 / 14.0).sqrt())).abs() < 1e-9);
        assert_eq!(Row::of("goals", [[1, 2], [2, 3]]).p, None);
    }
}
