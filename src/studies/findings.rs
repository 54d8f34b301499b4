//! What an experiment has found.

use serde::Serialize;

use super::Row;

#[derive(Default)]
pub struct Findings {
    pub rows: Vec<Row>,
    pub ranking: Option<Ranking>,
    pub curves: Option<Curves>,
}

impl From<Vec<Row>> for Findings {
    fn from(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }
}

#[derive(Serialize)]
pub struct Ranking {
    /// By their means, the best first.
    pub ours: Vec<&'static str>,
    pub paper: Option<&'static str>,
}

impl Ranking {
    /// Higher scores are better.
    pub fn by(
        scores: impl Iterator<Item = (&'static str, f64)>,
        paper: Option<&'static str>,
    ) -> Self {
        let mut scores: Vec<_> = scores.collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { ours: scores.into_iter().map(|(name, _)| name).collect(), paper }
    }
}

/// For each variant, the mean time at which a count reached 1, 2, 3 and so on.
pub struct Curves {
    pub counted: &'static str,
    pub seconds: Vec<(&'static str, Vec<f64>)>,
}
