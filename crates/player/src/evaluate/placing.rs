//! Where a player off the ball does most good: near the place that its behavior wants, as a fitted
//! model moves it.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::{Point, Vector};

use super::{Duty, Positioning, inputs};
use crate::belief::Play;
use crate::models::{Models, Subject, familiarity};
use crate::predict::{Race, exp};

/// The model's first two outputs are in these units.
pub const PLACING_UNIT_M: f64 = 4.0;
/// Its third is the logarithm of the stake, in these units.
pub const STAKE_UNIT: f64 = 1e-3;
/// A whim takes a new course after so many steps.
const WHIM_STEPS: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub duty: Duty,
    /// By the formation or a search.
    pub wanted: Point,
    /// As the model has moved it, within the rules.
    pub place: Point,
    /// Where the player goes, which differs from that only by a whim.
    pub aim: Point,
    /// The goals that a metre's error costs, if there is a model.
    pub stake: Option<f64>,
}

impl Placed {
    pub fn new(
        positioning: &Positioning,
        race: &Race,
        models: &Models,
        duty: Duty,
        wanted: Point,
    ) -> Self {
        let (world, tuning) = (positioning.world, &positioning.tuning.placing);
        let mut placed = Self { duty, wanted, place: wanted, aim: wanted, stake: None };
        // The model was fitted on whole teams, in open play and at restarts.
        if !matches!(world.game.play, Play::Open | Play::Restart { .. }) {
            return placed;
        }
        let is_at_ball = matches!(duty, Duty::Block | Duty::GuardGoal);
        let range_m = if is_at_ball { tuning.near_range_m } else { tuning.range_m };
        let legal = |place: Point| if is_at_ball { place } else { positioning.legal_place(place) };
        if let Some(model) = models.of(Subject::Placing) {
            let (cues, flank) = inputs::of_placing(positioning, race, duty, wanted);
            let share = tuning.share
                * familiarity(world.teammates.iter().chain(world.opponents.iter()).count());
            let [x, y, stake, _] = model.outputs(&cues);
            let shift = Vector::new(x.into(), f64::from(y) * flank) * PLACING_UNIT_M * share;
            placed.place = legal(wanted + shift.with_max_length(range_m));
            (placed.aim, placed.stake) = (placed.place, Some(STAKE_UNIT * f64::from(exp(stake))));
        }
        if tuning.whim > 0.0 {
            let seed = tuning.whim.to_bits() ^ u64::from(world.identity.unum) << 32;
            placed.aim = legal(placed.place + whim(seed, world.step) * (tuning.whim * range_m));
        }
        placed
    }
}

/// A vector that wanders smoothly within 1 of zero on each axis. A replay draws it again.
fn whim(seed: u64, step: u32) -> Vector {
    let [from, to] = [0, 1].map(|later| {
        let mut dice = Pcg32::seed_from_u64(seed.wrapping_add((step / WHIM_STEPS + later).into()));
        Vector::new(dice.random_range(-1.0..1.0), dice.random_range(-1.0..1.0))
    });
    from.lerp(to, f64::from(step % WHIM_STEPS) / f64::from(WHIM_STEPS))
}
