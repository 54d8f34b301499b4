//! Wandering: a walk of random legs within the view cone, with random stops.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use reasm_base::files::{FileError, Value};
use reasm_base::geometry::{Angle, Point, Polar, Vector};

/// A walk ends when so many draws in a row have found no place that is allowed.
const DRAWS: u32 = 6;
/// A leg that takes this many times longer than planned is given up.
const PATIENCE: f64 = 2.0;
const MAX_STEPS: u64 = 1_000_000;

reasm_base::settings! {
    /// A new profile has the defaults until its table says otherwise.
    #[derive(Clone, Debug, PartialEq)]
    pub struct WanderProfile {
        pub legs: RangeInclusive<u32> = 1..=1 => step_range,
        pub leg_m: RangeInclusive<f64> = 1.0..=1.0 => |it| it.range(|end| end.number(0.0..=1000.0)),
        /// The share of the view cone that a leg's direction is drawn from.
        pub cone_share: f64 = 1.0 => Value::share,
        /// In metres per step.
        pub speed: f64 = 0.1 => |it| it.number(0.001..=1000.0),
        /// Of a stop after a leg.
        pub stop_probability: f64 = 0.0 => Value::share,
        pub stop_steps: RangeInclusive<u32> = 1..=1 => step_range,
        /// The weight of the old velocity in the new one.
        pub smoothing: f64 = 0.0 => Value::share,
    }
}

/// Reads a number of steps.
pub(super) fn steps(value: Value, least: u64) -> Result<u32, FileError> {
    Ok(value.whole(least..=MAX_STEPS)? as u32)
}

pub(super) fn step_range(pair: Value) -> Result<RangeInclusive<u32>, FileError> {
    pair.range(|end| steps(end, 1))
}

/// Where an agent is and what it has in view.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub place: Point,
    pub facing: Angle,
    pub cone: Angle,
}

/// One step's action: a continuous one, which is smoothed, or a discrete one, which is not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroll {
    /// At this velocity, in metres per step.
    Walk(Vector),
    Stop,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wander {
    legs_left: u32,
    /// The end of the leg; `None` during a stop.
    bound_for: Option<Point>,
    steps_left: u32,
    velocity: Vector,
}

impl Wander {
    pub fn new(profile: &WanderProfile, dice: &mut impl Rng) -> Self {
        Self { legs_left: dice.random_range(profile.legs.clone()), ..Self::default() }
    }

    /// `None` when the walk is over. It heads only for places that are `allowed`.
    pub fn step(
        &mut self,
        profile: &WanderProfile,
        outlook: Outlook,
        allowed: impl Fn(Point) -> bool,
        dice: &mut impl Rng,
    ) -> Option<Stroll> {
        let is_over = |end: Point| end.distance_to(outlook.place) <= profile.speed || !allowed(end);
        if self.steps_left == 0 || self.bound_for.is_some_and(is_over) {
            if self.bound_for.take().is_some() && dice.random_bool(profile.stop_probability) {
                self.steps_left = dice.random_range(profile.stop_steps.clone());
            } else {
                self.legs_left = self.legs_left.checked_sub(1)?;
                let mut draws = (0..DRAWS).map(|_| draw_leg(profile, outlook, dice));
                let leg = draws.find(|leg| allowed(outlook.place + *leg))?;
                self.bound_for = Some(outlook.place + leg);
                self.steps_left = (PATIENCE * leg.length() / profile.speed).ceil() as u32;
            }
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        let Some(end) = self.bound_for else {
            self.velocity = Vector::zero();
            return Some(Stroll::Stop);
        };
        let wanted = (end - outlook.place).with_max_length(profile.speed);
        self.velocity = wanted.lerp(self.velocity, profile.smoothing);
        Some(Stroll::Walk(self.velocity))
    }
}

fn draw_leg(profile: &WanderProfile, outlook: Outlook, dice: &mut impl Rng) -> Vector {
    let aside = outlook.cone * (profile.cone_share * dice.random_range(-0.5..=0.5));
    Vector::polar(dice.random_range(profile.leg_m.clone()), outlook.facing + aside)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;

    const PROFILE: WanderProfile = WanderProfile {
        legs: 4..=8,
        leg_m: 1.0..=3.0,
        cone_share: 1.0,
        speed: 0.2,
        stop_probability: 0.5,
        stop_steps: 2..=5,
        smoothing: 0.0,
    };

    /// A whole walk of an agent that keeps facing +y with a cone of 60°.
    fn walk(
        profile: &WanderProfile,
        seed: u64,
        allowed: fn(Point) -> bool,
    ) -> Vec<(Point, Stroll)> {
        let mut dice = Pcg32::seed_from_u64(seed);
        let mut wander = Wander::new(profile, &mut dice);
        let mut outlook =
            Outlook { place: Point::origin(), facing: Angle::RIGHT, cone: Angle::degrees(60.0) };
        let steps = std::iter::from_fn(|| {
            let stroll = wander.step(profile, outlook, allowed, &mut dice)?;
            if let Stroll::Walk(velocity) = stroll {
                outlook.place += velocity;
            }
            Some((outlook.place, stroll))
        });
        steps.collect()
    }

    #[test]
    fn it_walks_within_the_view_cone_and_only_where_it_may() {
        let steps: Vec<_> =
            (0..30).flat_map(|seed| walk(&PROFILE, seed, |place| place.x > 0.0)).collect();
        assert!(steps.len() > 500 && steps.iter().any(|step| step.1 == Stroll::Stop));
        for (place, stroll) in steps {
            assert!(place.x > 0.0, "{place:?}");
            if let Stroll::Walk(velocity) = stroll {
                assert!(velocity.direction().to(Angle::RIGHT).abs() <= Angle::degrees(30.001));
            }
        }
        assert_eq!(walk(&PROFILE, 1, |_| false), []);
    }

    #[test]
    fn the_velocity_is_smoothed_and_a_stop_is_not() {
        let profile = WanderProfile { smoothing: 0.5, stop_probability: 1.0, ..PROFILE };
        let speeds: Vec<_> = (walk(&profile, 1, |_| true).into_iter())
            .map(|(_, stroll)| match stroll {
                Stroll::Walk(velocity) => (velocity.length() * 1000.0).round(),
                Stroll::Stop => 0.0,
            })
            .collect();
        assert_eq!(speeds[..3], [100.0, 150.0, 175.0]);
        let stop = speeds.iter().position(|speed| *speed == 0.0).unwrap();
        assert!(speeds[stop - 1] >= 175.0, "{speeds:?}");
    }
}
