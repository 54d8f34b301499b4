//! What a kick promises: the hand-made guesses, corrected by the fitted models.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_mind::perceptron::chance;

use super::{FieldEvaluator, Kick, KickType, Outlook, danger, inputs};
use crate::belief::Play;
use crate::models::{Inputs, Subject};

/// Fills in a kick's outlook. `kept` is the chance that we still have the ball when it is to be
/// struck, and `share` is the part of the target's value that counts.
pub fn appraised(evaluator: &FieldEvaluator, kick: Kick, kept: f64, share: f64) -> Kick {
    with_risk(evaluator, with_gain(evaluator, kick, kept, share))
}

/// The first half of [`appraised`].
pub fn with_gain(evaluator: &FieldEvaluator, kick: Kick, kept: f64, share: f64) -> Kick {
    let tuning = &evaluator.tuning.value;
    let fitted =
        |subject| corrected(evaluator, subject, 1.0, || inputs::of_success(evaluator, &kick));
    // A kick that the physics rules out stays impossible, whatever a model would say.
    let subject = kick.kind.subject().filter(|_| kick.guess > 0.0);
    let success = kept * subject.and_then(fitted).unwrap_or(kick.guess);
    let value = if kick.kind == KickType::Shot { 1.0 } else { value_kept(evaluator, &kick) };
    let gain = (success * value * share * exploration_noise(&kick, tuning.whim)).min(1.0);
    Kick { outlook: Outlook { success, gain, risk: 0.0 }, ..kick }
}

/// The second half.
pub fn with_risk(evaluator: &FieldEvaluator, mut kick: Kick) -> Kick {
    let tuning = &evaluator.tuning.value;
    let of_losing = || inputs::of_losing(evaluator, &kick);
    let loss = corrected(evaluator, Subject::Lost, tuning.fitted_share, of_losing)
        .unwrap_or_else(|| danger(tuning, kick.lane.weak_spot));
    kick.outlook.risk = (1.0 - kick.outlook.success) * loss;
    kick
}

/// The value of having the ball at the kick's target.
pub fn value_kept(evaluator: &FieldEvaluator, kick: &Kick) -> f64 {
    let trust = evaluator.tuning.value.fitted_share;
    corrected(evaluator, Subject::Kept, trust, || inputs::of_keeping(evaluator, kick))
        .unwrap_or(kick.prospect.value)
}

/// A guess with a share of its model's correction, if there is a model.
fn corrected<const N: usize>(
    evaluator: &FieldEvaluator,
    subject: Subject,
    share: f64,
    measure: impl FnOnce() -> Inputs<N>,
) -> Option<f64> {
    // The models were fitted on matches without a shoot-out.
    let applies = share > 0.0 && !matches!(evaluator.world.game.play, Play::Penalty { .. });
    let model = evaluator.models.of(subject).filter(|_| applies)?;
    let Inputs { guess, values } = measure();
    Some(chance(guess + share as f32 * model.correction(&values)))
}

/// A random factor within `spread` of 1. The kick itself is the seed, so a replay draws it again.
fn exploration_noise(kick: &Kick, spread: f64) -> f64 {
    if spread == 0.0 {
        return 1.0;
    }
    let seed = kick.target.x.to_bits() ^ kick.velocity.y.to_bits();
    1.0 + Pcg32::seed_from_u64(seed).random_range(-spread..spread)
}
