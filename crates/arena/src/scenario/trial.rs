//! Sets a scenario up as a game, and judges how it ends.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_sim::PlayerId;
use reasm_sim::Rules;
use serde::Serialize;

use super::ending::Moment;
use super::{PlayerSetup, Scenario};
use crate::{Game, Lineup, Seat, Watcher};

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

impl Scenario {
    /// Plays a staged game until its trial ends.
    pub fn play_out<W: Watcher>(&self, game: &mut Game<W>) -> Trial {
        let mut cycles = 0;
        loop {
            game.step();
            cycles += 1;
            if let Some((success, ending)) = self.verdict(game, cycles) {
                return Trial { seed: game.seed(), success, ending, cycles };
            }
        }
    }

    /// If the step just played ends the trial: whether it is a success, and the name of its ending.
    pub fn verdict<W: Watcher>(&self, game: &Game<W>, cycles: u32) -> Option<(bool, String)> {
        let is_last = cycles >= self.cycles || game.is_over();
        let moment = Moment { field: game.field(), calls: game.calls(), is_last };
        let failure = || self.failure.met(&moment).or_else(|| is_last.then(|| "timeout".into()));
        let success = self.success.met(&moment).map(|ending| (true, ending));
        success.or_else(|| Some((false, failure()?)))
    }

    /// A game at the scenario's first cycle, with players who have had a look round.
    pub fn stage<W: Watcher>(
        &self,
        teams: [Lineup; 2],
        seed: u64,
        watcher: W,
    ) -> anyhow::Result<Game<W>> {
        self.stage_under(&self.rules, teams, seed, watcher)
    }

    /// Those whom it puts on the pitch.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.players.iter().map(|player| player.id)
    }

    pub(crate) fn stage_under<W: Watcher>(
        &self,
        rules: &Rules,
        teams: [Lineup; 2],
        seed: u64,
        watcher: W,
    ) -> anyhow::Result<Game<W>> {
        let mut lineups = teams.clone().map(Lineup::emptied);
        for PlayerSetup { id, standing, .. } in &self.players {
            let (side, place) = (id.side().index(), usize::from(id.unum()) - 1);
            lineups[side].seats[place] = match teams[side].seats[place] {
                Seat::Playing if *standing => Seat::Standing,
                seat => seat,
            };
        }
        let mut game = Game::watched(lineups, rules, seed, watcher)?;
        let scene = self.scene(seed);
        let (simulator, clients) = game.trainer();
        simulator.resume(self.time, self.score, clients);
        scene.place(&mut game, false);
        let (simulator, clients) = game.trainer();
        simulator.call_for_scene(self.mode, clients);
        game.look_round(self.warm_up);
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
    fn place(&self, game: &mut Game<impl Watcher>, moving: bool) {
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
