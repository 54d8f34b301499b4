//! Searching for better numbers by playing games.

use std::cell::{Cell, RefCell};

use cmaes::{CMAESOptions, DVector, Mode};

use super::{Contest, Journal, Knobs, Opponent};
use crate::analysis::Estimate;
use crate::series::Measure;
use crate::team::Team;

/// The paper's number of values for each parameter.
const SWEEP_VALUES: u32 = 11;
/// The sweep has settled when no value moves this share of its range, less a margin for rounding.
const SETTLED: f64 = 0.1 - 1e-3;
/// CMA-ES starts with steps of this share of each range.
const FIRST_STEP: f64 = 0.25;
/// Goals per game that a candidate loses for lying a whole range outside the box.
const OUTSIDE_PENALTY: f64 = 10.0;
/// The fitness of numbers that the files refuse together.
const REFUSED: f64 = -1000.0;

pub struct Search<'a> {
    pub knobs: &'a Knobs,
    pub contest: &'a Contest,
    pub journal: &'a Journal,
    /// Without one, the sweep plays its best team so far, and CMA-ES the team that it started from.
    pub opponent: Option<&'a Opponent>,
    pub measure: Measure,
    pub first_seed: u64,
    /// For each candidate.
    pub games: u32,
    /// Passes of the sweep, or generations.
    pub rounds: u32,
}

/// One candidate's games.
pub struct Trial {
    pub round: u32,
    /// The knob that a sweep was varying.
    pub knob: Option<usize>,
    pub values: Vec<f64>,
    pub goal_difference: Estimate,
}

pub struct Found {
    pub values: Vec<f64>,
    pub trials: Vec<Trial>,
    /// Whether the search stopped by itself, before its last round.
    pub settled: bool,
}

impl Search<'_> {
    /// The seeds of a round, which all its candidates share so that they meet the same luck.
    fn seeds(&self, round: u32) -> Vec<u64> {
        let first = self.first_seed.wrapping_add(u64::from(round) * u64::from(self.games));
        (0..self.games).map(|game| first.wrapping_add(game.into())).collect()
    }

    /// Tells the progress bar the most games that the search can take.
    fn expect(&self, candidates_in_a_round: usize) {
        self.journal
            .progress
            .expect(candidates_in_a_round * self.rounds as usize * self.games as usize);
    }

    /// The first seed that no round uses.
    pub fn fresh_seed(&self) -> u64 {
        self.seeds(self.rounds)[0]
    }

    /// `None` if the values do not load together.
    fn try_out(
        &self,
        values: &[f64],
        own_kind: &Team,
        seeds: &[u64],
    ) -> anyhow::Result<Option<Estimate>> {
        let Ok(team) = self.knobs.team(values) else { return Ok(None) };
        let own_kind = Opponent::Ours(own_kind.clone());
        let opponent = self.opponent.unwrap_or(&own_kind);
        let games = opponent.play(&team, (self.contest, self.journal), self.measure, seeds)?;
        Ok(Some(games.into_iter().map(|[ours, theirs]| ours - theirs).collect()))
    }

    /// The paper's method: each knob in turn takes the best of eleven values.
    pub fn sweep(&self) -> anyhow::Result<Found> {
        let mut found = Found { values: self.knobs.start(), trials: Vec::new(), settled: false };
        self.expect(
            self.knobs.list.len() * (SWEEP_VALUES as usize + usize::from(self.opponent.is_some())),
        );
        for round in 1..=self.rounds {
            found.settled = true;
            for (index, knob) in self.knobs.list.iter().enumerate() {
                let (before, own_kind) = (found.values.clone(), self.knobs.team(&found.values)?);
                // The value in place is level with itself, and keeps its place unless it is beaten.
                let mut best = match self.opponent {
                    Some(_) => {
                        self.try_out(&before, &own_kind, &self.seeds(0))?.and_then(|own| own.mean())
                    }
                    None => Some(0.0),
                };
                for step in 0..SWEEP_VALUES {
                    let mut values = before.clone();
                    values[index] = knob.at(f64::from(step) / f64::from(SWEEP_VALUES - 1));
                    let Some(goal_difference) = self.try_out(&values, &own_kind, &self.seeds(0))?
                    else {
                        continue;
                    };
                    if goal_difference.mean() > best {
                        (best, found.values[index]) = (goal_difference.mean(), values[index]);
                    }
                    found.trials.push(Trial { round, knob: Some(index), values, goal_difference });
                }
                found.settled &=
                    (knob.share(found.values[index]) - knob.share(before[index])).abs() < SETTLED;
                let tell =
                    || tracing::info!("pass {round}: {} = {}", knob.name, found.values[index]);
                self.journal.progress.aside(tell);
            }
            if found.settled {
                break;
            }
        }
        Ok(found)
    }

    /// CMA-ES over all knobs at once. The answer is its final mean, as its best candidate is mostly luck.
    pub fn cma_es(&self) -> anyhow::Result<Found> {
        let (knobs, own_kind) = (&self.knobs.list, self.knobs.team(&self.knobs.start())?);
        let values_at = |shares: &DVector<f64>| -> Vec<f64> {
            knobs.iter().zip(shares.iter()).map(|(knob, &share)| knob.at(share)).collect()
        };
        let (round, trials, failure) = (Cell::new(0), RefCell::new(Vec::new()), RefCell::new(None));
        let fitness = |shares: &DVector<f64>| {
            let values = values_at(shares);
            let outside: f64 =
                shares.iter().map(|share| (share - share.clamp(0.0, 1.0)).abs()).sum();
            let tried = self.try_out(&values, &own_kind, &self.seeds(round.get() - 1));
            let Ok(Some(goal_difference)) = tried.map_err(|error| failure.replace(Some(error)))
            else {
                return REFUSED;
            };
            trials.borrow_mut().push(Trial {
                round: round.get(),
                knob: None,
                values,
                goal_difference,
            });
            goal_difference.mean().unwrap_or(REFUSED) - OUTSIDE_PENALTY * outside
        };
        let start: Vec<_> =
            knobs.iter().map(|knob| knob.share(knob.start).clamp(0.0, 1.0)).collect();
        let options =
            CMAESOptions::new(start, FIRST_STEP).mode(Mode::Maximize).seed(self.first_seed);
        let mut optimiser = options
            .build(fitness)
            .map_err(|error| anyhow::anyhow!("CMA-ES cannot start: {error:?}"))?;
        self.expect(optimiser.parameters().lambda());
        let mut settled = false;
        while round.get() < self.rounds && !settled {
            round.set(round.get() + 1);
            settled = optimiser.next().is_some();
            failure.take().map_or(Ok(()), Err)?;
            let tell =
                || tracing::info!("generation {}: {:?}", round.get(), values_at(optimiser.mean()));
            self.journal.progress.aside(tell);
        }
        Ok(Found { values: values_at(optimiser.mean()), trials: trials.take(), settled })
    }
}
