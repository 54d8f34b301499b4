//! Keeping the best of the kicks that a search tries.

use crate::evaluate::{FieldEvaluator, Kick, with_gain, with_risk};
use crate::tuning::Tuning;

#[derive(Default)]
pub struct Candidates {
    best: Option<Kick>,
    /// To explain a decision, this lists every kick, with whether it was appraised. A hopeless
    /// kick is dropped before that, and has no gain and no risk. In play nothing is listed.
    pub listed: Option<Vec<(Kick, bool)>>,
}

impl Candidates {
    pub fn listing() -> Self {
        Self { best: None, listed: Some(Vec::new()) }
    }

    /// Appraises a kick and offers it. Its risk is not worked out if even without one it would lose.
    pub(super) fn weigh(&mut self, evaluator: &FieldEvaluator, kick: Kick, kept: f64, share: f64) {
        let (kick, tuning) = (with_gain(evaluator, kick, kept, share), evaluator.tuning);
        let is_beaten =
            self.best.is_some_and(|best| kick.outlook.gain < best.outlook.worth(tuning));
        if !is_beaten || self.listed.is_some() {
            self.offer(with_risk(evaluator, kick), tuning);
        }
    }

    pub(super) fn offer(&mut self, kick: Kick, tuning: &Tuning) {
        self.list(kick, true);
        if self.best.is_none_or(|best| kick.outlook.worth(tuning) > best.outlook.worth(tuning)) {
            self.best = Some(kick);
        }
    }

    pub(super) fn list(&mut self, kick: Kick, is_appraised: bool) {
        if let Some(listed) = &mut self.listed {
            listed.push((kick, is_appraised));
        }
    }

    /// The best kick that was offered since this was last called.
    pub(super) fn take_best(&mut self) -> Option<Kick> {
        self.best.take()
    }
}
