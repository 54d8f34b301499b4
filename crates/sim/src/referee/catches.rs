//! What a goalie may not do with its hands: take a back pass, or use them outside its area.

use reasm_rules::protocol::{Cycle, PlayMode, Side};

use super::Referee;
use super::memory::Passes;
use super::places::{in_penalty_area, onto_pitch, out_of_goal_area, out_of_penalty_area};
use crate::{Field, PlayerId};

impl Passes {
    pub fn forget(&mut self) {
        (self.last, self.before_last) = (None, None);
    }

    pub fn note_touch(&mut self, by: PlayerId) {
        self.touched[by.side().index()] = true;
        if self.touched == [true; 2] {
            self.forget();
        }
    }

    pub fn note_kick(&mut self, by: PlayerId, cycle: Cycle) {
        if self.last != Some(by) {
            self.before_last = self.last.replace(by);
        }
        self.last_at = cycle;
        self.note_touch(by);
    }

    /// The teammate, or the goalie itself, who kicked the ball last.
    fn own_passer(&self, goalie: PlayerId) -> Option<PlayerId> {
        self.last.filter(|passer| passer.side() == goalie.side())
    }

    /// Whether the goalie only kicked a ball that came from an opponent.
    fn stopped_by(&self, goalie: PlayerId) -> bool {
        self.last == Some(goalie) && self.before_last.is_some_and(|p| p.side() != goalie.side())
    }
}

impl Referee {
    pub(super) fn judge_catch(&mut self, field: &mut Field, goalie: PlayerId) {
        if self.call_if_outside_area(field, goalie.side()) {
            return;
        }
        let passes = self.passes;
        // A teammate's kick in the very cycle of the catch is no pass, unless it follows one.
        let scramble = passes.last_at == field.clock.cycle
            && passes.before_last.is_none_or(|kicker| kicker.side() != goalie.side());
        match passes.own_passer(goalie) {
            Some(passer) if field.server.back_passes && !scramble && !passes.stopped_by(goalie) => {
                self.call_back_pass(field, passer);
            }
            _ => self.award_free_kick(field, goalie.side()),
        }
    }

    pub(super) fn judge_parry(&mut self, field: &mut Field, goalie: PlayerId) {
        if self.call_if_outside_area(field, goalie.side()) {
            return;
        }
        match self.passes.own_passer(goalie) {
            Some(passer)
                if field.server.back_passes && self.passes.last_at != field.clock.cycle =>
            {
                if !self.passes.stopped_by(goalie) {
                    self.call_back_pass(field, passer);
                }
            }
            _ => self.passes.forget(),
        }
    }

    /// Stops a goalie who carries the ball out of its area.
    pub(super) fn watch_holder(&mut self, field: &mut Field) {
        self.passes.touched = [false; 2];
        if let Some(holder) = field.ball.holder
            && field.mode != PlayMode::TimeOver
        {
            self.call_if_outside_area(field, holder.side());
        }
    }

    fn call_if_outside_area(&mut self, field: &mut Field, side: Side) -> bool {
        let outside = !in_penalty_area(&field.server, side, field.ball.position);
        if outside {
            let spot = out_of_penalty_area(side, onto_pitch(field.ball.position));
            self.call_fault(field, PlayMode::CatchFault(side), spot);
        }
        outside
    }

    fn call_back_pass(&mut self, field: &mut Field, passer: PlayerId) {
        field[passer].marks.back_pass = true;
        let spot = out_of_goal_area(passer.side(), onto_pitch(field.ball.position));
        self.call_fault(field, PlayMode::BackPass(passer.side()), spot);
    }
}
