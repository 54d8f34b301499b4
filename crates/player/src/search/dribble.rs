//! The search for the best dribble: one kick, then a run to meet the ball.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_mind::steering::MAX_DIRECTIONS;
use reasm_rules::physics::motion::coasting_factor;

use super::{Candidates, hold};
use crate::belief::{PenaltyStage, Play};
use crate::evaluate::{FieldEvaluator, Kick, KickType};
use crate::predict::{Kicker, Legs, Pace, Race, ramp};
use crate::tuning::Tuning;

/// The lengths that are tried, in cycles from the kick to the next touch.
const LENGTHS: [usize; 5] = [3, 4, 6, 9, 13];
/// The ball must pass the player by this much, as a collision would stop both.
const CLEARANCE_M: f64 = 0.15;
/// A dribble in a penalty is worth less and less over this many last cycles.
const PENALTY_HURRY_CYCLES: f64 = 40.0;

/// The best dribble in each direction that has one, with the unit vector of the run.
pub type Runs = ArrayVec<(Vector, Kick), MAX_DIRECTIONS>;

pub fn search(
    evaluator: &FieldEvaluator,
    kicker: &Kicker,
    race: &Race,
    candidates: &mut Candidates,
) -> Runs {
    let mut runs = Runs::new();
    if !kicker.may_touch_twice {
        return runs;
    }
    let (world, tuning) = (evaluator.world, &evaluator.tuning.dribble);
    let (me, kind) = (&world.me, &world.my_build().kind);
    let legs = Legs::new(world, &evaluator.tuning.run, Pace::Hurry).after_coasting();
    let field = FIELD.inflate(-tuning.line_margin_m, -tuning.line_margin_m);
    let touching = world.my_build().touching + CLEARANCE_M;
    let kept = tuning.success * (1.0 - hold::contest(evaluator.tuning, race));
    // More directions than steering can weigh are taken a few at a time.
    let together = tuning.directions.div_ceil(MAX_DIRECTIONS as u32);
    for (tried, direction) in (1u32..).zip(Angle::evenly_spaced(tuning.directions)) {
        let (along, turn) = (Vector::polar(1.0, direction), me.body.to(direction));
        let beside = Vector::new(-along.y, along.x)
            * tuning.beside_m.copysign(along.cross(kicker.ball - me.position));
        let me_after = |cycles: usize| {
            let drift = me.velocity * coasting_factor(kind.player_decay, cycles as u32);
            me.position + drift + along * (tuning.pace * legs.facing_run(turn, cycles as u32 - 1))
        };
        let first_places = [(1, me_after(1)), (2, me_after(2))];
        for cycles in LENGTHS {
            let target = me_after(cycles) + along * tuning.ahead_m + beside;
            let velocity = (target - kicker.ball) / kicker.travel(cycles);
            let collides = |&(cycle, me): &(usize, Point)| {
                me.distance_to(kicker.ball + velocity * kicker.travel(cycle)) < touching
            };
            if !field.contains(target)
                || !kicker.can_give(velocity)
                || first_places.iter().any(collides)
            {
                continue;
            }
            let lane = evaluator.watched_lane(kicker.ball, velocity, cycles);
            let speed = target.distance_to(kicker.ball) / cycles as f64;
            let stall = tuning.stall_cost * ramp(speed, evaluator.tuning.value.carry_speed, 0.0);
            let kick = Kick {
                lane,
                guess: kept * lane.safety * evaluator.sight_of(target),

                ..Kick::new(KickType::Dribble, target, velocity, cycles)
            };
            let share = (1.0 - stall) * time_left(evaluator, cycles);
            candidates.weigh(evaluator, kick, 1.0, share);
        }
        if tried.is_multiple_of(together) || tried == tuning.directions {
            runs.extend(candidates.take_best().map(|kick| (along, kick)));
        }
    }
    runs
}

pub fn best(runs: &[(Vector, Kick)], tuning: &Tuning) -> Option<Kick> {
    let kicks = runs.iter().map(|(_, kick)| *kick);
    kicks.min_by(|a, b| b.outlook.worth(tuning).total_cmp(&a.outlook.worth(tuning)))
}

fn time_left(evaluator: &FieldEvaluator, cycles: usize) -> f64 {
    let game = &evaluator.world.game;
    if !matches!(game.play, Play::Penalty { stage: PenaltyStage::Taken, .. }) {
        return 1.0;
    }
    let left =
        f64::from(evaluator.server.pen_taken_wait) - f64::from(game.steps_in_play) - cycles as f64;
    ramp(left, 0.0, PENALTY_HURRY_CYCLES)
}
