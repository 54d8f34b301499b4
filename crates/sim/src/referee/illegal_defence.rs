//! Illegal defence: too many players before their own goal, for too long, while the others attack.

use reasm_rules::physics::illegal_defence::{DefenceZone, FREE_KICK_SPOT};
use reasm_rules::protocol::{Cycle, PlayMode, Side};

use super::Referee;
use super::memory::Packing;
use crate::{Field, Player};

impl Packing {
    pub fn note_kick(&mut self, by: Side, cycle: Cycle) {
        let contested = self.kicked_at.replace(cycle) == Some(cycle) && self.attackers != Some(by);
        self.attackers = (!contested).then_some(by);
    }
}

impl Referee {
    pub(super) fn watch_defence(&mut self, field: &mut Field) {
        let Some(zone) = DefenceZone::of(&field.server) else { return };
        if field.mode != PlayMode::PlayOn {
            return;
        }
        for side in Side::BOTH {
            let attacked = self.packing.attackers == Some(side.other())
                && field.ball.position.x * side.sign() < 0.0;
            let packs = |player: &Player| attacked && zone.contains(player.position * side.sign());
            let steps = &mut self.packing.steps[side.index()];
            if field.team(side).filter(|player| packs(player)).count() < zone.too_many {
                *steps = 0;
                continue;
            }
            field.team_mut(side).for_each(|player| player.marks.illegal_defence = packs(player));
            *steps += 1;
            if *steps >= zone.steps {
                *steps = 0;
                self.call_fault(
                    field,
                    PlayMode::IllegalDefense(side),
                    FREE_KICK_SPOT * side.sign(),
                );
            }
        }
    }
}
