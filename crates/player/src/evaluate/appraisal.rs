//! What a kick promises, by the fitted models, or without them by the hand-made guesses.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::pitch::{HALF_WIDTH, PENALTY_AREA_HALF_WIDTH};

use super::{FieldEvaluator, Kick, KickType, Outlook, Stakes, danger, inputs};
use crate::belief::Play;
use crate::models::{Subject, chances, familiarity};
use crate::predict::ramp;

/// A pass counts as a long ball more and more, as it gains from the first distance to the second.
const LONG_BALL_M: (f64, f64) = (10.0, 25.0);

/// Fills in a kick's outlook. `kept` is the chance that we still have the ball when it is to be
/// struck, and `share` is the part of the target's value that counts.
pub fn appraised(evaluator: &FieldEvaluator, kick: Kick, kept: f64, share: f64) -> Kick {
    with_risk(evaluator, with_gain(evaluator, with_success(evaluator, kick, kept), share))
}

/// The first step of [`appraised`].
pub fn with_success(evaluator: &FieldEvaluator, mut kick: Kick, kept: f64) -> Kick {
    // A kick that the physics rules out stays impossible, whatever a model would say.
    let fitted =
        || estimate(evaluator, kick.kind.subject(), 1.0, || inputs::of_success(evaluator, &kick));
    kick.outlook.success =
        kept * (kick.guess > 0.0).then(fitted).flatten().map_or(kick.guess, |it| it[0]);
    kick
}

/// The second: what follows from a success.
pub fn with_gain(evaluator: &FieldEvaluator, kick: Kick, share: f64) -> Kick {
    let (tuning, success) = (&evaluator.tuning.value, kick.outlook.success);
    let mut stakes = Stakes { ours: 1.0, theirs: 0.0 };
    if kick.kind != KickType::Shot {
        stakes = value_kept(evaluator, &kick);
    }
    // Values that are estimated outright know what waiting costs.
    let prodding = if evaluator.models.know_both_sides() { 1.0 - trust(evaluator) } else { 1.0 };
    let liking = (1.0 - prodding * (1.0 - share)) * appeal(evaluator, &kick);
    stakes.ours = (stakes.ours * liking * exploration_noise(&kick, tuning.whim)).min(1.0);
    let outlook = Outlook { success, gain: success * stakes.ours, risk: success * stakes.theirs };
    Kick { outlook, kept: stakes, ..kick }
}

/// The third: what follows from a failure. That is never better than a success.
pub fn with_risk(evaluator: &FieldEvaluator, mut kick: Kick) -> Kick {
    let tuning = &evaluator.tuning.value;
    let [theirs, ours] = estimate(evaluator, Subject::Lost, trust(evaluator), || {
        inputs::of_losing(evaluator, &kick)
    })
    .unwrap_or_else(|| [danger(tuning, kick.lane.weak_spot), 0.0]);
    let failure = 1.0 - kick.outlook.success;
    kick.outlook.gain += failure * ours.min(kick.kept.ours);
    kick.outlook.risk += failure * theirs.max(kick.kept.theirs);
    kick
}

/// What is at stake with the ball at the kick's target.
pub fn value_kept(evaluator: &FieldEvaluator, kick: &Kick) -> Stakes {
    let [ours, theirs] = estimate(evaluator, Subject::Kept, trust(evaluator), || {
        inputs::of_keeping(evaluator, kick)
    })
    .unwrap_or([kick.prospect.value, 0.0]);
    Stakes { ours, theirs }
}

/// How far the fitted values count against the hand-made ones.
fn trust(FieldEvaluator { tuning, models, state, .. }: &FieldEvaluator) -> f64 {
    let others = state.teammates.len() + state.opponents.len();
    tuning.value.fitted_share * if models.know_both_sides() { familiarity(others) } else { 1.0 }
}

/// A model's chances, if there is one that applies.
fn estimate<const N: usize>(
    evaluator: &FieldEvaluator,
    subject: Subject,
    share: f64,
    measure: impl FnOnce() -> [f32; N],
) -> Option<[f64; 2]> {
    // The models were fitted on matches without a shoot-out.
    let applies = share > 0.0 && !matches!(evaluator.world.game.play, Play::Penalty { .. });
    Some(chances(evaluator.models.of(subject).filter(|_| applies)?, &measure(), share))
}

/// How much more than its value a kick is liked, by the team's style.
fn appeal(evaluator: &FieldEvaluator, kick: &Kick) -> f64 {
    let (style, ball) = (&evaluator.tuning.style, evaluator.state.ball);
    let wide = ramp(kick.target.y.abs(), PENALTY_AREA_HALF_WIDTH / 2.0, HALF_WIDTH);
    let liking = match kick.kind {
        KickType::Pass => {
            style.long_ball_appeal * ramp(kick.target.x - ball.x, LONG_BALL_M.0, LONG_BALL_M.1)
        }
        KickType::Dribble => style.dribble_appeal,
        _ => 0.0,
    };
    (1.0 + liking + style.wing_appeal * wide).max(0.0)
}

/// A random factor within `spread` of 1. The kick itself is the seed, so a replay draws it again.
fn exploration_noise(kick: &Kick, spread: f64) -> f64 {
    if spread == 0.0 {
        return 1.0;
    }
    let seed = kick.target.x.to_bits() ^ kick.velocity.y.to_bits();
    1.0 + Pcg32::seed_from_u64(seed).random_range(-spread..spread)
}
