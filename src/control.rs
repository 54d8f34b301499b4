//! Taking players of a match over, and giving them orders.
//!
//! ```
//! use reasm::control::{Match, Order};
//!
//! let mut game = Match::new("standing", "standing", 1)?;
//! let mut nine = game.left(9).unwrap();
//! nine.possess();
//! nine.queue(Order::GoTo([-20.0, 10.0]))?;
//! nine.queue(Order::GoTo([-20.0, 0.0]))?;
//! while game.left(9).unwrap().orders().len() > 0 {
//!     game.step();
//! }
//! let mut nine = game.left(9).unwrap();
//! let [x, y] = nine.position();
//! assert!((x + 20.0).hypot(y) < 2.0);
//! nine.hand_back();
//! # Ok::<(), reasm::control::Error>(())
//! ```

use std::path::Path;

use reasm_arena::Game;
pub use reasm_player::Order;
use reasm_player::{Brain, Intervention};
use reasm_rules::protocol::Side;
use reasm_sim::{PlayerId, Rules};

use crate::team::{Extensions, Team};

/// Why a match could not be set up, or an order was not taken.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub struct Error(anyhow::Error);

/// A match on the embedded simulator that goes on a cycle at a time. The same teams, seed and
/// orders give the same match.
pub struct Match(Game);

impl Match {
    /// Seats two teams, each the path of a team file or a shipped name. They kick off by themselves.
    pub fn new(left: impl AsRef<Path>, right: impl AsRef<Path>, seed: u64) -> Result<Self, Error> {
        let installed = Extensions(Extensions::installed());
        Self::with_extensions(left, right, [&installed; 2], seed)
    }

    /// The same, but the left team and the right each have their own extensions, in place of any
    /// that are installed.
    pub fn with_extensions(
        left: impl AsRef<Path>,
        right: impl AsRef<Path>,
        extensions: [&Extensions; 2],
        seed: u64,
    ) -> Result<Self, Error> {
        let seat = || {
            let left = Team::load_with(left, &extensions[0].0)?;
            let right = Team::load_with(right, &extensions[1].0)?;
            let lineups = [&left, &right].map(Team::lineup);
            Game::new(lineups, &Rules::default(), seed)
        };
        seat().map(Self).map_err(Error)
    }

    /// Plays one cycle, unless the match is over.
    pub fn step(&mut self) {
        if !self.is_over() {
            self.0.step();
        }
    }

    /// Whether the final whistle has blown.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The match clock, which stands still before a kick-off.
    pub fn cycle(&self) -> u32 {
        self.0.field().clock.cycle
    }

    /// The goals of the left team and of the right.
    pub fn score(&self) -> [u32; 2] {
        self.0.field().score()
    }

    /// The left team's player with a number from 1 to 11.
    pub fn left(&mut self, number: u8) -> Option<Controller<'_>> {
        Some(Controller { game: &mut self.0, id: PlayerId::new(Side::Left, number)? })
    }

    /// The right team's player with a number from 1 to 11.
    pub fn right(&mut self, number: u8) -> Option<Controller<'_>> {
        Some(Controller { game: &mut self.0, id: PlayerId::new(Side::Right, number)? })
    }
}

/// A handle on one player between two cycles. What is done through it lasts when it is dropped.
///
/// Places are those of the player's belief, in the frame of an [`Order`].
pub struct Controller<'a> {
    game: &'a mut Game,
    id: PlayerId,
}

impl Controller<'_> {
    /// Takes the player over: with no order left, it stands and waits for the next.
    pub fn possess(&mut self) {
        self.give(Intervention::Possess);
    }

    /// Adds an order to the end of the queue. A player who is not possessed goes back to its own
    /// play after the last one.
    ///
    /// # Errors
    /// If the order makes no sense, such as a place off the ground, or the queue is full.
    pub fn queue(&mut self, order: Order) -> Result<(), Error> {
        self.game.intervene(self.id, &Intervention::Queue(order)).map_err(|why| Error(why.into()))
    }

    /// Drops all orders, the one under way too.
    pub fn clear(&mut self) {
        self.give(Intervention::Clear);
    }

    /// Drops all orders, and lets the player decide for itself again.
    pub fn hand_back(&mut self) {
        self.give(Intervention::HandBack);
    }

    /// Whether the player has been taken over and not handed back.
    pub fn is_possessed(&self) -> bool {
        self.brain().possession().is_possessed()
    }

    /// The order under way, and then those that wait.
    pub fn orders(&self) -> impl ExactSizeIterator<Item = &Order> {
        self.brain().possession().orders()
    }

    /// Where the player is.
    pub fn position(&self) -> [f64; 2] {
        self.brain().world().me.position.into()
    }

    /// Where the ball is.
    pub fn ball(&self) -> [f64; 2] {
        self.brain().world().ball.position().into()
    }

    fn give(&mut self, intervention: Intervention) {
        self.game.intervene(self.id, &intervention).expect("a seated player refuses only orders");
    }

    fn brain(&self) -> &Brain {
        self.game.player(self.id).and_then(|player| player.brain()).expect("every seat is taken")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::extend::Action;

    #[test]
    fn each_side_has_its_own_extensions_and_one_with_a_built_in_name_takes_its_place() {
        let directory = tempfile::tempdir().unwrap();
        let team = directory.path().join("team.toml");
        std::fs::write(&team, "network = 'network.toml'").unwrap();
        let network = "module = [{ name = 'stand', when = 'restless' }]\n\
            propositions.restless = { feature = 'mine.restless' }";
        std::fs::write(directory.path().join("network.toml"), network).unwrap();
        let restless = Extensions::new().feature("mine.restless", |_| Some(1.0));
        let left = restless.clone().behavior("STAND", |_| Some(Action::RunTo([-20.0, -20.0])));
        let right = restless.behavior("stand", |_| Some(Action::RunTo([-30.0, -25.0])));
        let mut game = Match::with_extensions(&team, &team, [&left, &right], 1).unwrap();
        let is_near = |player: Option<Controller>, [x, y]: [f64; 2]| {
            let place = player.unwrap().position();
            (place[0] - x).hypot(place[1] - y) < 3.0
        };
        assert!((0..300).any(|_| {
            game.step();
            is_near(game.left(5), [-20.0, -20.0]) && is_near(game.right(5), [-30.0, -25.0])
        }));
        let error = Match::with_extensions(&team, &team, [&left, &Extensions::new()], 1).err();
        assert!(error.unwrap().to_string().contains("mine.restless"));
    }
}
