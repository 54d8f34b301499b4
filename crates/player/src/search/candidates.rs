//! Keeping the best of the kicks that a search tries.

use arrayvec::ArrayVec;

use crate::evaluate::{FieldEvaluator, Kick, KickType, Stakes, with_gain, with_risk, with_success};
use crate::tuning::Tuning;

/// The most kicks that are kept, which `tuning.chain.width` cannot exceed.
const MOST_KEPT: usize = 8;
/// Of two kicks to one player whose targets are nearer than this, only the better is kept.
const SAME_TARGET_M: f64 = 4.0;

pub type Shortlist = ArrayVec<Kick, MOST_KEPT>;

pub struct Candidates {
    /// The best first.
    best: Shortlist,
    room: usize,
    /// To explain a decision, this lists every kick, with whether it was appraised. A hopeless
    /// kick is dropped before that, and has no gain and no risk. In play nothing is listed.
    pub listed: Option<Vec<(Kick, bool)>>,
}

impl Default for Candidates {
    fn default() -> Self {
        Self { best: Shortlist::new(), room: 1, listed: None }
    }
}

impl Candidates {
    pub fn listing() -> Self {
        Self { listed: Some(Vec::new()), ..Self::default() }
    }

    /// Keeps so many of the best from now on.
    pub(super) fn keep(&mut self, count: u32) {
        self.room = (count as usize).clamp(1, MOST_KEPT);
    }

    /// Appraises a kick and offers it. Its risk is not worked out if even without one it would lose.
    pub(super) fn weigh(&mut self, evaluator: &FieldEvaluator, kick: Kick, kept: f64, share: f64) {
        let (mut kick, tuning) = (with_success(evaluator, kick, kept), evaluator.tuning);
        if matches!(kick.kind, KickType::Pass | KickType::Dribble) {
            if kick.outlook.success < tuning.value.least_success {
                return self.list(kick, false);
            }
            kick.prospect =
                evaluator.prospect(kick.target, kick.cycles + usize::from(kick.needs_set_up));
        }
        let kick = with_gain(evaluator, kick, share);
        let Stakes { ours, theirs } = kick.kept;
        let ours = if evaluator.models.know_both_sides() { ours } else { kick.outlook.gain };
        let last = self.best.get(self.room - 1).map(|last| last.outlook.worth(tuning));
        let is_beaten = last.is_some_and(|last| ours - tuning.value.risk_weight * theirs < last);
        if !is_beaten || self.listed.is_some() {
            self.offer(with_risk(evaluator, kick), tuning);
        }
    }

    pub(super) fn offer(&mut self, kick: Kick, tuning: &Tuning) {
        self.list(kick, true);
        let worth = kick.outlook.worth(tuning);
        let is_twin = |it: &Kick| {
            it.receiver == kick.receiver && it.target.distance_to(kick.target) < SAME_TARGET_M
        };
        let place = self.best.partition_point(|it| it.outlook.worth(tuning) >= worth);
        if place >= self.room || self.best[..place].iter().any(is_twin) {
            return;
        }
        // One makes way at most, so that the bar for the others never falls.
        let twin = self.best.iter().position(is_twin);
        self.best.pop_at(twin.unwrap_or(self.room - 1));
        self.best.insert(place, kick);
    }

    pub(super) fn list(&mut self, kick: Kick, is_appraised: bool) {
        if let Some(listed) = &mut self.listed {
            listed.push((kick, is_appraised));
        }
    }

    /// Lists a kick anew, now that the search has followed it.
    pub(super) fn relist(&mut self, kick: Kick) {
        let listed = self.listed.iter_mut().flatten().map(|(listed, _)| listed);
        listed
            .filter(|it| it.velocity == kick.velocity && it.receiver == kick.receiver)
            .for_each(|it| *it = kick);
    }

    /// The best kick that was offered since the best were last taken.
    pub(super) fn take_best(&mut self) -> Option<Kick> {
        let best = self.best.first().copied();
        self.best.clear();
        best
    }

    pub(super) fn take_shortlist(&mut self) -> Shortlist {
        self.best.take()
    }
}
