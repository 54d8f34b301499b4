//! Games for the trainer of the team's models.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use reasm::python::{Kind, Team, lesson};
use reasm_mind::perceptron::Perceptron;
use reasm_player::models::Subject;
use reasm_player::{Tuning, TuningKey};
use reasm_sim::Rules;

use crate::errors::raised;

/// Each layer's units, and its biases followed by the weights from each input.
type Layers = Vec<(usize, Vec<f32>)>;
type Tables<'py> = [Bound<'py, PyArray1<f32>>; 4];

/// A team whose models and tuning can be changed without a file.
#[pyclass(module = "_reasm._native", frozen)]
pub struct Pupil(Team);

fn key_named(name: &str) -> anyhow::Result<&'static TuningKey> {
    let key = Tuning::KEYS.iter().find(|key| name.split_once('.') == Some((key.table, key.key)));
    key.with_context(|| format!("there is no tuning key `{name}`"))
}

#[pymethods]
impl Pupil {
    #[new]
    fn new(team: PathBuf) -> PyResult<Self> {
        Team::load(team).map(Self).map_err(raised)
    }

    /// The text of its file of models.
    fn models(&self) -> String {
        self.0.source(Kind::Models).text
    }

    fn with_models(&self, py: Python, text: String) -> PyResult<Self> {
        py.detach(|| self.0.with_file(Kind::Models, text)).map(Self).map_err(raised)
    }

    /// The text of its models, with these in place of its own.
    fn models_with(&self, fitted: HashMap<String, Layers>) -> PyResult<String> {
        let mut models = self.0.playbook.models.clone();
        for (model, subject) in models.0.iter_mut().zip(Subject::ALL) {
            if let Some(layers) = fitted.get(subject.name()) {
                let built = Perceptron::new(subject.cue_names().len(), layers);
                *model = Some(
                    built.map_err(|(_, cause)| raised(anyhow!("{}: {cause}", subject.name())))?,
                );
            }
        }
        Ok(models.print())
    }

    /// Adds to tuning keys, such as `shot.range_m`, within their limits.
    fn shifted(&self, shifts: HashMap<String, f64>) -> PyResult<Self> {
        let mut team = self.0.clone();
        let tuning = &mut Arc::make_mut(&mut team.playbook).tuning;
        for (name, shift) in shifts {
            let key = key_named(&name).map_err(raised)?;
            tuning.set(key, (tuning.get(key) + shift).clamp(key.min, key.max));
        }
        Ok(Self(team))
    }

    /// Plays on the left against another. Gives the score, and the frames, kicks, movements and places.
    fn play<'py>(
        &self,
        py: Python<'py>,
        other: &Self,
        learn: [bool; 2],
        seed: u64,
        rules: Vec<String>,
    ) -> PyResult<([u32; 2], Tables<'py>)> {
        let rules = Rules::league().with(&rules).map_err(raised)?;
        rules.check_ends().map_err(raised)?;
        let lineups = [&self.0, &other.0].map(Team::lineup);
        let lesson::Lesson { frames, kicks, movements, places, score } =
            py.detach(|| lesson::play(lineups, learn, &rules, seed)).map_err(raised)?;
        Ok((score, [frames, kicks, movements, places].map(|table| table.into_pyarray(py))))
    }

    /// Each model's name and number of cues.
    #[staticmethod]
    fn subjects() -> Vec<(&'static str, usize)> {
        Subject::ALL.map(|subject| (subject.name(), subject.cue_names().len())).into()
    }

    /// What is left of a goal's worth for each cycle that it lies ahead.
    #[staticmethod]
    fn discount() -> f64 {
        lesson::DISCOUNT
    }
}
