//! What each model of kicks is to learn from a match.
//!
//! Goals are too rare to learn values from directly. So each kick's value is worked back from the
//! later kicks' by TD(λ), and the luck of each kick is taken out with its fitted chance.

use reasm_mind::perceptron::{Example, chance};
use reasm_player::models::{Models, Subject, chances, guess_in};

use super::kick_tracker::Consequence;

/// What is left of a goal's worth for each cycle that it lies ahead.
pub const DISCOUNT: f64 = 0.996;
/// How far a value goes by what followed, and not by the next estimate.
const LAMBDA: f64 = 0.7;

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
        Consequence::Kick(attempt, came_off, _) if attempt.subject == subject => {
            let (inputs, outcomes) = (&attempt.success[..], [f32::from(*came_off), 0.0, 0.0, 0.0]);
            Some(Example { inputs, guess: guess_in(inputs), outcomes })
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
    // The chance of the next goal for each side, as of a cycle.
    let (mut worth, mut as_of) = ([0.0; 2], 0);
    for event in events.iter().rev() {
        let (attempt, came_off) = match event {
            Consequence::Kick(attempt, came_off, _) => (attempt, *came_off),
            Consequence::Goal(cycle, scorer) => {
                (worth, as_of) = ([0.0; 2], *cycle);
                worth[scorer.index()] = 1.0;
                continue;
            }
        };
        let waited = libm::pow(DISCOUNT, as_of.saturating_sub(attempt.cycle).into());
        (worth, as_of) = (worth.map(|worth| worth * waited), attempt.cycle);
        let [us, them] = [attempt.side, attempt.side.other()].map(|side| side.index());
        let is_shot = attempt.subject == Subject::Shot;
        let corrects = models.of(subject).is_none_or(|model| model.output_count() == 1);
        let example = |inputs, first: usize| Example {
            inputs,
            guess: if corrects { guess_in(inputs) } else { 0.0 },
            outcomes: [worth[first] as f32, worth[1 - first] as f32, 0.0, 0.0],
        };
        examples.extend(match (subject, came_off) {
            (Subject::Kept, true) if !is_shot => Some(example(&attempt.keeping[..], us)),
            (Subject::Lost, false) => Some(example(&attempt.losing[..], them)),
            _ => None,
        });
        let kept =
            if is_shot { [1.0, 0.0] } else { estimate(models, Subject::Kept, &attempt.keeping) };
        let [theirs, ours] = estimate(models, Subject::Lost, &attempt.losing);
        let luck = f64::from(came_off) - estimate(models, attempt.subject, &attempt.success)[0];
        for (side, kept, lost) in [(us, kept[0], ours), (them, kept[1], theirs)] {
            let expected = if came_off { kept } else { lost };
            worth[side] = LAMBDA * worth[side] + (1.0 - LAMBDA) * expected - luck * (kept - lost);
        }
    }
}

/// A model's chances, or without one the guess.
pub fn estimate(models: &Models, subject: Subject, cues: &[f32]) -> [f64; 2] {
    let guessed = || [chance(guess_in(cues)), 0.0];
    models.of(subject).map_or_else(guessed, |model| chances(model, cues, 1.0))
}
