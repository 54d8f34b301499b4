//! What a trainer, a monitor or a scenario may do to a match.

use reasm_base::geometry::{Angle, Point, Vector};
use reasm_rules::physics::stamina::Stamina;
use reasm_rules::protocol::{Card, Cycle, PlayMode, PlayerType, RefereeCall, ServerParams, Side};

use super::field::Ball;
use super::referee::{Periods, half_of, penalty_turn, show_card};
use super::{Outbox, Play, PlayerId, Simulator};

impl Play {
    /// Starts the next half. Players are rested for each half of normal time.
    pub fn kick_off(&mut self) {
        let server = &self.field.server;
        if self.field.clock.cycle < Periods::of(server).normal_time() && !server.keepaway {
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
        self.referee.ball_before = position;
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
    /// Puts the ball somewhere without its having crossed a line on the way.
    pub fn move_ball(&mut self, position: Point, velocity: Vector) {
        self.play.field.ball.holder = None;
        self.play.set_ball(position, velocity);
    }

    /// The trainer's `move`. The referee takes it for the ball's own flight from where the last
    /// step left it, so a ball that is carried between the posts is a goal.
    pub(super) fn carry_ball(&mut self, position: Point, velocity: Vector) {
        self.play.field.ball = Ball { position, velocity, ..Ball::default() };
    }

    /// A trainer's or monitor's `start`. It goes by the clock alone: whatever the mode, it kicks
    /// off in the first cycle of a half, or at any time if the halves have no end.
    pub fn start(&mut self, out: &mut impl Outbox) {
        let cycle = self.field().clock.cycle;
        if self.rules.server.keepaway {
            return self.change_mode(PlayMode::PlayOn, out);
        }
        let Some(side) = side_to_start(&self.rules.server, cycle) else { return };
        if cycle < Periods::of(&self.rules.server).normal_time() {
            self.play.recover();
        }
        if cycle == 0 {
            self.assign_missing_types(out);
        }
        self.play.field.ball.place(Point::origin());
        self.change_mode(PlayMode::KickOff(side), out);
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
        let body = body.unwrap_or(self.field()[id].body).normalized();
        self.put_player(id, position, Some(body), velocity, out);
    }

    /// The same, but the body's direction stays as it is given, as on the server: -180° is not
    /// turned into 180°.
    pub fn put_player(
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
        (player.body, player.pending.body) = (body.unwrap_or(player.body), None);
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

    /// A monitor's free kick for a side, or with no side its drop ball.
    pub fn call_by_hand(&mut self, at: Point, side: Option<Side>, out: &mut impl Outbox) {
        self.play.referee.call_by_hand(&mut self.play.field, at, side);
        self.announce(out);
    }

    /// A monitor's booking.
    pub fn show_card(&mut self, id: PlayerId, card: Card, out: &mut impl Outbox) {
        if self.field()[id].on_pitch {
            show_card(&mut self.play.field, id, card);
            self.announce(out);
        }
    }
}

/// Who kicks off if `start` comes in this cycle, by the server's arithmetic. A negative `half_time`
/// makes normal time negative there, so the sides then take turns by the halves of extra time.
fn side_to_start(server: &ServerParams, cycle: Cycle) -> Option<Side> {
    let cycles = |seconds: i32| {
        libm::round(f64::from(seconds) * 1000.0 / f64::from(server.simulator_step)) as i64
    };
    let (cycle, half) = (i64::from(cycle), cycles(server.half_time));
    let normal_time = half.saturating_mul(server.nr_normal_halfs.into());
    let (elapsed, period) = if cycle > normal_time {
        (cycle.saturating_sub(normal_time), cycles(server.extra_half_time))
    } else {
        (cycle, half)
    };
    let is_due = half <= 0 || (period > 0 && elapsed % period == 0);
    is_due.then_some(if period > 0 && elapsed / period % 2 == 1 { Side::Right } else { Side::Left })
}
