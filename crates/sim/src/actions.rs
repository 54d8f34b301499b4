//! What a player's commands do to the field as they arrive.

use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::physics::{catch, kick, motion};
use reasm_rules::protocol::{BodyCommand, Command, PlayMode, ServerParams, Side, Stride};

use super::field::count;
use super::play::turned;
use super::player::Arm;
use super::referee::{is_shoot_out, stops_the_clock};
use super::{Attempt, Luck, Play, Player, PlayerId, Refusal, Wager};

/// The farthest that the focus point goes from the eye.
const FARTHEST_FOCUS: f64 = 40.0;

impl Play {
    /// Carries out a command that moves the body, neck, eyes or arm. Others are left alone.
    pub fn act(
        &mut self,
        id: PlayerId,
        command: &Command,
        luck: &mut impl Luck,
    ) -> Result<(), Refusal> {
        let (server, player) = (&*self.field.server, &mut self.field.players[id.index()]);
        if !player.on_pitch {
            return Ok(());
        }
        match *command {
            Command::Body(command) => return self.use_body(id, command, luck),
            Command::TurnNeck(moment) if player.pending.neck.is_none() => {
                player.pending.neck = Some(motion::turn_neck(server, player.neck, moment));
                player.counts.turn_neck += 1;
            }
            Command::ChangeView(width) => {
                player.view_width = width;
                turn_focus(server, player, Angle::ZERO);
                player.counts.change_view += 1;
            }
            // The server refuses a low quality to players who see in step with the cycles. In this
            // form it also forgets to keep the focus point within the new cone.
            Command::ChangeViewAndQuality { width, high_quality }
                if high_quality || !player.synch_see =>
            {
                player.view_width = width;
                player.counts.change_view += 1;
            }
            Command::ChangeFocus { distance, direction } => {
                player.focus_distance =
                    (player.focus_distance + distance).clamp(0.0, FARTHEST_FOCUS);
                turn_focus(server, player, direction);
                player.counts.change_focus += 1;
            }
            Command::PointTo { distance, direction } => {
                let target = player.position + Vector::polar(distance, player.face() + direction);
                move_arm(server, player, Arm { target, age: 0 });
            }
            Command::PointOff => {
                let age = count(server.point_to_duration);
                move_arm(server, player, Arm { target: Point::origin(), age });
            }
            _ => {}
        }
        Ok(())
    }

    fn use_body(
        &mut self,
        id: PlayerId,
        command: BodyCommand,
        luck: &mut impl Luck,
    ) -> Result<(), Refusal> {
        let (server, player) = (&*self.field.server, &mut self.field.players[id.index()]);
        match command {
            // The server asks only whether the legs are free, not whether the player is.
            BodyCommand::DashLegs { left, right } => set_legs(player, [left, right]),
            _ if player.pending.body_used => {}
            BodyCommand::Dash(stride) => set_legs(player, [Some(stride); 2]),
            BodyCommand::Turn(moment) => {
                let turn = motion::turn(server, &player.kind, moment, player.velocity.length());
                player.pending.body = Some(turned(server, player, turn, luck));
                player.counts.turn += 1;
                occupy_legs(player);
            }
            BodyCommand::Kick { power, direction } => self.kick(id, power, direction, luck),
            BodyCommand::Tackle { direction, foul } => self.tackle(id, direction, foul, luck),
            BodyCommand::Catch(direction) => self.catch(id, direction, luck),
            BodyCommand::Move(to) => return self.teleport(id, to),
        }
        Ok(())
    }

    fn kick(&mut self, id: PlayerId, power: f64, direction: Angle, luck: &mut impl Luck) {
        let field = &mut self.field;
        let (server, player) = (&*field.server, &mut field.players[id.index()]);
        (player.pending.body_used, player.steps_since_kick) = (true, 0);
        player.marks.kick = Some(Attempt::Futile);
        if is_dead_ball(field.mode) {
            return;
        }
        if !player.can_kick(server, field.ball.position) {
            return self.referee.punish_if_offside(field, id);
        }
        player.marks.kick = Some(Attempt::Succeeded);
        player.counts.kick += 1;
        let (ball, speed) = (player.relative(field.ball.position), field.ball.velocity.length());
        let power = kick::legal_kick_power(server, power);
        let length = power * kick::kick_rate(server, &player.kind, ball);
        let noise = kick::kick_noise_bound(server, &player.kind, ball, speed, power);
        let strength = self.strike(id, length, direction, noise, luck);
        self.referee.ball_played(&mut self.field, id, strength, None, luck);
    }

    fn tackle(&mut self, id: PlayerId, direction: Angle, foul: bool, luck: &mut impl Luck) {
        let field = &mut self.field;
        let foul = foul
            && field
                .team(id.side().other())
                .any(|p| p.can_kick(&field.server, field.ball.position));
        let (server, player) = (&*field.server, &mut field.players[id.index()]);
        occupy_legs(player);
        player.tackle_cycles_left = count(server.tackle_cycles);
        player.counts.tackle += 1;
        let ball = player.relative(field.ball.position);
        let chance = kick::tackle_chance(server, ball, foul);
        if chance <= 0.0 || !luck.wins(Wager::TackleReaches(id), chance) {
            player.marks.tackle =
                Some(if chance > 0.0 { Attempt::Missed } else { Attempt::Futile });
            if ball.x > 0.0 || server.tackle_back_dist > 0.0 {
                self.referee.punish_if_offside(field, id);
            }
            return;
        }
        player.marks.tackle = Some(Attempt::Succeeded);
        // The server forgets to protect the ball from tackles after a catch fault.
        if is_dead_ball(field.mode) && !matches!(field.mode, PlayMode::CatchFault(_)) {
            return;
        }
        if foul {
            player.tackle_cycles_left = 0;
        }
        let length = kick::tackle_push(server, ball, direction);
        let speed = field.ball.velocity.length();
        let noise = kick::tackle_noise_bound(server, &player.kind, chance, speed);
        let strength = self.strike(id, length, direction, noise, luck);
        self.referee.ball_played(&mut self.field, id, strength, Some(foul), luck);
    }

    /// Pushes the ball, and gives the strength of the push with its noise.
    fn strike(
        &mut self,
        id: PlayerId,
        length: f64,
        direction: Angle,
        noise: f64,
        luck: &mut impl Luck,
    ) -> f64 {
        let server = &self.field.server;
        let heading = self.field[id].body + motion::legal_moment(server, direction);
        let noise = noise * kick_noise_factor(server, id.side());
        let push = Vector::polar(length, heading) + luck.push_error(noise);
        self.field[id].marks.struck_ball = true;
        self.field.ball.holder = None;
        self.field.ball.push += push;
        push.length()
    }

    fn catch(&mut self, id: PlayerId, direction: Angle, luck: &mut impl Luck) {
        let field = &mut self.field;
        let (server, player) = (&*field.server, &mut field.players[id.index()]);
        player.pending.body_used = true;
        player.marks.catch = Some(Attempt::Futile);
        let in_play = field.mode == PlayMode::PlayOn || is_shoot_out(field.mode);
        if !player.goalie || player.catch_ban_left > 0 || !in_play {
            return;
        }
        player.catch_ban_left = count(server.catch_ban_cycle);
        let ball = player.relative(field.ball.position);
        let Some(chance) = catch::catch_chance(server, &player.kind, ball, direction) else {
            return;
        };
        player.counts.catch += 1;
        player.moves_since_catch = 0;
        if luck.wins(Wager::CatchHolds(id), chance) {
            player.marks.catch = Some(Attempt::Succeeded);
            let gap = ball.length() - server.ball_size - player.kind.player_size;
            let lunge = (field.ball.position - player.position).resized(gap);
            player.place(player.position + lunge);
            player.pending.body = Some(lunge.direction());
            self.referee.ball_caught(field, id, luck);
        } else {
            player.marks.catch = Some(Attempt::Missed);
            let arms = player.body + catch::legal_catch_direction(server, direction);
            let velocity = field.ball.velocity;
            field.ball.push += velocity.reflect(Vector::polar(1.0, arms)) - velocity;
            self.referee.ball_parried(field, id, luck);
        }
    }

    fn teleport(&mut self, id: PlayerId, to: Point) -> Result<(), Refusal> {
        let field = &mut self.field;
        let (server, player) = (&*field.server, &mut field.players[id.index()]);
        let lining_up = matches!(field.mode, PlayMode::BeforeKickOff | PlayMode::AfterGoal(_));
        let carrying = matches!(field.mode, PlayMode::FreeKick(_)) && field.ball.holder == Some(id);
        if !lining_up && !carrying {
            return Ok(());
        }
        occupy_legs(player);
        player.counts.teleport += 1;
        if carrying {
            if u32::try_from(server.goalie_max_moves).is_ok_and(|n| player.moves_since_catch >= n) {
                return Err(Refusal::Error("too_many_moves"));
            }
            player.moves_since_catch += 1;
        }
        player.position = to * id.side().sign();
        let trespassing = field.mode == PlayMode::BeforeKickOff
            && server.forbid_kick_off_offside
            && to.x >= -player.kind.player_size;
        if lining_up {
            self.referee.part_bodies(field);
        }
        if trespassing { Err(Refusal::Warning("moving_to_opponent_field")) } else { Ok(()) }
    }
}

/// Whether kicks leave the ball where it is.
fn is_dead_ball(mode: PlayMode) -> bool {
    matches!(mode, PlayMode::BeforeKickOff | PlayMode::TimeOver) || stops_the_clock(mode)
}

fn kick_noise_factor(server: &ServerParams, side: Side) -> f64 {
    let factors = [server.kick_rand_factor_l, server.kick_rand_factor_r];
    if server.team_actuator_noise { factors[side.index()] } else { 1.0 }
}

#[inline]
fn occupy_legs(player: &mut Player) {
    (player.pending.body_used, player.pending.legs_used) = (true, true);
}

#[inline]
fn set_legs(player: &mut Player, strides: [Option<Stride>; 2]) {
    if player.pending.legs_used {
        return;
    }
    for (leg, stride) in player.pending.legs.iter_mut().zip(strides) {
        *leg = leg.or(stride);
    }
    (player.pending.body_used, player.steps_since_dash) = (true, 0);
}

/// Turns the focus point, which stays within the view cone.
fn turn_focus(server: &ServerParams, player: &mut Player, by: Angle) {
    let half = player.view_angle(server) / 2.0;
    player.focus_direction = (player.focus_direction + by).normalized().clamp(-half, half);
}

fn move_arm(server: &ServerParams, player: &mut Player, arm: Arm) {
    if player.arm.age >= count(server.point_to_ban) {
        player.arm = arm;
        player.counts.point_to += 1;
    }
}
