//! The ball over a line: goals, corners, goal kicks and kick-ins.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::HALF_WIDTH;
use reasm_rules::protocol::{PlayMode, RefereeCall, Side};

use super::memory::Touches;
use super::places::{
    from_goal_line, goal_entered, half_of, on_wing_of, onto_pitch, past_goal_line, past_touch_line,
};
use super::{Periods, Referee, is_shoot_out};
use crate::{Field, PlayerId};

/// The steps from a goal to the kick-off.
const GOAL_WAIT: u32 = 50;

impl Touches {
    pub fn note(&mut self, field: &Field, by: PlayerId, strength: f64) {
        if past_goal_line(&field.server, field.ball.position) {
            return;
        }
        if field.mode == PlayMode::PlayOn && self.indirect_taker.is_some_and(|taker| taker != by) {
            self.indirect = false;
        }
        self.indirect_taker = self.indirect.then_some(by);
        let cycle = field.clock.cycle;
        if cycle > self.cycle || (cycle == self.cycle && strength >= self.strength) {
            (self.side, self.cycle, self.strength) = (Some(by.side()), cycle, strength);
        }
    }

    pub fn mode_changed(&mut self, mode: PlayMode) {
        if mode != PlayMode::PlayOn {
            self.side = None;
        }
        if !matches!(mode, PlayMode::PlayOn | PlayMode::DropBall) {
            self.indirect = matches!(mode, PlayMode::IndirectFreeKick(_));
            self.indirect_taker = None;
        }
    }
}

impl Referee {
    pub(super) fn watch_lines(&mut self, field: &mut Field) {
        let ball = field.ball.position;
        match field.mode {
            PlayMode::TimeOver => {}
            mode if is_shoot_out(mode) => {}
            PlayMode::AfterGoal(scorer) => {
                self.waited += 1;
                if self.waited > GOAL_WAIT {
                    let side = scorer.other();
                    self.award(field, PlayMode::KickOff(side), Some(side), Point::origin());
                    self.line_up_for_kick_off(field);
                }
            }
            _ if past_goal_line(&field.server, ball) => self.judge_goal_line(field, half_of(ball)),
            _ if past_touch_line(&field.server, ball) => match self.touches.side.map(Side::other) {
                Some(side) => {
                    self.award(field, PlayMode::KickIn(side), Some(side), onto_pitch(ball))
                }
                None => self.award_drop_ball(field),
            },
            _ => {}
        }
    }

    fn judge_goal_line(&mut self, field: &mut Field, defenders: Side) {
        let (ball, attackers) = (field.ball.position, defenders.other());
        let carried_in = field.ball.holder.is_some_and(|holder| holder.side() == attackers);
        let entered = goal_entered(&field.server, self.ball_before, ball).is_some();
        if entered && !self.touches.indirect && !carried_in {
            self.award_goal(field, attackers);
        } else if self.touches.side == Some(defenders) {
            let margin = field.server.ckick_margin;
            let corner = Point::new(
                from_goal_line(defenders, margin),
                on_wing_of(ball, HALF_WIDTH - margin),
            );
            self.award(field, PlayMode::CornerKick(attackers), Some(attackers), corner);
        } else if field.ball.holder.is_none() {
            self.award_goal_kick(field, defenders);
        }
    }

    fn award_goal(&mut self, field: &mut Field, side: Side) {
        let goals = &mut field.squads[side.index()].goals;
        *goals += 1;
        let call = RefereeCall::Goal { side, score: *goals };
        field.announce(call);
        let golden = field.server.golden_goal
            && field.server.half_time >= 0
            && field.clock.cycle >= Periods::of(&field.server).normal_time();
        let mode = if golden { PlayMode::TimeOver } else { PlayMode::AfterGoal(side) };
        self.award(field, mode, Some(side.other()), field.ball.position);
    }
}
