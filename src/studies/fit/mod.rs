//! Fitting the models of a team's chances and values to matches. `docs/reference/models.md` has the method.

mod examples;
mod kick_tracker;
pub mod lesson;
mod recorded;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use kick_tracker::{Attempt, Consequence, KickTracker};
use rayon::prelude::*;
use reasm_arena::Game;
use reasm_base::files::Source;
use reasm_mind::perceptron::{Example, Perceptron, Trainer};
use reasm_player::models::{Models, Subject};
use reasm_sim::{PlayerId, Rules, frame_of};
use serde::Serialize;

use crate::progress::Progress;
use crate::team::{Kind, Team};

/// The noise on each kick's value in play, so that the models also see the second best kicks.
const EXPLORATION: f64 = 0.1;
/// Passes over the examples, and the learning rate of the first. It falls evenly to nothing.
const EPOCHS: u32 = 12;
const FIRST_RATE: f32 = 0.006;
/// The same for a model that knows much already.
const REFITTING_RATE: f32 = 0.0001;
const CHANCES: [Subject; 5] =
    [Subject::Pass, Subject::Dribble, Subject::Shot, Subject::Hold, Subject::Clear];
const VALUES: [Subject; 2] = [Subject::Kept, Subject::Lost];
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
    pub fn play(
        &mut self,
        team: &Team,
        rules: &Rules,
        seeds: &[u64],
        progress: &Progress,
    ) -> anyhow::Result<()> {
        let team = team.with_value(Kind::Team, &["tuning", "value", "whim"], EXPLORATION)?;
        let games = seeds
            .par_iter()
            .map(|seed| track_game(&team, rules, *seed))
            .inspect(|_| progress.advance());
        self.0.extend(games.collect::<anyhow::Result<Vec<_>>>()?);
        Ok(())
    }

    /// Adds a match that was played earlier.
    pub fn read(&mut self, game_log: &Path, recordings: &[PathBuf]) -> anyhow::Result<()> {
        self.0.push(recorded::track_match(game_log, recordings)?);
        Ok(())
    }

    /// The text of a models file, with the models of kicks fitted on from `start`. The chances come
    /// first, as the values are worked back with them.
    pub fn fit(&self, start: &Models) -> anyhow::Result<(String, Vec<Quality>)> {
        let mut models = start.clone();
        for subjects in [&CHANCES[..], &VALUES] {
            let mut trainers: Vec<_> = subjects.iter().map(|it| trainer(*it, start)).collect();
            for epoch in 0..EPOCHS {
                let train = |(subject, trainer, rate): &mut (Subject, Trainer, f32)| {
                    let mut examples = self.examples(*subject, &models, false);
                    trainer.epoch(&mut examples, *rate * (EPOCHS - epoch) as f32 / EPOCHS as f32);
                    (examples.len() >= LEAST_EXAMPLES).then(|| trainer.perceptron.clone())
                };
                let fitted: Vec<_> = trainers.par_iter_mut().map(train).collect();
                for (subject, model) in subjects.iter().zip(fitted).filter(|it| it.1.is_some()) {
                    models.0[*subject as usize] = model;
                }
            }
        }
        // What is judged is what the file holds, with its rounding.
        let text = models.print();
        let models = Models::parse(&Source::new(Kind::Models.name(), &text))?;
        Ok((text, CHANCES.iter().chain(&VALUES).map(|it| self.judge(*it, &models)).collect()))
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
        let error = |models: &Models| {
            let squares = examples.iter().map(|example| {
                (examples::estimate(models, subject, example.inputs)[0]
                    - f64::from(example.outcomes[0]))
                .powi(2)
            });
            (!examples.is_empty()).then(|| squares.sum::<f64>() / examples.len() as f64)
        };
        Quality {
            model: subject.name(),
            fitted_on: self.examples(subject, models, false).len(),
            judged_on: examples.len(),
            hand_made_error: error(&Models::default()),
            fitted_error: models.of(subject).and_then(|_| error(models)),
        }
    }
}

/// A model to fit, and its first learning rate.
fn trainer(subject: Subject, start: &Models) -> (Subject, Trainer, f32) {
    let (seed, known) = (subject as u64, start.of(subject));
    let untrained = || Perceptron::untrained(subject.cue_names().len(), &[0.0], seed);
    let rate = if known.is_some() { REFITTING_RATE } else { FIRST_RATE };
    (subject, Trainer::new(known.cloned().unwrap_or_else(untrained), seed), rate)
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
