//! Carries the belief from one cycle to the next.

use reasm_base::geometry::{Polar, Vector};
use reasm_rules::physics::kick::{kick_noise_bound, kick_rate, legal_kick_power};
use reasm_rules::protocol::{BodyCommand, SenseBody};

use super::me::was_done;
use super::{OwnRestart, Party, Restart, World};

/// After more lost cycles than this, rolling the belief forward is worth nothing.
const LONGEST_GAP: u32 = 50;
/// A pass is over within so many steps; one that is only set up, within a few.
const PASS_STEPS: u32 = 30;
const SET_UP_STEPS: u32 = 2;

impl World {
    pub(super) fn sense_body(&mut self, sensed: &SenseBody) {
        // A datagram that was overtaken. A long way back, it was our own clock that was garbled.
        if (1..=LONGEST_GAP).contains(&self.cycle.saturating_sub(sensed.cycle)) {
            return;
        }
        let intent = std::mem::take(&mut self.intent);
        let before = self.me.sensed.counts;
        let done = intent.body.filter(|command| was_done(*command, before, sensed.counts));
        if let Some(command) = intent.body {
            // A kick can miss the ball, and a player on the ground knows that it is.
            let has_cause = matches!(command, BodyCommand::Kick { .. }) || self.me.is_down();
            let is_ignored = done.is_none() && !has_cause;
            self.me.ignored_commands = if is_ignored { self.me.ignored_commands + 1 } else { 0 };
        }
        let neck_turn = if sensed.counts.turn_neck == before.turn_neck {
            Default::default()
        } else {
            intent.neck
        };
        let dashed = sensed.counts.dash != before.dash;
        let dwelling = self.game.ball_is_live() && self.ball_is_kickable() && !dashed;
        self.steps_on_ball = if dwelling { self.steps_on_ball + 1 } else { 0 };
        self.note_own_action(done);
        for _ in 0..sensed.cycle.saturating_sub(self.cycle).clamp(1, LONGEST_GAP) {
            self.step_others();
        }
        self.cycle = sensed.cycle;
        self.me.step(&self.rules, sensed, done, neck_turn);

        let touching = self.my_build().touching;
        if self.identity.goalie && self.game.restart() == Some((Restart::GoalieBall, Party::Us)) {
            self.ball.place(self.me.position + Vector::polar(touching, self.me.body));
        } else if sensed.collisions.ball {
            self.ball.rebound(
                self.me.position + (self.ball.position() - self.me.position).resized(touching),
            );
        }
    }

    fn note_own_action(&mut self, done: Option<BodyCommand>) {
        match done {
            Some(BodyCommand::Kick { power, direction }) => {
                let (server, kind) = (&self.rules.server, &self.my_build().kind);
                let (ball, power) =
                    (self.me.relative(self.ball.position()), legal_kick_power(server, power));
                let push =
                    Vector::polar(power * kick_rate(server, kind, ball), self.me.body + direction);
                let noise =
                    kick_noise_bound(server, kind, ball, self.ball.velocity().length(), power);
                // If the kick has already ended play, the referee has placed the ball.
                if self.game.ball_is_live() || self.game.steps_in_play > 0 {
                    self.ball.push(&self.rules.server, push, noise);
                }
                self.last_touch = Some(Party::Us);
                self.called_pass = None;
                if let Some((Restart::GoalKick, Party::Us)) =
                    self.game.restart().filter(|_| self.game.steps_in_play > 0)
                {
                    self.own_restart = Some(OwnRestart { kind: Restart::GoalKick, dashed: false });
                }
            }
            Some(BodyCommand::Dash(_) | BodyCommand::DashLegs { .. }) => {
                if let Some(restart) = &mut self.own_restart {
                    restart.dashed = true;
                }
            }
            Some(BodyCommand::Move(_)) => self.moves_in_play += 1,
            _ => {}
        }
    }

    fn step_others(&mut self) {
        self.step += 1;
        self.game.steps_in_play += 1;
        self.view_history.step();
        self.ball.step(&self.rules.server);
        let run_memory = if self.game.ball_is_live() { self.run_memory } else { 0.0 };
        self.teammates.step(&self.rules, run_memory);
        self.opponents.step(&self.rules, run_memory);
        self.called_pass = self.called_pass.take().and_then(|mut pass| {
            pass.age += 1;
            (pass.age <= if pass.kicked { PASS_STEPS } else { SET_UP_STEPS }).then_some(pass)
        });
    }
}
