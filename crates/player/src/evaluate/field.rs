//! What the ball is worth at a place: about the chance that having it there ends in a goal.

use reasm_base::geometry::pitch::{HALF_LENGTH, PENALTY_AREA_LENGTH, RIGHT_GOAL};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::{ServerParams, Unum};

use super::{Crowds, ground_value, shooting};
use crate::belief::World;
use crate::models::Models;
use crate::predict::{LONGEST_FLIGHT, Lane, OpponentModel, State, ramp};
use crate::tuning::Tuning;

/// The lengths of a free run toward their goal that are tried, in order.
const CARRIES_M: [f64; 4] = [2.0, 5.0, 9.0, 14.0];
/// A run heads for this far in front of the goal.
const CARRY_AIM_M: f64 = PENALTY_AREA_LENGTH / 3.0;
/// From this far, a later shot adds to a place's value.
const SHOOTING_RANGE_M: f64 = 19.0;
/// A direction that has not been looked in for longer gets no worse.
const BLIND_STEPS: u32 = 15;
const LATER_BLIND_STEPS: u32 = 2;
/// Blindness counts in full for a ball that travels this far.
const BLIND_RANGE_M: f64 = 15.0;
/// Where a later shot is taken to be aimed, in half goal widths.
const LATER_AIMS: [f64; 2] = [-0.82, 0.82];
/// The speed of a later shot, as a share of the ball's fastest.
const LATER_SPEED_SHARE: f64 = 0.85;

/// The hand-made value of having the ball at a place, and two things that make it up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub value: f64,
    /// How far it can be carried toward their goal.
    pub free_run_m: f64,
    /// The chance of a shot from there.
    pub shot: f64,
}

/// Judges places for the ball, given where the other players are believed to be.
pub struct FieldEvaluator<'a> {
    pub world: &'a World,
    pub state: State,
    pub server: &'a ServerParams,
    pub tuning: &'a Tuning,
    pub models: &'a Models,
    pub offside_line: f64,
    pub opponents: OpponentModel,
    pub(super) crowds: Crowds,
}

impl<'a> FieldEvaluator<'a> {
    pub fn new(world: &'a World, tuning: &'a Tuning, models: &'a Models) -> Self {
        Self::of_state(world, State::of(world, models), tuning, models)
    }

    /// The judge of what follows a kick that has come off.
    pub fn after(&self, receiver: Option<Unum>, target: Point, cycles: usize) -> Self {
        let Self { world, tuning, models, .. } = *self;
        let receiver = receiver.unwrap_or(self.state.player.unum);
        let state = self.state.after(world, models, receiver, target, cycles as u32);
        Self::of_state(world, state, tuning, models)
    }

    fn of_state(world: &'a World, state: State, tuning: &'a Tuning, models: &'a Models) -> Self {
        let opponents = OpponentModel::new(world, &state, &tuning.rivals);
        let (crowds, server) = (Crowds::new(&state, &tuning.value), &world.rules.server);
        let offside_line = world.offside_line_of(state.opponents.iter(), state.ball);
        Self { world, state, server, tuning, models, offside_line, opponents, crowds }
    }

    /// Follows a ball that the opponents are watching, so that they react to it early.
    pub fn watched_lane(&self, from: Point, velocity: Vector, cycles: usize) -> Lane {
        self.opponents.lane(from, velocity, cycles, self.tuning.rivals.alert_cycles)
    }

    /// The value of having the ball at a place in so many cycles, with the room that there will be.
    pub fn prospect(&self, place: Point, cycles: usize) -> Prospect {
        let (tuning, opponents) = (&self.tuning.value, &self.opponents);
        let closing = tuning.closing_share * cycles as f64;
        let to_goal = RIGHT_GOAL - Vector::new(CARRY_AIM_M, 0.0) - place;
        let mut reached = place;
        for carry in CARRIES_M {
            let ahead = place + to_goal.resized(carry);
            if carry > to_goal.length()
                || opponents.soonest(ahead) < closing + 1.0 + carry / tuning.carry_speed
            {
                break;
            }
            reached = ahead;
        }
        let mut value = ground_value(tuning, place);
        if reached != place {
            value += tuning.carry_weight * (ground_value(tuning, reached) - value);
        }
        value *= self.composure(place, cycles);
        let in_range = place.distance_to(RIGHT_GOAL) < SHOOTING_RANGE_M;
        let shot = if in_range { self.shot_chance(place, closing) } else { 0.0 };
        value += (tuning.shot_weight - value).max(0.0) * shot;
        value *= (1.0 - tuning.cycle_cost * cycles as f64).max(0.0);
        Prospect { value, free_run_m: place.distance_to(reached), shot }
    }

    /// The chance of scoring from a place later on, when the opponents have had cycles to close in.
    fn shot_chance(&self, place: Point, closing_cycles: f64) -> f64 {
        let (server, head_start) = (self.server, closing_cycles + self.tuning.rivals.alert_cycles);
        let speed = LATER_SPEED_SHARE * server.ball_speed_max;
        let chance = |aim: f64| {
            let target = Point::new(HALF_LENGTH, aim * server.goal_width / 2.0);
            let way = target - place;
            let (mut left, mut step, mut cycles) =
                (shooting::distance_into_goal(way) - speed, speed, 0);
            while left > 0.0 && cycles < LONGEST_FLIGHT {
                step *= server.ball_decay;
                left -= step;
                cycles += 1;
            }
            let lane = self.opponents.lane(place, way.resized(speed), cycles, head_start);
            lane.safety * shooting::on_target(server, self.tuning, place, target)
        };
        LATER_AIMS.into_iter().map(chance).fold(0.0, f64::max)
    }

    /// The share of its value that the ball keeps under the pressure that there will be.
    pub fn composure(&self, place: Point, cycles: usize) -> f64 {
        let tuning = &self.tuning.value;
        let room = self.opponents.soonest(place) - cycles as f64;
        1.0 - tuning.pressure_cost * ramp(room, tuning.pressure_cycles, 0.0)
    }

    /// The steps since the player last looked along a way. A later holder will have looked lately.
    pub(super) fn blind_steps(&self, way: Vector) -> u32 {
        if self.state.cycles == 0 {
            self.world.view_history.age_toward(way)
        } else {
            LATER_BLIND_STEPS
        }
    }

    /// The chance that no unseen opponent lurks on the way to a place.
    pub fn sight_of(&self, place: Point) -> f64 {
        let way = place - self.state.player.position;
        let blind = f64::from(self.blind_steps(way).min(BLIND_STEPS));
        (1.0 - self.tuning.rivals.blind_risk * blind * ramp(way.length(), 0.0, BLIND_RANGE_M))
            .max(0.0)
    }
}
