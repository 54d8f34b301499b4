//! What a trainer, a monitor or a scenario may do to a match.

use super::referee::{Periods, half_of, is_shoot_out, penalty_turn};
use super::{Outbox, Play, PlayerId, Simulator};
use crate::geometry::{Angle, Point, Vector};
use crate::physics::stamina::Stamina;
use crate::protocol::{Card, Cycle, PlayMode, PlayerType, RefereeCall, Side};

impl Play {
    /// Starts the next half. Players are rested for each half of normal time.
    pub fn kick_off(&mut self) {
        if self.field.clock.cycle < Periods::of(&self.field.server).normal_time() {
            self.recover();
        }
        self.referee.start_half(&mut self.field);
    }

    /// Replaces a player with a fresh and unbooked one of another type.
    pub fn bring_on(&mut self, id: PlayerId, kind: PlayerType) {
        let player = &mut self.field.players[id.index()];
        player.stamina = Stamina::fresh(&self.field.server, &kind);
        player.card = player.card.filter(|&card| card == Card::Red);
        player.kind = kind;
    }

    pub fn change_mode(&mut self, mode: PlayMode) {
        self.referee.set_mode(&mut self.field, mode);
    }

    /// Puts the ball somewhere without its having crossed a line on the way.
    pub fn set_ball(&mut self, position: Point, velocity: Vector) {
        self.field.ball.place(position);
        self.field.ball.velocity = velocity;
        self.referee.ball_moved(position);
    }

    /// Sets the clock, as if the halves before that cycle had been played.
    pub fn set_clock(&mut self, cycle: Cycle) {
        self.referee.set_clock(&mut self.field, cycle);
    }

    pub(super) fn recover(&mut self) {
        for player in self.field.players.iter_mut().filter(|player| player.on_pitch) {
            player.stamina = Stamina::fresh(&self.field.server, &player.kind);
        }
    }
}

impl Simulator {
    pub fn move_ball(&mut self, position: Point, velocity: Vector) {
        self.play.field.ball.holder = None;
        self.play.set_ball(position, velocity);
    }

    /// Moves a player, in the left team's frame. What is not given stays as it is.
    pub fn move_player(
        &mut self,
        id: PlayerId,
        position: Point,
        body: Option<Angle>,
        velocity: Option<Vector>,
        out: &mut impl Outbox,
    ) {
        let player = &mut self.play.field[id];
        player.position = position;
        player.velocity = velocity.unwrap_or(player.velocity);
        (player.body, player.pending.body) = (body.unwrap_or(player.body).normalized(), None);
        self.play.referee.part_bodies(&mut self.play.field);
        self.announce(out);
    }

    pub fn change_mode(&mut self, mode: PlayMode, out: &mut impl Outbox) {
        self.play.change_mode(mode);
        self.announce(out);
    }

    /// Kicks off, and goes on from this cycle and score.
    pub fn resume(&mut self, cycle: Cycle, score: [u32; 2], out: &mut impl Outbox) {
        self.kick_off(out);
        self.play.set_clock(cycle);
        for side in Side::BOTH {
            let score = score[side.index()];
            self.play.field.squads[side.index()].goals = score;
            if score > 0 {
                self.play.field.announce(RefereeCall::Goal { side, score });
            }
        }
        self.announce(out);
    }

    /// Changes the mode. One of the shoot-out starts it, at the goal nearer the ball.
    pub fn call_for_scene(&mut self, mode: PlayMode, out: &mut impl Outbox) {
        let Play { field, referee } = &mut self.play;
        if let Some(turn) = penalty_turn(mode) {
            let ball = field.ball.position;
            referee.start_shoot_out(field, half_of(ball), turn);
            field.ball.position = ball;
        }
        if field.mode != mode {
            referee.set_mode(field, mode);
        }
        self.announce(out);
    }

    pub fn set_stamina(&mut self, id: PlayerId, level: f64) {
        self.play.field[id].stamina.level = level;
    }

    /// A monitor's drop ball. The shoot-out cannot be broken off with one.
    pub fn drop_ball(&mut self, at: Point, out: &mut impl Outbox) {
        if !is_shoot_out(self.field().mode) {
            self.play.referee.drop_ball(&mut self.play.field, at);
            self.announce(out);
        }
    }
}
