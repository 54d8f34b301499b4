//! A way of playing the ball, and what it promises: the hand-made guesses, corrected by the models.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Situation;
use super::cues::{self, Cues};
use super::rivals::Lane;
use super::value::Prospect;
use crate::geometry::{Point, Vector};
use crate::mind::perceptron::chance;
use crate::protocol::Unum;
use crate::soccer::models::Subject;
use crate::world::Play;

/// What a way of playing the ball promises.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The chance that it comes off.
    pub success: f64,
    /// The chance that it leads to a goal for us.
    pub gain: f64,
    /// The chance that it leads to a goal for them.
    pub risk: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Pass,
    Dribble,
    Shot,
    Hold,
    Clearance,
}

impl Manner {
    /// The model of its chance of success.
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Pass => Some(Subject::Pass),
            Self::Dribble => Some(Subject::Dribble),
            Self::Shot => Some(Subject::Shot),
            Self::Hold => Some(Subject::Hold),
            Self::Clearance => None,
        }
    }
}

/// A kick that a search has found.
#[derive(Clone, Copy, Debug)]
pub struct Kick {
    pub manner: Manner,
    pub target: Point,
    /// The ball's velocity as it leaves the foot.
    pub velocity: Vector,
    /// Until the ball is at the target.
    pub cycles: usize,
    /// Whether the ball needs a touch first to reach that speed.
    pub needs_set_up: bool,
    pub receiver: Option<Unum>,
    pub outlook: Outlook,
    pub(super) lane: Lane,
    /// The hand-made chance of success, once the ball is set up.
    pub guess: f64,
    pub(super) prospect: Prospect,
}

impl Kick {
    /// A kick at once and to nobody, of which nothing is known yet.
    pub(super) fn new(manner: Manner, target: Point, velocity: Vector, cycles: usize) -> Self {
        Self {
            manner,
            target,
            velocity,
            cycles,
            needs_set_up: false,
            receiver: None,
            outlook: Outlook::default(),
            lane: Lane::default(),
            guess: 0.0,
            prospect: Prospect::default(),
        }
    }
}

impl Situation<'_> {
    /// The kick with its outlook. `kept` is the chance that the ball lasts until it is struck, and
    /// `share` what counts of the target's value.
    pub(super) fn appraised(&self, kick: Kick, kept: f64, share: f64) -> Kick {
        let fitted = |subject| self.corrected(subject, 1.0, || cues::of_success(self, &kick));
        // What the physics rules out, no model brings back.
        let subject = kick.manner.subject().filter(|_| kick.guess > 0.0);
        let success = kept * subject.and_then(fitted).unwrap_or(kick.guess);
        let value = if kick.manner == Manner::Shot { 1.0 } else { self.value_kept(&kick) };
        let trust = self.tuning.value.fitted_share;
        let danger = (self.corrected(Subject::Lost, trust, || cues::of_losing(self, &kick)))
            .unwrap_or_else(|| self.danger(kick.lane.weak_spot));
        let gain = (success * value * share * self.whim(&kick)).min(1.0);
        Kick { outlook: Outlook { success, gain, risk: (1.0 - success) * danger }, ..kick }
    }

    /// The value of having the ball at the kick's target.
    pub(super) fn value_kept(&self, kick: &Kick) -> f64 {
        let trust = self.tuning.value.fitted_share;
        self.corrected(Subject::Kept, trust, || cues::of_keeping(self, kick))
            .unwrap_or(kick.prospect.value)
    }

    /// A guess with a share of its model's correction, if there is a model.
    fn corrected<const N: usize>(
        &self,
        subject: Subject,
        share: f64,
        cues: impl FnOnce() -> Cues<N>,
    ) -> Option<f64> {
        // The models have seen no shoot-out.
        let applies = share > 0.0 && !matches!(self.world.game.play, Play::Penalty { .. });
        let model = self.models.of(subject).filter(|_| applies)?;
        let cues = cues();
        Some(chance(cues.guess + share as f32 * model.correction(&cues.values)))
    }

    /// A factor round 1 that depends on the kick alone, so that a replay draws it again.
    fn whim(&self, kick: &Kick) -> f64 {
        let whim = self.tuning.value.whim;
        if whim == 0.0 {
            return 1.0;
        }
        let seed = kick.target.x.to_bits() ^ kick.velocity.y.to_bits();
        1.0 + Pcg32::seed_from_u64(seed).random_range(-whim..whim)
    }
}
