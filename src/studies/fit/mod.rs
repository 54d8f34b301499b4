//! Fitting the models of a team's chances and values to matches. `docs/reference/models.md` has the method.

mod examples;
mod kick_tracker;
mod recorded;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use kick_tracker::{Attempt, Consequence, KickTracker};
use rayon::prelude::*;
use reasm_arena::Game;
use reasm_base::files::Source;
use reasm_mind::perceptron::{Example, Perceptron, Trainer, chance};
use reasm_player::models::{Models, Subject};
use reasm_sim::{PlayerId, Rules, frame_of};
use serde::Serialize;

use crate::team::{Kind, Team};

/// The noise on each kick's value in play, so that the models also see the second best kicks.
const EXPLORATION: f64 = 0.15;
/// Passes over the examples, and the learning rate of the first. It falls evenly to nothing.
const EPOCHS: u32 = 12;
const FIRST_RATE: f32 = 0.006;
/// Every so-manieth match is kept out of the fit, to judge it by.
const HELD_OUT_EVERY: usize = 10;
/// With fewer examples a subject is left to its hand-made curve.
const LEAST_EXAMPLES: usize = 200;

/// The kicks of the matches so far.
#[derive(Default)]
pub struct Evidence(Vec<Vec<Consequence>>);

/// How one model does on the matches that were kept out.
#[derive(Serialize)]
pub struct Quality {
    pub model: &'static str,
    pub fitted_on: usize,
    pub judged_on: usize,
    /// Mean squared errors; `None` with nothing to judge on, and for a model that was not fitted.
    pub hand_made_error: Option<f64>,
    pub fitted_error: Option<f64>,
}

impl Evidence {
    /// Plays a game of a team against itself for each seed.
    pub fn play(&mut self, team: &Team, rules: &Rules, seeds: &[u64]) -> anyhow::Result<()> {
        let team = team.with_value(Kind::Team, &["tuning", "value", "whim"], EXPLORATION)?;
        let games = seeds.par_iter().map(|seed| track_game(&team, rules, *seed));
        self.0.extend(games.collect::<anyhow::Result<Vec<_>>>()?);
        Ok(())
    }

    /// Adds a match that was played earlier.
    pub fn read(&mut self, game_log: &Path, recordings: &[PathBuf]) -> anyhow::Result<()> {
        self.0.push(recorded::track_match(game_log, recordings)?);
        Ok(())
    }

    /// The text of a models file. The chances come first, as the values are worked back with them.
    pub fn fit(&self) -> anyhow::Result<(String, Vec<Quality>)> {
        let mut models = Models::default();
        let (chances, values) = Subject::ALL.split_at(Subject::Kept as usize);
        for subjects in [chances, values] {
            let trainer = |it: &Subject| (*it, Trainer::new(it.input_names().len(), *it as u64));
            let mut trainers: Vec<_> = subjects.iter().map(trainer).collect();
            for epoch in 0..EPOCHS {
                let rate = FIRST_RATE * (EPOCHS - epoch) as f32 / EPOCHS as f32;
                let train = |(subject, trainer): &mut (Subject, Trainer)| {
                    let mut examples = self.examples(*subject, &models, false);
                    trainer.epoch(&mut examples, rate);
                    (examples.len() >= LEAST_EXAMPLES).then(|| trainer.perceptron.clone())
                };
                let fitted: Vec<_> = trainers.par_iter_mut().map(train).collect();
                for (subject, model) in subjects.iter().zip(fitted) {
                    models.0[*subject as usize] = model;
                }
            }
        }
        // What is judged is what the file holds, with its rounding.
        let text = models.print();
        let models = Models::parse(&Source::new(Kind::Models.name(), &text))?;
        Ok((text, Subject::ALL.map(|subject| self.judge(subject, &models)).into()))
    }

    fn examples(&self, subject: Subject, models: &Models, held_out: bool) -> Vec<Example<'_>> {
        let mut examples = Vec::new();
        for (number, events) in (1..).zip(&self.0) {
            if usize::is_multiple_of(number, HELD_OUT_EVERY) == held_out {
                examples::gather(events, subject, models, &mut examples);
            }
        }
        examples
    }

    fn judge(&self, subject: Subject, models: &Models) -> Quality {
        let examples = self.examples(subject, models, true);
        let error = |model: Option<&Perceptron>| {
            let squares = examples.iter().map(|example| {
                let correction = model.map_or(0.0, |model| model.correction(example.inputs));
                (chance(example.guess + correction) - f64::from(example.outcome)).powi(2)
            });
            (!examples.is_empty()).then(|| squares.sum::<f64>() / examples.len() as f64)
        };
        Quality {
            model: subject.name(),
            fitted_on: self.examples(subject, models, false).len(),
            judged_on: examples.len(),
            hand_made_error: error(None),
            fitted_error: models.of(subject).and_then(|model| error(Some(model))),
        }
    }
}

fn track_game(team: &Team, rules: &Rules, seed: u64) -> anyhow::Result<Vec<Consequence>> {
    let mut game = Game::new([team.lineup(), team.lineup()], rules, seed)?;
    let mut tracker = KickTracker::default();
    while !game.is_over() {
        game.think();
        let brains = PlayerId::all().filter_map(|id| game.player(id)?.brain());
        let attempts = brains.filter_map(Attempt::of).collect();
        game.advance();
        tracker.watch(frame_of(game.field()), attempts);
    }
    Ok(tracker.events)
}
