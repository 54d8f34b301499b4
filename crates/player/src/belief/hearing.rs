//! Takes the referee's calls and the teammates' reports into the belief.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{
    FIELD, GOAL_AREA_HALF_WIDTH, GOAL_AREA_LENGTH, HALF_LENGTH, HALF_WIDTH,
};
use reasm_rules::physics::illegal_defence::FREE_KICK_SPOT;
use reasm_rules::protocol::{BodyCommand, Heard, PlayMode, RefereeCall, Unum};

use super::{
    Advice, BallReport, CalledPass, OwnRestart, Party, PenaltyStage, Play, PlayerReport, Report,
    Restart, World,
};

impl World {
    pub(super) fn hear(&mut self, heard: &Heard) {
        match heard {
            Heard::Referee(call) => self.hear_referee(call),
            Heard::Teammate { unum, text, .. } => {
                if let Some(report) = Report::decode(text) {
                    self.hear_teammate(*unum, report);
                }
            }
            Heard::Coach { side, text } if *side == Some(self.identity.side) => {
                self.advice = Advice::read(text).unwrap_or(self.advice);
            }
            Heard::Myself(text) => {
                match Report::decode(text) {
                    Some(Report::Pass { receiver, target, ball }) => {
                        self.called_pass =
                            Some(CalledPass { receiver, target, kicked: ball.is_some(), age: 0 });
                    }
                    // A player hears itself at once, a step before the others do.
                    Some(Report::Signal(signal)) => {
                        self.signs.hear(self.identity.unum, signal, self.step)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn hear_teammate(&mut self, speaker: Unum, report: Report) {
        self.signs.last_report = Some((self.step, speaker, report));
        match report {
            Report::Ball { ball, player } => {
                if player.position.distance_to(ball.position) <= self.my_build().kickable {
                    self.own_restart = None;
                }
                self.hear_ball(ball);
                self.hear_player(player);
            }
            Report::Pass { receiver, target, ball } => {
                self.called_pass =
                    Some(CalledPass { receiver, target, kicked: ball.is_some(), age: 0 });
                self.own_restart = None;
                self.last_touch = Some(Party::Us);
                if let Some(ball) = ball {
                    self.hear_ball(ball);
                }
            }
            Report::Signal(signal) => self.signs.hear(speaker, signal, self.step),
            Report::Players { speaker: position, others } => {
                self.teammates.hear(&self.rules, speaker, position);
                others.into_iter().for_each(|player| self.hear_player(player));
            }
        }
    }

    fn hear_ball(&mut self, ball: BallReport) {
        // The speaker could not know of a call that the referee has made since.
        if self.game.ball_is_live() || self.game.steps_in_play > 1 {
            self.ball.hear(&self.rules.server, ball.position, ball.velocity);
        }
    }

    fn hear_player(&mut self, PlayerReport { party, unum, position }: PlayerReport) {
        match party {
            Party::Us => self.teammates.hear(&self.rules, unum, position),
            Party::Them => self.opponents.hear(&self.rules, unum, position),
        }
    }

    fn hear_referee(&mut self, call: &RefereeCall) {
        let (restart, frame_sign) = (self.game.restart(), self.game.frame_sign());
        self.game.hear(call);
        if self.game.frame_sign() != frame_sign {
            self.me.turn_frame();
            self.ball.turn_frame();
            self.teammates.forget();
            self.opponents.forget();
        }
        match *call {
            RefereeCall::RedCard(side, unum) => {
                self.squad_mut(self.game.party(side)).send_off(unum)
            }
            // A restart that ends with a dropped ball has not been taken.
            RefereeCall::Mode(PlayMode::DropBall) => self.change_play(None),
            RefereeCall::Mode(PlayMode::IllegalDefense(side)) => {
                self.change_play(restart);
                self.ball.place(FREE_KICK_SPOT * (side.sign() * self.game.frame_sign()));
            }
            RefereeCall::NewEpisode => {
                self.teammates.forget();
                self.opponents.forget();
                (self.called_pass, self.last_touch) = (None, None);
            }
            RefereeCall::Mode(_) | RefereeCall::Goal { .. } => self.change_play(restart),
            _ => {}
        }
    }

    fn change_play(&mut self, ended: Option<(Restart, Party)>) {
        self.moves_in_play = 0;
        if self.game.play == Play::Open {
            if let Some((kind, by)) = ended {
                self.last_touch = Some(by);
                if by == Party::Us && matches!(self.intent.body, Some(BodyCommand::Kick { .. })) {
                    self.own_restart = Some(OwnRestart { kind, dashed: false });
                }
            }
            return;
        }
        (self.own_restart, self.called_pass, self.last_touch) = (None, None, None);
        if let Some(place) = self.restart_place() {
            self.ball.place(place);
        }
    }

    /// Where the referee puts the ball for the play that has just begun.
    fn restart_place(&self) -> Option<Point> {
        let server = &self.rules.server;
        let ball = (self.ball.position() + self.ball.velocity()).clamp(FIELD.min, FIELD.max);
        let attacked_end = |by| if by == Party::Us { 1.0 } else { -1.0 };
        let mirrored = |x: f64, y: f64| Point::new(x, y.copysign(ball.y));
        Some(match self.game.play {
            Play::LineUp { .. } => Point::origin(),
            Play::Restart { kind, by, .. } => match kind {
                Restart::KickOff => Point::origin(),
                Restart::KickIn => mirrored(ball.x, HALF_WIDTH),
                Restart::Corner => mirrored(
                    attacked_end(by) * (HALF_LENGTH - server.ckick_margin),
                    HALF_WIDTH - server.ckick_margin,
                ),
                Restart::GoalKick => mirrored(
                    attacked_end(by) * (GOAL_AREA_LENGTH - HALF_LENGTH),
                    GOAL_AREA_HALF_WIDTH,
                ),
                Restart::FreeKick | Restart::IndirectFreeKick | Restart::GoalieBall => {
                    self.ball.position().clamp(FIELD.min, FIELD.max)
                }
            },
            Play::Penalty { stage: PenaltyStage::SetUp, by } => {
                Point::new(attacked_end(by) * (HALF_LENGTH - server.pen_dist_x), 0.0)
            }
            _ => return None,
        })
    }
}
