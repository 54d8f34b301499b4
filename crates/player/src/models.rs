//! The fitted models, and their file. `docs/reference/models.md` describes both.

use std::fmt::Write;

use reasm_base::files::{Document, FileError, Source, Value};
use reasm_mind::perceptron::{Layer, Perceptron, log_odds};

const FORMAT_VERSION: u64 = 1;
/// Far beyond any fitted weight, and far from overflowing a sum.
const LARGEST_WEIGHT: f64 = 1000.0;

/// Each input is scaled so that its usual size is 1, and is cut off at this size.
pub const INPUT_LIMIT: f64 = 2.0;
/// The usual size of log-odds.
pub const LOG_ODDS: f64 = 4.0;

/// A hand-made guess of a chance, with the numbers that a model needs to correct it.
#[derive(Clone, Copy, Debug)]
pub struct Inputs<const N: usize> {
    /// In log-odds.
    pub guess: f32,
    pub values: [f32; N],
}

/// Declares a model's inputs: a struct to fill in, and their keys under `cues` in the file.
/// The guess itself is always the first input.
macro_rules! inputs {
    ($group:ident, $names:ident: $($name:ident)*) => {
        pub const $names: &[&str] = &["guess", $(stringify!($name)),*];

        pub struct $group { $(pub $name: f64),* }

        impl $group {
            pub fn with_guess(self, chance: f64) -> Inputs<{ $names.len() }> {
                let guess = log_odds(chance);
                let values = [f64::from(guess) / LOG_ODDS, $(self.$name),*];
                let mut inputs = Inputs { guess, values: [0.0; $names.len()] };
                for (input, value) in inputs.values.iter_mut().zip(values) {
                    *input = value.clamp(-INPUT_LIMIT, INPUT_LIMIT) as f32;
                }
                inputs
            }
        }
    };
}

inputs!(Success, OF_SUCCESS:
    lane_margin lane_safety weak_spot_distance weak_spot_doubt distance cycles speed
    arrival_speed push forwardness target_x target_width gap_now gap_next gap_after_next
    gap_at_target room density run run_pace runner_age runner_onside blindness goalie_gap
    goalie_age ball_doubt restart);
inputs!(Keeping, OF_KEEPING:
    x width goal_distance squareness shot free_run room room_ahead room_to_goal gap second_gap
    density defenders to_offside_line attackers support next_pass outlets cycles advance
    by_dribble by_hold);
inputs!(Losing, OF_LOSING:
    x width goal_distance defenders attackers to_last_defender gap second_gap distance by_pass
    by_shot);

/// What a model estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The chance that a kick of this kind comes off.
    Pass,
    Dribble,
    Shot,
    Hold,
    /// The chance of a goal for us if it does.
    Kept,
    /// The chance of a goal for them if it does not.
    Lost,
}

impl Subject {
    pub const ALL: [Self; 6] =
        [Self::Pass, Self::Dribble, Self::Shot, Self::Hold, Self::Kept, Self::Lost];
    const NAMES: [&str; 6] = ["pass", "dribble", "shot", "hold", "kept", "lost"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn input_names(self) -> &'static [&'static str] {
        match self {
            Self::Kept => OF_KEEPING,
            Self::Lost => OF_LOSING,
            _ => OF_SUCCESS,
        }
    }
}

/// A subject without a model is left to its hand-made curve.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Models(pub [Option<Perceptron>; Subject::ALL.len()]);

impl Models {
    pub const KEYS: &[&str] = &["fitted"];

    pub fn of(&self, subject: Subject) -> Option<&Perceptron> {
        self.0[subject as usize].as_ref()
    }

    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::KEYS)?;
        let fitted = root.require("fitted")?.table(&Subject::NAMES)?;
        let mut models = Self::default();
        for (model, subject) in models.0.iter_mut().zip(Subject::ALL) {
            *model = fitted.read(subject.name(), |table| read_model(table, subject))?;
        }
        Ok(models)
    }

    /// The file's text, with weights to three places.
    pub fn print(&self) -> String {
        let list = |layer: &Layer| layer.map(|weight| format!("{weight:.3}")).join(", ");
        let mut text = format!(
            "# Written by `reasm fit`. docs/reference/models.md has the format.\n\
             version = {FORMAT_VERSION}\n\n[fitted]\n"
        );
        for subject in Subject::ALL {
            let Some(model) = self.of(subject) else { continue };
            let _ = writeln!(text, "\n[fitted.{}]\noffset = {:.3}", subject.name(), model.offset);
            let _ = writeln!(text, "output = [{}]", list(&model.output));
            let _ = writeln!(text, "bias = [{}]", list(&model.bias));
            for (input, weights) in subject.input_names().iter().zip(&model.inputs) {
                let _ = writeln!(text, "cues.{input} = [{}]", list(weights));
            }
        }
        text
    }
}

/// An input that the file leaves out has no weight, so old files still load when inputs are added.
fn read_model(table: Value, subject: Subject) -> Result<Perceptron, FileError> {
    let table = table.table(&["offset", "output", "bias", "cues"])?;
    let inputs = table.require("cues")?.table(subject.input_names())?;
    let weights =
        |name: &&str| Ok(inputs.read(name, |it| it.array(read_weight))?.unwrap_or_default());
    Ok(Perceptron {
        inputs: subject.input_names().iter().map(weights).collect::<Result<_, FileError>>()?,
        bias: table.require("bias")?.array(read_weight)?,
        output: table.require("output")?.array(read_weight)?,
        offset: read_weight(table.require("offset")?)?,
    })
}

fn read_weight(value: Value) -> Result<f32, FileError> {
    Ok(value.number(-LARGEST_WEIGHT..=LARGEST_WEIGHT)? as f32)
}

#[cfg(test)]
mod tests {
    use reasm_mind::perceptron::UNITS;

    use super::*;

    fn one_model() -> Models {
        let mut models = Models::default();
        let inputs = (0..OF_LOSING.len()).map(|input| [input as f32 / 8.0; UNITS]).collect();
        models.0[Subject::Lost as usize] =
            Some(Perceptron { inputs, bias: [-0.5; UNITS], output: [0.25; UNITS], offset: 2.0 });
        models
    }

    fn parse(text: &str) -> Result<Models, FileError> {
        Models::parse(&Source::new("m.toml", text))
    }

    #[test]
    fn print_then_parse_is_the_identity() {
        for models in [Models::default(), one_model()] {
            assert_eq!(parse(&models.print()), Ok(models));
        }
    }

    #[test]
    fn a_missing_input_has_no_weight_and_a_fault_is_named() {
        let text = one_model().print();
        let shorter = parse(text.trim_end().rsplit_once('\n').unwrap().0).unwrap();
        assert_eq!(shorter.of(Subject::Lost).unwrap().inputs.last(), Some(&[0.0; UNITS]));
        for (right, wrong, cause) in [
            ("cues.guess", "cues.gues", "did you mean `guess`"),
            ("fitted.lost", "fitted.last", "did you mean `lost`"),
            ("offset = 2.000", "offset = nan", "must be a finite number"),
            ("bias = [-0.500, ", "bias = [", "must have 24 items, not 23"),
        ] {
            let message = parse(&text.replace(right, wrong)).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
