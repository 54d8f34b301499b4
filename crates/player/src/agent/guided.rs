//! A brain whose choice comes from outside, as a learner's does.

use reasm_rules::protocol::Command;

use super::Brain;
use crate::policy::{ActionKind, BODY_COMMANDS, Numbers, ObservationKind, SKILLS, Skill};
use crate::skills::{look, talk};

/// One cycle's action.
#[derive(Clone, Copy, Debug)]
pub enum Guidance<'a> {
    Commands(&'a [f32]),
    Skill(Skill),
    /// By its place in [`Playbook::body_modules`](crate::Playbook::body_modules).
    Module(usize),
}

impl Brain {
    /// Writes what the player observes, and which of its actions make sense now.
    pub fn observe(
        &self,
        kinds: (ObservationKind, ActionKind),
        numbers: &mut [f32],
        mask: &mut [bool],
    ) {
        let context = self.playbook().context(self.world());
        kinds.0.write(&context.situation, &mut Numbers::new(numbers));
        self.write_mask(kinds.1, &context, mask);
    }

    /// Writes only which of its actions make sense now.
    pub fn mask(&self, actions: ActionKind, mask: &mut [bool]) {
        self.write_mask(actions, &self.playbook().context(self.world()), mask);
    }

    fn write_mask(
        &self,
        actions: ActionKind,
        mut context: &crate::scripts::Context,
        mask: &mut [bool],
    ) {
        let can = |skill: Skill| skill.is_possible(&context.situation);
        match actions {
            ActionKind::Commands => {
                let flags: [_; BODY_COMMANDS] = [
                    true,
                    true,
                    can(Skill::Shoot),
                    can(Skill::Tackle),
                    can(Skill::Catch),
                    can(Skill::LineUp),
                ];
                mask.copy_from_slice(&flags);
            }
            ActionKind::Skills => {
                mask.iter_mut().zip(&*SKILLS).for_each(|(flag, (_, skill))| *flag = can(*skill));
            }
            ActionKind::Modules => {
                let mut next = self.activation().clone();
                next.decide(&self.playbook().network, &mut context);
                for (flag, module) in mask.iter_mut().zip(self.playbook().body_modules()) {
                    *flag = next.executability(module) > 0.0;
                }
                // With no module able to run, any choice leaves the body idle, and one must be made.
                if !mask.contains(&true) {
                    mask.fill(true);
                }
            }
        }
    }

    /// Decides this cycle as it is told, and appends its commands.
    pub fn follow(&mut self, guidance: Guidance, commands: &mut Vec<Command>) {
        match guidance {
            Guidance::Module(place) => {
                let module = self.playbook().body_modules().nth(place);
                self.decide_with(module, commands);
            }
            Guidance::Commands(fields) => self.act(commands, |actor| _ = actor.dictate(fields)),
            Guidance::Skill(skill) => self.act(commands, |actor| {
                actor.use_skill(skill);
                look::look_around(actor.situation, &mut actor.actions);
                talk::talk(actor.situation, &mut actor.actions);
            }),
        }
    }
}
