//! Kick-offs, kick-ins, corners, free kicks and goal kicks: who may take them, how often, how soon.

use reasm_base::geometry::{Point, Vector};
use reasm_rules::protocol::{PlayMode, Side};

use super::memory::StuckBall;
use super::places::{goal_kick_spot, half_of, in_penalty_area, onto_pitch, out_of_penalty_area};
use super::spacing::{clear_penalty_area, keep_on_ground};
use super::{Referee, is_shoot_out, offender, taker};
use crate::field::count;
use crate::{Field, PlayerId};

impl Referee {
    pub(super) fn prepare_restart(&mut self, field: &mut Field, mode: PlayMode) {
        if mode != PlayMode::PlayOn {
            self.restart.taken = None;
        }
        if mode == PlayMode::DropBall || taker(mode).is_some() {
            self.clear_from_ball(field, taker(mode).map(Side::other));
        }
        let restart = &mut self.restart;
        restart.steps_left = taker(mode).map_or(0, |_| count(field.server.drop_ball_time));
        restart.goal_kicks =
            if matches!(mode, PlayMode::GoalKick(_)) { restart.goal_kicks + 1 } else { 0 };
    }

    pub(super) fn restart_kicked(&mut self, field: &mut Field, by: PlayerId) {
        let now = (by, field[by].counts.dash);
        match field.mode {
            PlayMode::GoalKick(side) if side != by.side() => self.retake_goal_kick(field, side),
            PlayMode::GoalKick(side) => {
                if let Some(first) = self.restart.taken.filter(|&first| first != now) {
                    if first.0 == by && field.server.free_kick_faults {
                        self.call_free_kick_fault(field, by);
                    } else if field.server.proper_goal_kicks {
                        self.award_goal_kick(field, side);
                    }
                }
                self.restart.taken = Some(now);
            }
            PlayMode::Offside(_) => {}
            PlayMode::PlayOn => self.judge_second_touch(field, by),
            _ => {
                self.restart.taken = Some(now);
                self.set_mode(field, PlayMode::PlayOn);
            }
        }
    }

    pub(super) fn restart_touched(&mut self, field: &mut Field, by: PlayerId) {
        match field.mode {
            PlayMode::GoalKick(side) if side != by.side() => self.retake_goal_kick(field, side),
            _ => self.judge_second_touch(field, by),
        }
    }

    /// The taker may play the ball again and again, as long as it does not dash in between.
    fn judge_second_touch(&mut self, field: &mut Field, by: PlayerId) {
        match self.restart.taken {
            Some((taker, dashes)) if taker == by && field.server.free_kick_faults => {
                if field[by].counts.dash > dashes {
                    self.call_free_kick_fault(field, by);
                }
            }
            _ => self.restart.taken = None,
        }
    }

    fn call_free_kick_fault(&mut self, field: &mut Field, by: PlayerId) {
        field[by].marks.free_kick_fault = true;
        let spot = out_of_penalty_area(by.side(), onto_pitch(field.ball.position));
        self.call_fault(field, PlayMode::FreeKickFault(by.side()), spot);
    }

    /// An opponent got in the way, which is not held against the takers.
    fn retake_goal_kick(&mut self, field: &mut Field, side: Side) {
        self.award_goal_kick(field, side);
        self.restart.goal_kicks = -1;
    }

    pub(super) fn award_goal_kick(&mut self, field: &mut Field, side: Side) {
        let spot = goal_kick_spot(side, field.ball.position);
        self.award(field, PlayMode::GoalKick(side), Some(side), spot);
    }

    pub(super) fn award_free_kick(&mut self, field: &mut Field, side: Side) {
        let spot = out_of_penalty_area(side.other(), onto_pitch(field.ball.position));
        self.award(field, PlayMode::FreeKick(side), Some(side), spot);
    }

    pub(super) fn award_drop_ball(&mut self, field: &mut Field) {
        let ball = onto_pitch(field.ball.position);
        self.drop_ball(field, out_of_penalty_area(half_of(ball), ball));
    }

    pub fn drop_ball(&mut self, field: &mut Field, at: Point) {
        self.award(field, PlayMode::DropBall, None, onto_pitch(at));
        keep_on_ground(field);
        self.set_mode(field, PlayMode::PlayOn);
    }

    pub(super) fn watch_restart(&mut self, field: &mut Field) {
        use PlayMode::*;
        match field.mode {
            mode if is_shoot_out(mode) => {}
            FreeKickFault(_) | BackPass(_) | CatchFault(_) => {}
            GoalKick(side) => self.watch_goal_kick(field, side),
            mode if matches!(mode, PlayOn | TimeOver) || offender(mode).is_some() => {
                keep_on_ground(field);
            }
            mode => {
                let lining_up = matches!(mode, BeforeKickOff | AfterGoal(_));
                if !lining_up && field.ball.velocity != Vector::zero() {
                    self.set_mode(field, PlayOn);
                }
                keep_on_ground(field);
                self.clear_from_ball(field, self.restart_side.map(Side::other));
                self.count_down(field);
            }
        }
    }

    fn watch_goal_kick(&mut self, field: &mut Field, side: Side) {
        clear_penalty_area(field, side);
        keep_on_ground(field);
        let (server, ball) = (&field.server, field.ball);
        if !in_penalty_area(server, half_of(ball.position), ball.position) {
            self.set_mode(field, PlayMode::PlayOn);
        } else if self.restart.taken.is_none() || !server.proper_goal_kicks {
            self.count_down(field);
        } else if ball.velocity.length() < server.stopped_ball_vel {
            if self.restart.goal_kicks >= server.max_goal_kicks {
                self.award_free_kick(field, side.other());
            } else {
                self.award_goal_kick(field, side);
            }
        }
    }

    fn count_down(&mut self, field: &mut Field) {
        let steps_left = self.restart.steps_left;
        self.restart.steps_left = steps_left.saturating_sub(1);
        if steps_left == 1 {
            self.award_drop_ball(field);
        }
    }

    pub(super) fn watch_stuck_ball(&mut self, field: &mut Field) {
        let (radius, limit) = (field.server.ball_stuck_area, count(field.server.drop_ball_time));
        let afresh = StuckBall { near: field.ball.position, steps: 0 };
        let watching = field.mode == PlayMode::PlayOn && radius > 0.0 && limit > 0;
        if !watching || afresh.near.distance_to(self.stuck.near) > radius {
            self.stuck = afresh;
            return;
        }
        self.stuck.steps += 1;
        if self.stuck.steps >= limit {
            self.stuck = afresh;
            self.award_drop_ball(field);
        }
    }
}
