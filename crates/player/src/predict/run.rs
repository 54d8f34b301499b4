//! Getting somewhere: the choice between dashing, curving on two legs and turning, and the power.

use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::physics::motion::{coasting_factor, dash_direction_rate, moment_for, turn};
use reasm_rules::protocol::{BodyCommand, PlayerType, ServerParams, Stride};

use super::ramp;
use crate::belief::World;
use crate::tuning::RunTuning;

/// A heading this nearly right is not corrected.
const ON_COURSE: Angle = Angle::degrees(2.0);
/// A curve must gain this much over a plain turn to be worth its stamina.
const CURVE_GAIN_M: f64 = 0.05;
/// A run is judged over at most this many cycles.
const LONGEST_PLAN: f64 = 20.0;

/// How much stamina a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// All that can be had without lasting harm.
    Sprint,
    /// Full power while a reserve remains.
    Hurry,
    /// Less and less as stamina falls.
    Jog,
    /// Only what is regained at once, and nothing if the player could miss it later.
    Stroll,
}

/// A way to start toward a place that lies off the body's direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Dash that way without turning.
    Sidestep,
    /// Dash with uneven legs, which turns the body on the move.
    Curve,
    Turn,
}

/// The player's means of moving in this cycle.
#[derive(Clone, Copy)]
pub struct Legs<'a> {
    server: &'a ServerParams,
    kind: &'a PlayerType,
    position: Point,
    velocity: Vector,
    body: Angle,
    two_legged: bool,
    /// A place within this of straight ahead is run to without a correction.
    veer: Angle,
    /// The acceleration per unit of power.
    rate: f64,
    /// The acceleration at the power that the pace allows.
    push: f64,
}

impl<'a> Legs<'a> {
    pub fn new(world: &'a World, tuning: &RunTuning, pace: Pace) -> Self {
        let (server, me, kind) = (&world.rules.server, &world.me, &world.my_build().kind);
        let rate = kind.dash_power_rate * me.stamina.effort;
        Self {
            server,
            kind,
            position: me.position,
            velocity: me.velocity,
            body: me.body,
            two_legged: tuning.two_legged == 1,
            veer: Angle::degrees(tuning.veer_deg),
            rate,
            push: rate * power(world, tuning, pace),
        }
    }

    /// The same legs one cycle on, after a kick.
    pub fn after_coasting(self) -> Self {
        Self {
            position: self.position + self.velocity,
            velocity: self.velocity * self.kind.player_decay,
            ..self
        }
    }

    /// The same legs at a share of their pace.
    pub fn slowed(self, share: f64) -> Self {
        Self { push: self.push * share, ..self }
    }

    pub fn may_dash(&self) -> bool {
        self.push > 0.0
    }

    fn coasting(&self, cycles: u32) -> f64 {
        coasting_factor(self.kind.player_decay, cycles)
    }

    /// What is left of the way to a place after drifting for so many cycles.
    pub fn way_to(&self, place: Point, cycles: u32) -> Vector {
        place - (self.position + self.velocity * self.coasting(cycles))
    }

    pub fn turn_to(&self, way: Vector) -> Angle {
        self.body.to(way.direction())
    }

    /// The distance that so many dashes straight ahead add to the drift.
    pub fn straight_run(&self, dashes: u32) -> f64 {
        let decay = self.kind.player_decay;
        self.push * (f64::from(dashes) - decay * self.coasting(dashes)) / (1.0 - decay)
    }

    /// The acceleration of the outer and the inner leg that turn the body by an angle, or as far as they can.
    fn curve(&self, by: Angle) -> (f64, f64) {
        let difference = 2.0 * self.kind.player_size * by.abs().to_radians();
        let strongest = self.rate * self.server.max_dash_power;
        let outer = (self.push + difference / 2.0).min(strongest);
        (outer, (outer - difference).max(-strongest * self.server.back_dash_rate))
    }

    fn curve_run(&self, by: Angle, cycles: u32) -> f64 {
        let (outer, inner) = self.curve(by);
        let turned = Angle::radians((outer - inner) / (2.0 * self.kind.player_size));
        if !self.two_legged || cycles == 0 {
            return 0.0;
        }
        if turned + ON_COURSE < by.abs() {
            return self.straight_run(cycles.saturating_sub(2));
        }
        (outer + inner) / 2.0 * self.coasting(cycles) * by.sin_cos().1
            + self.straight_run(cycles - 1)
    }

    fn turn_run(&self, by: Angle, cycles: u32) -> f64 {
        let widest = turn(self.server, self.kind, Angle::HALF_TURN, self.velocity.length());
        self.straight_run(cycles.saturating_sub(if by.abs() <= widest { 1 } else { 2 }))
    }

    /// The better of curving and turning, and the distance that it covers in so many cycles.
    fn facing_gait(&self, by: Angle, cycles: u32) -> (Gait, f64) {
        if by.abs() <= ON_COURSE {
            return (Gait::Sidestep, self.straight_run(cycles));
        }
        let (curving, turning) = (self.curve_run(by, cycles), self.turn_run(by, cycles));
        if curving > turning + CURVE_GAIN_M {
            (Gait::Curve, curving)
        } else {
            (Gait::Turn, turning)
        }
    }

    /// The distance covered in so many cycles by a player that ends up facing the way it runs.
    pub fn facing_run(&self, by: Angle, cycles: u32) -> f64 {
        self.facing_gait(by, cycles).1
    }

    /// The gait that gets furthest in so many cycles toward a direction off the body, and how far.
    pub fn best_gait(&self, by: Angle, cycles: u32) -> (Gait, f64) {
        let sidestep = dash_direction_rate(self.server, by) * self.straight_run(cycles);
        let facing = self.facing_gait(by, cycles);
        if sidestep >= facing.1 { (Gait::Sidestep, sidestep) } else { facing }
    }

    /// The first command of a run that ends `short_m` before a place in so many cycles, or sooner.
    pub fn arrive(&self, place: Point, cycles: u32, short_m: f64) -> BodyCommand {
        let way = self.way_to(place, cycles);
        let by = self.turn_to(way);
        let needed_push = (way.length() - short_m).max(0.0) / self.coasting(cycles.max(1));
        if by.abs() < self.veer && cycles > 1 {
            // What would take the player past its top speed only costs stamina.
            let speed = self.velocity.dot(Vector::polar(1.0, self.body));
            let useful_push = (self.kind.player_speed_max - speed).max(0.0);
            return self.sidestep(Angle::ZERO, needed_push.min(useful_push));
        }
        match self.best_gait(by, cycles).0 {
            Gait::Sidestep => self.sidestep(by, needed_push),
            Gait::Curve => Self { push: self.push.min(needed_push), ..*self }.curve_command(by),
            Gait::Turn => self.turn_by(by),
        }
    }

    /// The first command of a run to a place.
    pub fn run_to(&self, place: Point) -> BodyCommand {
        let speed = self.push / (1.0 - self.kind.player_decay);
        let cycles = (self.position.distance_to(place) / speed).ceil().min(LONGEST_PLAN);
        self.arrive(place, cycles as u32 + 1, 0.0)
    }

    /// A dash toward a direction off the body, of at most this acceleration.
    pub fn sidestep(&self, direction: Angle, push: f64) -> BodyCommand {
        let power = (push / dash_direction_rate(self.server, direction)).min(self.push) / self.rate;
        BodyCommand::Dash(Stride { power, direction })
    }

    fn curve_command(&self, by: Angle) -> BodyCommand {
        let stride = |push: f64| {
            Some(if push >= 0.0 {
                Stride { power: push / self.rate, direction: Angle::ZERO }
            } else {
                Stride {
                    power: -push / (self.rate * self.server.back_dash_rate),
                    direction: Angle::HALF_TURN,
                }
            })
        };
        let (outer, inner) = self.curve(by);
        let (left, right) = if by > Angle::ZERO { (outer, inner) } else { (inner, outer) };
        BodyCommand::DashLegs { left: stride(left), right: stride(right) }
    }

    pub fn turn_by(&self, by: Angle) -> BodyCommand {
        BodyCommand::Turn(moment_for(self.server, self.kind, by, self.velocity.length()))
    }

    /// The turn that points the body at a place in the next cycle.
    pub fn face(&self, place: Point) -> BodyCommand {
        self.turn_by(self.turn_to(self.way_to(place, 1)))
    }
}

/// The dash power that a pace allows now.
fn power(world: &World, tuning: &RunTuning, pace: Pace) -> f64 {
    let (server, stamina, kind) = (&world.rules.server, world.me.stamina, &world.my_build().kind);
    let full = server.max_dash_power;
    // With no capacity left there is no recovery to protect.
    let exhausted = server.stamina_capacity >= 0.0 && stamina.capacity <= 0.0;
    let floor =
        if exhausted { 0.0 } else { server.recover_dec_thr * server.stamina_max + tuning.reserve };
    let regained = kind.stamina_inc_max * stamina.recovery;
    let resting = regained * tuning.jog_rest_power;
    let level = stamina.level - capacity_shortfall(world, regained * tuning.capacity_share);
    let allowed = match pace {
        Pace::Sprint => (stamina.level - floor).max(resting),
        Pace::Hurry => (level - floor - tuning.hurry_reserve).max(resting),
        Pace::Jog => {
            let fresh =
                ramp(level / server.stamina_max, tuning.jog_rest_share, tuning.jog_full_share);
            resting + fresh * (full - resting)
        }
        Pace::Stroll => {
            let fresh = stamina.level >= tuning.jog_full_share * server.stamina_max;
            if fresh && capacity_shortfall(world, regained) == 0.0 { regained } else { 0.0 }
        }
    };
    allowed.min(full)
}

/// The stamina that is missing to regain so much in every cycle that is left of the half.
fn capacity_shortfall(world: &World, regained: f64) -> f64 {
    match world.rules.server.half_cycles() {
        Some(half) if world.rules.server.stamina_capacity >= 0.0 => {
            (f64::from(half - world.cycle % half) * regained - world.me.stamina.capacity).max(0.0)
        }
        _ => 0.0,
    }
}
