//! What each model is to learn from a match.
//!
//! Goals are too rare to learn values from directly. So each kick's value is worked back from the
//! later kicks' by TD(λ), and the luck of each kick is taken out with its fitted chance.

use reasm_mind::perceptron::{Example, chance};
use reasm_player::models::{Inputs, Models, Subject};

use super::kick_tracker::Consequence;

/// What is left of a goal's worth for each cycle that it lies ahead.
const DISCOUNT: f64 = 0.995;
/// How far a value goes by what followed, and not by the next estimate.
const LAMBDA: f64 = 0.7;
/// The share of later goals that is credited to a side across a loss of the ball.
const CREDIT_ACROSS_A_LOSS: f64 = 0.5;

/// Appends a match's examples for one model. `models` are the best so far.
pub fn gather<'a>(
    events: &'a [Consequence],
    subject: Subject,
    models: &Models,
    examples: &mut Vec<Example<'a>>,
) {
    if matches!(subject, Subject::Kept | Subject::Lost) {
        return gather_values(events, subject, models, examples);
    }
    examples.extend(events.iter().filter_map(|event| match event {
        Consequence::Kick(attempt, came_off) if attempt.subject == subject => {
            Some(example(&attempt.success, f64::from(*came_off)))
        }
        _ => None,
    }));
}

fn gather_values<'a>(
    events: &'a [Consequence],
    subject: Subject,
    models: &Models,
    examples: &mut Vec<Example<'a>>,
) {
    // The worth of the rest of the match to each side, as of a cycle.
    let (mut worth, mut as_of) = ([0.0; 2], 0);
    for event in events.iter().rev() {
        let (attempt, came_off) = match event {
            Consequence::Kick(attempt, came_off) => (attempt, *came_off),
            Consequence::Goal(cycle, scorer) => {
                (worth, as_of) = ([0.0; 2], *cycle);
                worth[scorer.index()] = 1.0;
                continue;
            }
        };
        let waited = libm::pow(DISCOUNT, as_of.saturating_sub(attempt.cycle).into());
        (worth, as_of) = (worth.map(|worth| worth * waited), attempt.cycle);
        let [us, them] = [attempt.side, attempt.side.other()].map(|side| side.index());
        let kept = attempt.keeping.as_ref().map_or(1.0, |it| estimate(models, Subject::Kept, it));
        let lost = estimate(models, Subject::Lost, &attempt.losing);
        match (came_off, &attempt.keeping) {
            (true, Some(keeping)) => {
                examples.extend((subject == Subject::Kept).then(|| example(keeping, worth[us])));
                worth[us] = LAMBDA * worth[us] + (1.0 - LAMBDA) * kept;
            }
            (true, None) => worth[us] = kept,
            (false, _) => {
                let losing = || example(&attempt.losing, worth[them]);
                examples.extend((subject == Subject::Lost).then(losing));
                worth[them] = LAMBDA * worth[them] + (1.0 - LAMBDA) * lost;
                worth[us] *= CREDIT_ACROSS_A_LOSS;
            }
        }
        let luck = f64::from(came_off) - estimate(models, attempt.subject, &attempt.success);
        worth[us] -= luck * kept;
        worth[them] += luck * lost;
    }
}

fn estimate<const N: usize>(models: &Models, subject: Subject, inputs: &Inputs<N>) -> f64 {
    chance(inputs.guess + models.of(subject).map_or(0.0, |model| model.correction(&inputs.values)))
}

fn example<const N: usize>(inputs: &Inputs<N>, outcome: f64) -> Example<'_> {
    Example { inputs: &inputs.values, guess: inputs.guess, outcome: outcome as f32 }
}
