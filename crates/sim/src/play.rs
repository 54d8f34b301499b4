//! One step of the match: legs, motion, collisions, the referee, stamina.

use std::sync::Arc;

use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::physics::contact::{CLEARANCE, Travel, travel, wind_push};
use reasm_rules::physics::motion::{Runner, accelerated, dash};
use reasm_rules::protocol::{PlayMode, PlayerType, ServerParams, Side};

use super::referee::{Referee, stops_the_clock};
use super::{Clock, Field, Luck, Mover, Player, PlayerId};

/// The field and its referee.
#[derive(Clone, Debug)]
pub struct Play {
    pub field: Field,
    pub(super) referee: Referee,
}

/// What [`Play::carry`] needs to know of a ball or player.
struct Load {
    mover: Mover,
    position: Point,
    velocity: Vector,
    radius: f64,
    weight: f64,
    noise: f64,
}

impl Play {
    /// An empty pitch before kick-off. `standard` is player type 0.
    pub fn new(server: Arc<ServerParams>, standard: &PlayerType, seed: u64) -> Self {
        Self { referee: Referee::new(&server), field: Field::new(server, standard, seed) }
    }

    /// Ends the cycle. The field is then as a game log shows it.
    pub fn step(&mut self, luck: &mut impl Luck) {
        let mut spent = [0.0; PlayerId::COUNT];
        for player in &mut self.field.players {
            spent[player.id.index()] = stride(&self.field.server, player, luck);
            player.body = player.pending.body.unwrap_or(player.body);
            player.neck = player.pending.neck.unwrap_or(player.neck);
            player.age();
        }
        let (mode, episodes) = (self.field.mode, self.referee.keepaway.episodes);
        match mode {
            PlayMode::TimeOver => self.field.clock.stoppage += 1,
            PlayMode::BeforeKickOff => {
                self.field.active_mut().for_each(|player| player.place(player.position));
                self.field.clock.stoppage += 1;
                self.referee.review(&mut self.field, luck);
            }
            _ if stops_the_clock(mode) => {
                self.field.ball.holder = None;
                self.move_all(luck);
                self.field.clock.stoppage += 1;
                self.referee.review(&mut self.field, luck);
                if self.field.mode != mode {
                    self.tick();
                }
            }
            _ => {
                self.move_all(luck);
                self.tick();
                self.referee.review(&mut self.field, luck);
            }
        }
        // A new episode of keepaway gives back what this very step cost, too.
        if self.referee.keepaway.episodes != episodes {
            spent.fill(0.0);
        }
        for player in self.field.players.iter_mut().filter(|player| player.on_pitch) {
            let spent = spent[player.id.index()];
            player.stamina = player.stamina.after_cycle(&self.field.server, &player.kind, spent);
        }
    }

    /// Takes over a mode that a monitor or a trainer has called, with the ball put down for it.
    pub fn follow_call(&mut self, mode: PlayMode, at: Point) {
        self.referee.follow_call(&mut self.field, mode, at);
    }

    /// Forgets what the last step showed, ahead of the next cycle's commands.
    pub fn clear_marks(&mut self) {
        self.field.players.iter_mut().for_each(Player::clear_marks);
    }

    fn tick(&mut self) {
        self.field.clock = Clock { cycle: self.field.clock.cycle + 1, stoppage: 0 };
    }

    fn move_all(&mut self, luck: &mut impl Luck) {
        self.move_ball(luck);
        for id in PlayerId::all() {
            if self.field[id].on_pitch {
                self.move_player(id, luck);
            }
        }
        self.referee.part_bodies(&mut self.field);
        if let Some(holder) = self.field.ball.holder {
            let holder = &self.field[holder];
            let reach = holder.kind.player_size + self.field.server.ball_size;
            self.field.ball.position = holder.position + Vector::polar(reach, holder.body);
        }
        luck.bodies_moved(&self.field);
    }

    fn move_ball(&mut self, luck: &mut impl Luck) {
        let Field { server, ball, .. } = &self.field;
        let load = Load {
            mover: Mover::Ball,
            position: ball.position,
            velocity: reasm_rules::physics::ball::after_push(server, ball.velocity, ball.push),
            radius: server.ball_size,
            weight: server.ball_weight,
            noise: server.ball_rand,
        };
        let moved = self.carry(load, luck);
        self.field.ball.place(moved.position);
        self.field.ball.velocity = moved.velocity * self.field.server.ball_decay;
    }

    fn move_player(&mut self, id: PlayerId, luck: &mut impl Luck) {
        let (server, player) = (&self.field.server, &self.field[id]);
        let pace = slowness(server, player);
        let (accel_max, speed_max) = (server.player_accel_max, player.kind.player_speed_max);
        let load = Load {
            mover: Mover::Player(id),
            position: player.position,
            velocity: accelerated(player.velocity, player.push, accel_max * pace, speed_max * pace),
            radius: player.kind.player_size,
            weight: server.player_weight,
            noise: motion_noise(server, id.side()),
        };
        let moved = self.carry(load, luck);
        let player = &mut self.field[id];
        player.place(moved.position);
        player.velocity = moved.velocity * player.kind.player_decay;
        player.marks.collisions.post |= moved.hit_post;
    }

    /// Moves a body by its velocity, with noise, wind and the posts in its way.
    #[inline]
    fn carry(&mut self, load: Load, luck: &mut impl Luck) -> Travel {
        let bound = load.noise * load.velocity.length();
        let mut velocity = load.velocity + luck.drift(load.mover, load.velocity, bound);
        let Field { wind, dice, server, .. } = &mut self.field;
        if wind.gustiness >= CLEARANCE {
            let mut gust = || dice.between(-wind.gustiness, wind.gustiness);
            let gust = wind.force + Vector::new(gust(), gust());
            velocity += wind_push(gust, velocity.length(), load.weight);
        }
        travel(server, load.radius, load.position, velocity)
    }
}

/// Turns the cycle's dash into a push, and gives the stamina that it cost.
fn stride(server: &ServerParams, player: &mut Player, luck: &mut impl Luck) -> f64 {
    let legs = player.pending.legs;
    if legs == [None, None] {
        return 0.0;
    }
    player.counts.dash += 1;
    let runner = Runner {
        kind: &player.kind,
        body: player.body,
        stamina: player.stamina.level,
        effort: player.stamina.effort / slowness(server, player),
    };
    let effect = dash(server, runner, legs.map(Option::unwrap_or_default));
    player.push += effect.push;
    // The server turns the body only if the left leg took part.
    if legs[0].is_some() && effect.turn != Angle::ZERO {
        player.pending.body = Some(turned(server, player, effect.turn, luck));
    }
    effect.stamina_spent
}

/// Where the body points after a turn, with its noise.
pub(super) fn turned(
    server: &ServerParams,
    player: &Player,
    turn: Angle,
    luck: &mut impl Luck,
) -> Angle {
    let (heading, bound) = (player.body + turn, turn.abs() * motion_noise(server, player.side()));
    (heading + luck.turn_error(player.id, heading, bound)).normalized()
}

#[inline]
fn motion_noise(server: &ServerParams, side: Side) -> f64 {
    let factors = [server.prand_factor_l, server.prand_factor_r];
    server.player_rand * if server.team_actuator_noise { factors[side.index()] } else { 1.0 }
}

#[inline]
fn slowness(server: &ServerParams, player: &Player) -> f64 {
    let on_top = [server.slowness_on_top_for_left_team, server.slowness_on_top_for_right_team];
    if player.position.y < 0.0 { on_top[player.side().index()] } else { 1.0 }
}
