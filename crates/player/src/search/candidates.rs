//! Keeping the best of the kicks that a search tries.

use crate::evaluate::Kick;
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
