//! The referee. Each file keeps one law; this one hands them the events in the server's order,
//! which decides the call when two laws apply in one cycle.

mod catches;
mod fouls;
mod illegal_defence;
mod keepaway;
mod line_up;
mod lines;
mod memory;
mod modes;
mod monitor_calls;
mod offside;
mod places;
mod restarts;
mod shoot_out;
mod spacing;
mod timekeeping;

pub(super) use fouls::show_card;
pub(super) use memory::Referee;
pub use modes::{
    is_shoot_out, leads_to_indirect_kick, offender, penalty_turn, stops_the_clock, taker,
};
pub(super) use places::{half_of, past_goal_line, past_touch_line};
use reasm_base::geometry::Point;
use reasm_rules::protocol::{PlayMode, RefereeCall, ServerParams, Side};
pub(super) use timekeeping::Periods;

use super::{Field, Luck, PlayerId, collisions};

/// The steps from a fault to its free kick.
const FAULT_WAIT: u32 = 30;
/// For so many last steps of that wait, the offenders are kept away from the ball.
const CLEARING_STEPS: u32 = 5;

impl Referee {
    pub fn new(server: &ServerParams) -> Self {
        let absent = server.coach && !server.coach_w_referee;
        Self { absent, restart_side: Some(Side::Left), ..Self::default() }
    }

    /// Looks at the field after a step.
    pub fn review(&mut self, field: &mut Field, luck: &mut impl Luck) {
        if self.absent {
            return;
        }
        self.keep_time(field);
        self.watch_stuck_ball(field);
        self.watch_offside(field);
        self.watch_restart(field);
        self.watch_lines(field);
        if !matches!(field.mode, PlayMode::Offside(_)) {
            self.wait_out_fault(field);
        }
        self.watch_holder(field);
        self.watch_defence(field);
        self.watch_keepaway(field);
        self.run_shoot_out(field, luck);
        self.ball_before = field.ball.position;
    }

    /// A kick, or a tackle with whether it was a deliberate foul, pushed the ball so hard.
    pub fn ball_played(
        &mut self,
        field: &mut Field,
        by: PlayerId,
        strength: f64,
        tackle: Option<bool>,
        luck: &mut impl Luck,
    ) {
        if self.absent {
            return;
        }
        if is_shoot_out(field.mode) {
            return self.penalty_played(field, by, tackle, luck);
        }
        self.mark_offside(field, by, strength);
        self.restart_kicked(field, by);
        self.touches.note(field, by, strength);
        self.passes.note_kick(by, field.clock.cycle);
        self.packing.note_kick(by.side(), field.clock.cycle);
        // Keepaway knows no fouls.
        if let Some(meant) = tackle.filter(|_| !field.server.keepaway) {
            self.judge_tackle(field, by, meant, luck);
        }
    }

    pub fn ball_caught(&mut self, field: &mut Field, by: PlayerId, luck: &mut impl Luck) {
        let shoot_out = is_shoot_out(field.mode);
        if !shoot_out {
            field.announce(RefereeCall::GoalieCatch(by.side()));
        }
        self.part_bodies(field);
        self.ball_touched(field, by);
        if shoot_out {
            self.penalty_handled(field, by, luck);
        } else if !self.absent {
            self.judge_catch(field, by);
        }
        if matches!(field.mode, PlayMode::FreeKick(_)) {
            field.ball.holder = Some(by);
        }
    }

    /// A catch reached the ball but did not hold it.
    pub fn ball_parried(&mut self, field: &mut Field, by: PlayerId, luck: &mut impl Luck) {
        self.ball_touched(field, by);
        if is_shoot_out(field.mode) {
            self.penalty_handled(field, by, luck);
        } else if !self.absent {
            self.judge_parry(field, by);
        }
    }

    /// Resolves collisions, and judges those with the ball.
    pub fn part_bodies(&mut self, field: &mut Field) {
        collisions::resolve(field, |field, by| self.ball_touched(field, by));
    }

    fn ball_touched(&mut self, field: &mut Field, by: PlayerId) {
        if self.absent || is_shoot_out(field.mode) {
            return;
        }
        self.mark_offside(field, by, 0.0);
        self.restart_touched(field, by);
        self.touches.note(field, by, 0.0);
        self.passes.note_touch(by);
    }

    pub fn set_mode(&mut self, field: &mut Field, mode: PlayMode) {
        field.mode = mode;
        if mode != PlayMode::PlayOn {
            self.offside.forget();
            self.passes.forget();
        }
        if stops_the_clock(mode) {
            self.waited = 0;
        }
        if !self.absent {
            self.prepare_restart(field, mode);
            self.start_keepaway(field);
        }
        self.touches.mode_changed(mode);
        self.prepare_penalty(&field.server, mode);
        if mode == PlayMode::DropBall || taker(mode).is_some() {
            self.restart_side = taker(mode);
        } else if let PlayMode::IllegalDefense(offender) = mode {
            self.restart_side = Some(offender.other());
        }
        // A goal is announced with its score instead.
        if !matches!(mode, PlayMode::AfterGoal(_)) {
            field.announce(RefereeCall::Mode(mode));
        }
    }

    /// Puts the ball down for a mode that somebody else has called.
    pub fn follow_call(&mut self, field: &mut Field, mode: PlayMode, at: Point) {
        self.award(field, mode, taker(mode), at);
    }

    /// Puts the ball down and stops play, in favour of a side.
    fn award(&mut self, field: &mut Field, mode: PlayMode, to: Option<Side>, at: Point) {
        field.ball.holder = None;
        field.ball.place(at);
        self.restart_side = to;
        self.set_mode(field, mode);
    }

    /// Stops play for a fault by the side that `mode` names.
    fn call_fault(&mut self, field: &mut Field, mode: PlayMode, at: Point) {
        self.award(field, mode, offender(mode).map(Side::other), at);
    }

    /// Counts a step of the pause after a fault, and gives the free kick at its end.
    fn wait_out_fault(&mut self, field: &mut Field) {
        let mode = field.mode;
        let Some(offender) = offender(mode) else { return };
        self.waited += 1;
        if self.waited > FAULT_WAIT - CLEARING_STEPS {
            self.clear_from_ball(field, Some(offender));
        }
        if matches!(mode, PlayMode::Offside(_)) {
            self.offside.herd_back(field, offender);
        }
        if self.waited > FAULT_WAIT {
            let kick = if leads_to_indirect_kick(field) {
                PlayMode::IndirectFreeKick
            } else {
                PlayMode::FreeKick
            };
            self.set_mode(field, kick(offender.other()));
        }
    }
}
