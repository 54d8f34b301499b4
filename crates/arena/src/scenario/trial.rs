//! Sets a scenario up as a game, and judges how it ends.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::{PlayMode, RefereeCall};
use reasm_sim::{Field, Outbox, PlayerId, Rules, Simulator};
use serde::{Deserialize, Serialize};

use super::ending::Moment;
use super::{PlayerSetup, Scenario};
use crate::{Game, Lineup, Seat, Watcher};

#[derive(Clone, Debug, Serialize, Deserialize)]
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
        self.judge(game.field(), game.calls(), if game.is_over() { self.cycles } else { cycles })
    }

    /// The same for a field, and the referee's calls in its last step.
    pub fn judge(
        &self,
        field: &Field,
        calls: &[RefereeCall],
        cycles: u32,
    ) -> Option<(bool, String)> {
        let is_last = cycles >= self.cycles || field.mode == PlayMode::TimeOver;
        let moment = Moment { field, calls, is_last };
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

    /// Whether it has this player send no command.
    pub fn is_standing(&self, id: PlayerId) -> bool {
        self.players.iter().any(|player| player.id == id && player.standing)
    }

    /// The steps for which players look round the frozen scene.
    pub fn warm_up(&self) -> u32 {
        self.warm_up
    }

    /// Puts everything in its place, at rest.
    pub fn set_scene(&self, seed: u64, simulator: &mut Simulator, out: &mut impl Outbox) {
        simulator.resume(self.time, self.score, out);
        self.scene(seed).place(simulator, out, false);
        simulator.call_for_scene(self.mode, out);
    }

    /// Sets the scene moving, after the warm-up.
    pub fn release(&self, seed: u64, simulator: &mut Simulator, out: &mut impl Outbox) {
        self.scene(seed).place(simulator, out, true);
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
        let (simulator, clients) = game.trainer();
        self.set_scene(seed, simulator, clients);
        game.look_round(self.warm_up);
        let (simulator, clients) = game.trainer();
        self.release(seed, simulator, clients);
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
    fn place(&self, simulator: &mut Simulator, clients: &mut impl Outbox, moving: bool) {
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
