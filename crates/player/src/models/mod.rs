//! The fitted models. `docs/reference/models.md` describes them and their file.

mod cues;
mod file;

pub use cues::*;
use reasm_mind::perceptron::{Outputs, Perceptron, chance};

/// No correction of a guess is wider, in log-odds: far from its examples a model is not to be trusted.
const WIDEST_CORRECTION: f32 = 6.0;

/// What a model estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The chance that a kick of this kind comes off.
    Pass,
    Dribble,
    Shot,
    Hold,
    Clear,
    /// The chances of a goal for us and for them, if it does.
    Kept,
    /// The chances of a goal for them and for us, if it does not.
    Lost,
    /// Where another player is, or will be.
    Movement,
    /// Where a player off the ball does most good, and how much that matters.
    Placing,
}

impl Subject {
    pub const ALL: [Self; 9] = {
        use Subject::*;
        [Pass, Dribble, Shot, Hold, Clear, Kept, Lost, Movement, Placing]
    };
    const NAMES: [&str; Self::ALL.len()] =
        ["pass", "dribble", "shot", "hold", "clear", "kept", "lost", "movement", "placing"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn cue_names(self) -> Vec<String> {
        match self {
            Self::Kept => Keeping::names(),
            Self::Lost => Losing::names(),
            Self::Movement => Moving::names(),
            Self::Placing => Placing::names(),
            _ => Success::names(),
        }
    }

    /// How many outputs its model may have.
    fn output_counts(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Kept | Self::Lost => 1..=2,
            Self::Movement => 2..=2,
            Self::Placing => 3..=3,
            _ => 1..=1,
        }
    }
}

/// A subject without a model is left to its hand-made curve.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Models(pub [Option<Perceptron>; Subject::ALL.len()]);

impl Models {
    pub fn of(&self, subject: Subject) -> Option<&Perceptron> {
        self.0[subject as usize].as_ref()
    }

    /// A model's outputs, if there is one. Its cues are measured only then.
    pub fn ask<const N: usize>(
        &self,
        subject: Subject,
        measure: impl FnOnce() -> [f32; N],
    ) -> Option<Outputs> {
        Some(self.of(subject)?.outputs(&measure()))
    }

    /// Whether the values are estimated outright, and not as corrections of the hand-made curves.
    pub fn know_both_sides(&self) -> bool {
        self.of(Subject::Kept).is_some_and(|model| model.output_count() == 2)
    }
}

/// The chances that a model of kicks gives, where `share` says how far it counts against the guess,
/// which is its first cue. One with a single output corrects the log-odds of that guess.
pub fn chances(model: &Perceptron, cues: &[f32], share: f64) -> [f64; 2] {
    let [first, second, ..] = model.outputs(cues);
    if model.output_count() == 2 {
        let guess = chance(guess_in(cues));
        return [guess + share * (chance(first) - guess), share * chance(second)];
    }
    let correction = first.clamp(-WIDEST_CORRECTION, WIDEST_CORRECTION);
    [chance(guess_in(cues) + share as f32 * correction), 0.0]
}

/// The log-odds of the hand-made guess among a kick's cues.
pub fn guess_in(cues: &[f32]) -> f32 {
    cues[0] * LOG_ODDS as f32
}

/// How far the values of both sides and the places can be trusted with so many other players known.
/// They were learnt from whole teams, and say little of a game with a few.
pub fn familiarity(others: usize) -> f64 {
    const FEW: f64 = 4.0;
    const ENOUGH: f64 = 10.0;
    ((others as f64 - FEW) / (ENOUGH - FEW)).clamp(0.0, 1.0)
}
