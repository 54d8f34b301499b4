//! The player's own body: dead reckoning from `sense_body`, corrected by each look.

use reasm_base::geometry::{Angle, Body, Point, Polar, Vector, in_body_frame};
use reasm_rules::physics::motion;
use reasm_rules::physics::motion::Runner;
use reasm_rules::physics::stamina::Stamina;
use reasm_rules::protocol::{BodyCommand, CommandCounts, SenseBody, Stride};

use super::localise::{Bearings, Fix, UNKNOWN_VARIANCE};
use super::ranging::uniform_variance;
use super::rules::Rules;

/// The variance that a step adds to the position: the rounding of the sensed speed, and enough
/// more that the same rounded flags, seen again and again, do not count as new evidence.
const STEP_VARIANCE_M2: f64 = 0.015 * 0.015;
/// The same for the body's direction, in square radians.
const STEP_VARIANCE_RAD2: f64 = 0.002 * 0.002;
/// A collision shifts a player by up to its own size.
const COLLISION_VARIANCE_M2: f64 = 0.2 * 0.2;
/// One body command that comes to nothing was a lost datagram. So many in a row mean that the body is held.
const HELD_STEPS: u32 = 2;

/// The commands of one cycle that move the body or the neck.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    pub body: Option<BodyCommand>,
    pub neck: Angle,
}

#[derive(Clone, Debug)]
pub struct Me {
    pub position: Point,
    pub velocity: Vector,
    pub body: Angle,
    /// Relative to the body.
    pub neck: Angle,
    pub stamina: Stamina,
    pub player_type: i32,
    /// The last `sense_body`.
    pub sensed: SenseBody,
    /// Steps since a look last fixed the position.
    pub age: u32,
    /// Steps until the goalie may catch again.
    pub catch_ban: u32,
    /// The body commands in a row that the server has not carried out, for no cause that is known.
    pub(super) ignored_commands: u32,
    position_variance: f64,
    body_variance: f64,
    /// Where the last step began, unless its movement cannot be read from the sensed velocity.
    step_start: Option<Point>,
}

/// Where a command is expected to leave the player in the next cycle.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Point,
    pub body: Angle,
}

impl Me {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            position: Point::origin(),
            velocity: Vector::zero(),
            body: Angle::ZERO,
            neck: Angle::ZERO,
            stamina: Stamina::fresh(&rules.server, &rules.build(Some(0)).kind),
            player_type: 0,
            sensed: SenseBody::default(),
            age: super::NEVER,
            catch_ban: 0,
            ignored_commands: 0,
            position_variance: UNKNOWN_VARIANCE,
            body_variance: UNKNOWN_VARIANCE,
            step_start: None,
        }
    }

    pub fn face(&self) -> Angle {
        (self.body + self.neck).normalized()
    }

    /// A place as it lies in the frame of the body.
    pub fn relative(&self, place: Point) -> Vector<Body> {
        in_body_frame(place - self.position, self.body)
    }

    /// The turn that would point the body at a place.
    pub fn bearing(&self, place: Point) -> Angle {
        self.body.to((place - self.position).direction())
    }

    /// Whether a tackle or a foul keeps the player on the ground.
    pub fn is_down(&self) -> bool {
        self.sensed.tackle_cycles_left > 0 || self.sensed.fouled_cycles_left > 0
    }

    /// For how many more steps it does.
    pub fn down_steps(&self) -> u32 {
        self.sensed.tackle_cycles_left.max(self.sensed.fouled_cycles_left)
    }

    /// The pose after a command, without noise.
    pub fn after(&self, rules: &Rules, command: Option<BodyCommand>) -> Pose {
        let (server, kind) = (&rules.server, &rules.build(Some(self.player_type)).kind);
        let dashing = |legs: [Stride; 2]| {
            let (body, Stamina { level, effort, .. }) = (self.body, self.stamina);
            let dash = motion::dash(server, Runner { kind, body, stamina: level, effort }, legs);
            let (accel_max, speed_max) = (server.player_accel_max, kind.player_speed_max);
            (motion::accelerated(self.velocity, dash.push, accel_max, speed_max), dash.turn)
        };
        let (movement, turn) = match command {
            Some(BodyCommand::Dash(stride)) => dashing([stride; 2]),
            Some(BodyCommand::DashLegs { left, right }) => {
                dashing([left, right].map(Option::unwrap_or_default))
            }
            Some(BodyCommand::Turn(moment)) => {
                (self.velocity, motion::turn(server, kind, moment, self.velocity.length()))
            }
            Some(BodyCommand::Move(place)) => (place - self.position, Angle::ZERO),
            _ => (self.velocity, Angle::ZERO),
        };
        Pose { position: self.position + movement, body: (self.body + turn).normalized() }
    }

    /// The pose to aim the neck from. A body that is held, as in a scenario's warm-up, will not turn.
    pub fn pose_for_looking(&self, rules: &Rules, command: Option<BodyCommand>) -> Pose {
        self.after(rules, command.filter(|_| self.ignored_commands < HELD_STEPS))
    }

    /// Advances one step. `done` is the body command that the server carried out, if it is known.
    pub(super) fn step(
        &mut self,
        rules: &Rules,
        sensed: &SenseBody,
        done: Option<BodyCommand>,
        neck_turn: Angle,
    ) {
        let (server, kind) = (&rules.server, &rules.build(Some(self.player_type)).kind);
        let expected = self.after(rules, done);
        let (before, now) = (self.sensed.counts, sensed.counts);
        let turn_noise = 2.0 * server.player_rand * self.body.to(expected.body).to_radians();
        self.body_variance += STEP_VARIANCE_RAD2 + uniform_variance(turn_noise);
        if (done.is_none() && now.turn != before.turn) || now.catch != before.catch {
            self.body_variance = UNKNOWN_VARIANCE;
        }
        self.body = expected.body;
        // The sensed neck is cut to whole degrees, so our own sum is better while the two agree.
        let neck = motion::turn_neck(server, self.neck, neck_turn);
        self.neck = if (neck - sensed.neck).abs() <= Angle::degrees(1.0) {
            neck
        } else {
            uncut(sensed.neck)
        };

        self.catch_ban = if now.catch == before.catch {
            self.catch_ban.saturating_sub(1)
        } else {
            server.catch_ban_cycle.saturating_sub(1).max(0) as u32
        };
        // Recovery is not sensed: follow the law from the level that is.
        let recovery = Stamina { level: sensed.stamina - kind.stamina_inc_max, ..self.stamina }
            .after_cycle(server, kind, 0.0)
            .recovery;
        let refreshed = sensed.stamina_capacity > self.stamina.capacity;
        self.stamina = Stamina {
            level: sensed.stamina,
            effort: sensed.effort,
            recovery: if refreshed { 1.0 } else { recovery },
            capacity: sensed.stamina_capacity,
        };
        self.sensed = sensed.clone();
        self.age = self.age.saturating_add(1);

        let jolted = sensed.collisions != Default::default() || now.teleport != before.teleport;
        self.position_variance += if jolted { COLLISION_VARIANCE_M2 } else { STEP_VARIANCE_M2 };
        self.step_start = (!jolted).then_some(self.position);
        self.position = expected.position;
        self.reckon(rules, self.face());
    }

    /// Sets the velocity, and the position that it implies, for a facing.
    fn reckon(&mut self, rules: &Rules, face: Angle) {
        self.velocity = Vector::polar(self.sensed.speed, face + uncut(self.sensed.speed_direction));
        let decay = rules.build(Some(self.player_type)).kind.player_decay;
        if let Some(start) = self.step_start.filter(|_| decay > 0.0) {
            self.position = start + self.velocity / decay;
        }
    }

    pub(super) fn expected_fix(&self) -> Fix {
        Fix {
            position: self.position,
            position_variance: self.position_variance,
            face: self.face(),
            face_variance: self.body_variance,
        }
    }

    pub(super) fn localise(&mut self, rules: &Rules, bearings: &Bearings) {
        self.reckon(rules, bearings.rough_face());
        let fix = bearings.fix(self.expected_fix());
        if !(fix.position.is_finite() && fix.face_variance > 0.0 && fix.position_variance > 0.0) {
            return;
        }
        self.step_start = None;
        self.reckon(rules, fix.face);
        (self.position, self.position_variance) = (fix.position, fix.position_variance);
        (self.body, self.body_variance) = ((fix.face - self.neck).normalized(), fix.face_variance);
        self.age = 0;
    }

    pub(super) fn turn_frame(&mut self) {
        self.position = -self.position;
        self.velocity = -self.velocity;
        self.body = (self.body + Angle::HALF_TURN).normalized();
        self.step_start = None;
    }
}

/// The middle of the degree that was cut off toward zero.
fn uncut(angle: Angle) -> Angle {
    if angle == Angle::ZERO {
        angle
    } else {
        angle + Angle::degrees(0.5_f64.copysign(angle.to_degrees()))
    }
}

/// Whether the server's counters show that it carried a command out.
pub(super) fn was_done(command: BodyCommand, before: CommandCounts, now: CommandCounts) -> bool {
    let count = |counts: CommandCounts| match command {
        BodyCommand::Dash(_) | BodyCommand::DashLegs { .. } => counts.dash,
        BodyCommand::Turn(_) => counts.turn,
        BodyCommand::Kick { .. } => counts.kick,
        BodyCommand::Tackle { .. } => counts.tackle,
        BodyCommand::Catch(_) => counts.catch,
        BodyCommand::Move(_) => counts.teleport,
    };
    count(now) != count(before)
}
