//! Plays a scenario over many seeds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;
use statrs::distribution::{Beta, ContinuousCDF};

use super::event::Moment;
use super::{PlayerSetup, Scenario};
use crate::files::{Claim, FileError};
use crate::geometry::{Point, Polar, Vector};
use crate::lab::embedded::{Game, Lineup, Outputs, Seat};
use crate::protocol::{Command, TEAM_SIZE};
use crate::sim::PlayerId;
use crate::team::Team;

/// What a 95% interval leaves out at each end.
const TAIL: f64 = 0.025;

/// How a scenario went.
#[derive(Clone, Debug, Serialize)]
pub struct Trials {
    pub successes: u32,
    pub success_rate: f64,
    /// The Clopper-Pearson interval of the rate.
    pub ci95: [f64; 2],
    /// How often each event ended a trial.
    pub endings: BTreeMap<String, u32>,
    pub trials: Vec<Trial>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    pub seed: u64,
    pub success: bool,
    pub ending: String,
    pub cycles: u32,
}

/// A scenario's places as one seed shifts them.
struct Scene {
    ball: (Point, Vector),
    players: Vec<PlayerSetup>,
}

/// Where each trial leaves `STEM-SEED.rcg` and `.rcl`.
pub struct TrialLogs {
    pub stem: PathBuf,
    pub claim: Claim,
}

impl TrialLogs {
    /// Refuses seeds whose logs would replace somebody else's.
    pub fn check(&self, seeds: impl Iterator<Item = u64>) -> Result<(), FileError> {
        seeds.flat_map(|seed| self.paths(seed)).try_for_each(|path| self.claim.check(&path))
    }

    fn paths(&self, seed: u64) -> [PathBuf; 2] {
        ["rcg", "rcl"].map(|ending| {
            let mut name = self.stem.as_os_str().to_owned();
            name.push(format!("-{seed}.{ending}"));
            name.into()
        })
    }
}

impl Scenario {
    /// Plays a trial for each seed.
    pub fn play(
        &self,
        teams: [&Team; 2],
        seeds: impl Iterator<Item = u64>,
        logs: Option<&TrialLogs>,
    ) -> anyhow::Result<Trials> {
        let trial = |seed| {
            let outputs = Outputs { logs: logs.map(|logs| logs.paths(seed)), recordings: None };
            let trial = self.trial(teams, seed, &outputs)?;
            if let Some(logs) = logs {
                logs.paths(seed).iter().try_for_each(|path| logs.claim.sign(path))?;
            }
            Ok(trial)
        };
        Ok(Trials::of(seeds.map(trial).collect::<anyhow::Result<_>>()?))
    }

    fn trial(&self, teams: [&Team; 2], seed: u64, outputs: &Outputs) -> anyhow::Result<Trial> {
        let mut game = self.stage(teams, seed, outputs)?;
        let mut cycles = 0;
        let (success, ending) = loop {
            game.step();
            cycles += 1;
            let is_last = cycles >= self.cycles || game.is_over();
            let moment = Moment { field: game.field(), calls: game.calls(), is_last };
            if let Some(ending) = self.success.met(&moment) {
                break (true, ending);
            }
            if let Some(ending) =
                self.failure.met(&moment).or_else(|| is_last.then(|| "timeout".into()))
            {
                break (false, ending);
            }
        };
        game.finish()?;
        Ok(Trial { seed, success, ending, cycles })
    }

    /// A game at the scenario's first cycle, with players who have had a look round.
    pub fn stage(&self, teams: [&Team; 2], seed: u64, outputs: &Outputs) -> anyhow::Result<Game> {
        let mut lineups =
            teams.map(|team| Lineup { team, seats: [Seat::Empty; TEAM_SIZE], coach: false });
        for PlayerSetup { id, standing, .. } in &self.players {
            let seat = if *standing { Seat::Standing } else { Seat::Playing };
            lineups[id.side().index()].seats[usize::from(id.unum()) - 1] = seat;
        }
        let mut game = Game::new(lineups, &self.rules, seed, outputs)?;
        let scene = self.scene(seed);
        let (simulator, clients) = game.trainer();
        simulator.resume(self.time, self.score, clients);
        scene.place(&mut game, false);
        let (simulator, clients) = game.trainer();
        simulator.call_for_scene(self.mode, clients);
        for _ in 0..self.warm_up {
            game.think();
            for id in PlayerId::all() {
                game.commands_mut(id)
                    .into_iter()
                    .for_each(|it| it.retain(|c| !matches!(c, Command::Body(_))));
            }
            game.advance();
        }
        scene.place(&mut game, true);
        Ok(game)
    }

    fn scene(&self, seed: u64) -> Scene {
        let mut dice = Pcg32::seed_from_u64(!seed);
        let mut shift = |most: f64| {
            Vector::new(dice.random_range(-most..=most), dice.random_range(-most..=most))
        };
        let (position, velocity) =
            self.ball.starts[(seed % self.ball.starts.len() as u64) as usize];
        let ball = (position + shift(self.ball.jitter), velocity);
        let shifted = |setup: &PlayerSetup| PlayerSetup {
            position: setup.position + shift(setup.jitter),
            ..*setup
        };
        Scene { ball, players: self.players.iter().map(shifted).collect() }
    }
}

impl Scene {
    /// Puts everything in its place at rest, or once it is there, sets it `moving`.
    fn place(&self, game: &mut Game, moving: bool) {
        let (simulator, clients) = game.trainer();
        if moving {
            simulator.move_ball(simulator.field().ball.position, self.ball.1);
        } else {
            simulator.move_ball(self.ball.0, Vector::zero());
        }
        for setup in &self.players {
            if moving {
                let position = simulator.field()[setup.id].position;
                simulator.move_player(setup.id, position, None, Some(setup.velocity), clients);
            } else {
                let body = setup.body.unwrap_or((self.ball.0 - setup.position).direction());
                simulator.move_player(setup.id, setup.position, Some(body), None, clients);
            }
            setup.stamina.into_iter().for_each(|level| simulator.set_stamina(setup.id, level));
        }
    }
}

impl Trials {
    fn of(trials: Vec<Trial>) -> Self {
        let mut endings = BTreeMap::new();
        trials.iter().for_each(|trial| *endings.entry(trial.ending.clone()).or_default() += 1);
        let successes = trials.iter().filter(|trial| trial.success).count() as u32;
        let (won, lost) = (f64::from(successes), trials.len() as f64 - f64::from(successes));
        // With no success, or no failure, that end of the interval is the end of the scale.
        let quantile = |a, b, at, end| Beta::new(a, b).map_or(end, |beta| beta.inverse_cdf(at));
        let ci95 =
            [quantile(won, lost + 1.0, TAIL, 0.0), quantile(won + 1.0, lost, 1.0 - TAIL, 1.0)];
        Self { successes, success_rate: won / (won + lost).max(1.0), ci95, endings, trials }
    }
}
