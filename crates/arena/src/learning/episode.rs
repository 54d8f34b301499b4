//! One episode: the caller's seats observe, the caller acts, and the game steps.

use std::sync::Arc;

use reasm_player::Guidance;
use reasm_player::policy::{ActionKind, Numbers, ObservationKind, SKILLS, commands_of};
use reasm_rules::protocol::Side;
use reasm_sim::Field;

use super::state::{SHARED, Truth};
use super::task::End;
use super::{Setup, Sight};
use crate::{Game, Watcher};

/// Between two calls, the cycle is open: the caller's seats have their senses, and wait for an action.
#[derive(Clone)]
pub struct Episode<W = ()> {
    setup: Arc<Setup>,
    game: Game<W>,
    steps: u32,
    untouched_steps: u32,
    has_ended: bool,
}

/// What one step came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The left team's. The right team gets its negative.
    pub reward: f32,
    pub end: Option<End>,
    /// A bit for each player, by its index, who moved the ball with a kick or a tackle.
    pub kickers: u32,
    pub ball: [f32; 2],
    pub score: [u32; 2],
    pub steps: u32,
}

impl<W: Watcher> Episode<W> {
    pub fn new(setup: &Arc<Setup>, seed: u64, watcher: W) -> anyhow::Result<Self> {
        let mut game = setup.task.stage(setup.lineups.clone(), &setup.rules, seed, watcher)?;
        if setup.sight == Sight::Own(ObservationKind::Senses) {
            setup.seats.iter().for_each(|&id| game.keep_senses(id));
        }
        game.think();
        Ok(Self { setup: Arc::clone(setup), game, steps: 0, untouched_steps: 0, has_ended: false })
    }

    pub fn seed(&self) -> u64 {
        self.game.seed()
    }

    pub fn field(&self) -> &Field {
        self.game.field()
    }

    pub fn into_game(self) -> Game<W> {
        self.game
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The truth in the left team's frame, for a centralised critic.
    pub fn state(&self) -> [f32; SHARED] {
        Truth::of(self.field()).shared_by(Side::Left)
    }

    /// Fills in each seat's observation and mask.
    pub fn observe(&self, numbers: &mut [f32], masks: &mut [bool]) {
        let Setup { seats, sight, actions, observation_names, mask_names, .. } = &*self.setup;
        let rows = numbers.chunks_exact_mut(observation_names.len());
        let rows = seats.iter().zip(rows.zip(masks.chunks_exact_mut(mask_names.len())));
        let brain = |id| self.game.player(id).and_then(|player| player.brain());
        if let Sight::Own(kind) = *sight {
            for (&id, (numbers, mask)) in rows {
                brain(id).expect("a guided seat").observe((kind, *actions), numbers, mask);
            }
            return;
        }
        let truth = Truth::of(self.field());
        let shared = Side::BOTH.map(|side| truth.shared_by(side));
        for (&id, (numbers, mask)) in rows {
            let mut sheet = Numbers::new(numbers);
            let possible = truth.own(id, &mut sheet);
            sheet.rest().copy_from_slice(&shared[id.side().index()]);
            match brain(id) {
                Some(brain) => brain.mask(*actions, mask),
                None => mask.copy_from_slice(&possible),
            }
        }
    }

    /// Plays a cycle for each set of actions.
    pub fn replay(&mut self, actions: &[f32]) -> anyhow::Result<()> {
        for actions in actions.chunks_exact(self.setup.seats.len() * self.setup.action_size()) {
            self.setup.check(actions)?;
            self.step(actions);
        }
        Ok(())
    }

    /// Plays a cycle with an action for each seat, which [`Setup::check`] has accepted.
    pub(super) fn step(&mut self, actions: &[f32]) -> Outcome {
        let (setup, game) = (&*self.setup, &mut self.game);
        for (&id, action) in setup.seats.iter().zip(actions.chunks_exact(setup.action_size())) {
            match (setup.sight, setup.actions) {
                (Sight::State, ActionKind::Commands) => game.command(id, |field, commands| {
                    commands_of(action, &field.server, field[id].view_width, |it| {
                        commands.push(it)
                    });
                }),
                (_, ActionKind::Commands) => game.guide(id, Guidance::Commands(action)),
                (_, ActionKind::Skills) => {
                    game.guide(id, Guidance::Skill(SKILLS[action[0] as usize].1))
                }
                (_, ActionKind::Modules) => game.guide(id, Guidance::Module(action[0] as usize)),
            }
        }
        let before = game.field().score();
        game.advance();
        let (field, score) = (game.field(), game.field().score());
        let kickers = field.active().filter(|player| player.marks.struck_ball);
        let kickers = kickers.fold(0, |bits, player| bits | 1 << player.id.index());
        self.steps += 1;
        self.untouched_steps = if kickers == 0 { self.untouched_steps + 1 } else { 0 };
        let end = setup.task.end(game, self.steps, self.untouched_steps);
        let reward = setup.task.reward([0, 1].map(|side| score[side] - before[side]), end.as_ref());
        let ball = field.ball.position.to_f32().to_array();
        self.has_ended = end.is_some();
        game.think();
        Outcome { reward, end, kickers, ball, score, steps: self.steps }
    }
}
