//! What the ball is worth at a place: about the chance that having it there ends in a goal.

use super::curves::exp;
use super::{Situation, ramp, shot};
use crate::geometry::pitch::{HALF_LENGTH, PENALTY_AREA_LENGTH, RIGHT_GOAL};
use crate::geometry::{Point, Polar, Vector};

/// The lengths of a free run toward their goal that are tried, in order.
const CARRIES_M: [f64; 4] = [2.0, 5.0, 9.0, 14.0];
/// A run heads for this far in front of the goal.
const CARRY_AIM_M: f64 = PENALTY_AREA_LENGTH / 3.0;
/// This near the middle of the goal, the angle hardly matters.
const SQUARE_WITHIN_M: f64 = 3.0;
/// From this far, a later shot adds to a place's value.
const SHOOTING_RANGE_M: f64 = 19.0;
/// A direction that has not been looked in for longer gets no worse.
const BLIND_STEPS: u32 = 15;
/// Blindness counts in full for a ball that travels this far.
const BLIND_RANGE_M: f64 = 15.0;

/// The hand-made value of having the ball at a place, and two things that make it up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub value: f64,
    /// How far it can be carried toward their goal.
    pub free_run_m: f64,
    /// The chance of a shot from there.
    pub shot: f64,
}

impl Situation<'_> {
    /// The value of a place, whoever stands round it.
    pub fn ground_value(&self, place: Point) -> f64 {
        let tuning = &self.tuning.value;
        let way = RIGHT_GOAL - place;
        let distance = way.length();
        let narrowness = 1.0 - (way.x + SQUARE_WITHIN_M) / (distance + SQUARE_WITHIN_M);
        let threat = f64::from(exp((-distance / tuning.threat_range_m) as f32))
            * (1.0 - tuning.narrow_angle_cost * narrowness);
        let to_go = Vector::<()>::new(way.x, tuning.width_weight * way.y).length();
        (tuning.base + tuning.progress * (1.0 - to_go / HALF_LENGTH) + tuning.threat * threat)
            .clamp(0.0, 1.0)
    }

    /// The value to the opponents of having the ball at a place.
    pub fn danger(&self, place: Point) -> f64 {
        self.ground_value(-place)
    }

    /// The value of having the ball at a place in so many cycles, with the room that there will be.
    pub(super) fn prospect(&self, place: Point, cycles: usize) -> Prospect {
        let (tuning, rivals) = (&self.tuning.value, self.rivals());
        let closing = tuning.closing_share * cycles as f64;
        let to_goal = RIGHT_GOAL - Vector::new(CARRY_AIM_M, 0.0) - place;
        let mut reached = place;
        for carry in CARRIES_M {
            let ahead = place + to_goal.resized(carry);
            if carry > to_goal.length()
                || rivals.soonest(ahead) < closing + 1.0 + carry / tuning.carry_speed
            {
                break;
            }
            reached = ahead;
        }
        let mut value = self.ground_value(place);
        if reached != place {
            value += tuning.carry_weight * (self.ground_value(reached) - value);
        }
        value *= self.composure(place, cycles);
        let in_range = place.distance_to(RIGHT_GOAL) < SHOOTING_RANGE_M;
        let shot = if in_range { shot::chance_from(self, place, closing) } else { 0.0 };
        value += (tuning.shot_weight - value).max(0.0) * shot;
        value *= (1.0 - tuning.cycle_cost * cycles as f64).max(0.0);
        Prospect { value, free_run_m: place.distance_to(reached), shot }
    }

    /// The share of its value that the ball keeps under the pressure that there will be.
    pub(super) fn composure(&self, place: Point, cycles: usize) -> f64 {
        let tuning = &self.tuning.value;
        let room = self.rivals().soonest(place) - cycles as f64;
        1.0 - tuning.pressure_cost * ramp(room, tuning.pressure_cycles, 0.0)
    }

    /// The chance that no unseen opponent lurks on the way to a place.
    pub(super) fn sight_of(&self, place: Point) -> f64 {
        let way = place - self.world.me.position;
        let blind = f64::from(self.world.compass.age(way.direction()).min(BLIND_STEPS));
        (1.0 - self.tuning.rivals.blind_risk * blind * ramp(way.length(), 0.0, BLIND_RANGE_M))
            .max(0.0)
    }
}
