//! One trial of a scenario, for teams that play over UDP.

use reasm_arena::scenario::{Scenario, Trial};
use reasm_rules::protocol::{Command, PlayMode};
use reasm_sim::{Client, PlayerId, Simulator};

use super::post::Post;

pub struct Director {
    scenario: Scenario,
    seed: u64,
    /// Since the scene was set.
    steps: Option<u32>,
    pub(super) trial: Option<Trial>,
}

impl Director {
    pub fn new(scenario: Scenario, seed: u64) -> Self {
        Self { scenario, seed, steps: None, trial: None }
    }

    /// Whether the scene lets a player do this now.
    pub(super) fn allows(&self, id: PlayerId, command: &Command) -> bool {
        let is_frozen = |steps| steps < self.scenario.warm_up() || self.scenario.is_standing(id);
        !(matches!(command, Command::Body(_)) && self.steps.is_some_and(is_frozen))
    }

    /// To be called after each step. The scene takes the kick-off's place, so that both teams have
    /// arrived whole and have their player types.
    pub(super) fn direct(&mut self, simulator: &mut Simulator, post: &mut Post) {
        let (Self { scenario, seed, .. }, calls) = (&*self, std::mem::take(&mut post.calls));
        let steps = match self.steps {
            _ if self.trial.is_some() => return,
            None if simulator.field().mode == PlayMode::BeforeKickOff => return,
            None => {
                for id in PlayerId::all().filter(|id| scenario.players().all(|it| it != *id)) {
                    simulator.leave(Client::Player(id));
                    post.dismiss(Client::Player(id));
                }
                scenario.set_scene(*seed, simulator, post);
                0
            }
            Some(steps) => steps + 1,
        };
        match steps.checked_sub(scenario.warm_up()) {
            None => {}
            Some(0) => scenario.release(*seed, simulator, post),
            Some(cycles) => {
                if let Some((success, ending)) = scenario.judge(simulator.field(), &calls, cycles) {
                    self.trial = Some(Trial { seed: *seed, success, ending, cycles });
                    simulator.change_mode(PlayMode::TimeOver, post);
                }
            }
        }
        self.steps = Some(steps);
    }
}
