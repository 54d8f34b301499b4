//! A choice of building blocks, and its TOML. `docs/reference/steering.md` has the format.

use reasm_base::files::{FileError, Value};
use reasm_base::geometry::{Angle, Point};

use super::behavior::{Action, Behavior, Compass};
use super::memory::MAX_HISTORY;
use super::{Aggregation, MAX_DIRECTIONS, Percept};

const FEWEST_DIRECTIONS: u64 = 4;
const MAX_BEHAVIORS: usize = 32;
/// Bounds on the numbers, which keep the arithmetic finite.
const LENGTHS_M: std::ops::RangeInclusive<f64> = 0.001..=1e6;
const MAX_FACTOR: f64 = 1000.0;

reasm_base::settings! {
    /// `kinds` names the things that the agent perceives, 32 at most.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Profile(kinds: &[&str]) {
        pub(super) compass as "directions": Compass = Compass::new(16) => read_compass,
        pub(super) behaviors: Vec<Behavior> = Vec::new() => |it| read_behaviors(it, kinds),
        pub(super) aggregation: Aggregation = Aggregation::Max => |it| it.choice(&Aggregation::NAMES),
        /// The weight of this step's maps, then of each earlier step's.
        pub(super) history: Vec<f32> = vec![1.0] => read_history,
        pub(super) decision: Decision = Decision::Filter => |it| it.choice(&Decision::NAMES),
        pub(super) danger_tolerance: f32 = 0.1 => read_factor,
        pub(super) danger_weight: f32 = 1.0 => read_factor,
        /// Interest in keeping the last heading.
        pub(super) persistence: f32 = 0.0 => read_factor,
        /// Of the heading, in one step.
        pub(super) max_turn as "max_turn_deg": Angle = Angle::HALF_TURN => read_angle,
        /// The share of its speed that the agent gives up in full danger.
        pub(super) caution: f64 = 0.0 => Value::share,
    }
}

const ACTIONS: &[(&str, Action)] = &[
    ("seek", Action::Seek),
    ("circle", Action::Circle),
    ("rate", Action::Rate),
    ("flee", Action::Flee),
    ("avoid", Action::Avoid),
];

impl Profile {
    pub fn directions(&self) -> usize {
        self.compass.count
    }

    /// The angle between neighbouring directions.
    pub fn resolution(&self) -> Angle {
        self.compass.step()
    }

    /// Whether any behavior would heed a thing from a place.
    pub fn senses(&self, place: Point, percept: &Percept) -> bool {
        self.behaviors.iter().any(|behavior| behavior.sense(place, percept).is_some())
    }
}

fn read_compass(count: Value) -> Result<Compass, FileError> {
    Ok(Compass::new(count.whole(FEWEST_DIRECTIONS..=MAX_DIRECTIONS as u64)? as usize))
}

fn read_factor(value: Value) -> Result<f32, FileError> {
    Ok(value.number(0.0..=MAX_FACTOR)? as f32)
}

fn read_angle(degrees: Value) -> Result<Angle, FileError> {
    degrees.number(0.0..=180.0).map(Angle::degrees)
}

fn read_behaviors(list: Value, kinds: &[&str]) -> Result<Vec<Behavior>, FileError> {
    if list.list()?.len() > MAX_BEHAVIORS {
        return Err(list.key_error(format!("there may be {MAX_BEHAVIORS} behaviors at most")));
    }
    list.each(|item| read_behavior(item, kinds))
}

fn read_history(list: Value) -> Result<Vec<f32>, FileError> {
    let weights = list.each(read_factor)?;
    if weights.len() > MAX_HISTORY || weights.first().is_none_or(|present| *present == 0.0) {
        return Err(list.refused(&format!("1 to {MAX_HISTORY} weights, the first above 0")));
    }
    Ok(weights)
}

fn read_behavior(item: Value, kinds: &[&str]) -> Result<Behavior, FileError> {
    const SHARED_KEYS: &[&str] = &["weight", "range_m", "half_m", "lead_steps"];
    let actions: Vec<_> = ACTIONS.iter().map(|(name, _)| *name).collect();
    let named = |(name, action): &(&str, Action)| Some((*action, item.child(name)?));
    item.table(&[&actions[..], SHARED_KEYS, &["radius_m", "spread_deg"]].concat())?;
    let Some((action, things)) = ACTIONS.iter().find_map(named) else {
        return Err(item.error(format!("a behavior needs one of {}", actions.join(", "))));
    };
    let own_keys: &[&str] = match action {
        Action::Avoid => &["radius_m"],
        Action::Rate => &[],
        Action::Seek | Action::Circle | Action::Flee => &["spread_deg"],
    };
    let table = item.table(&[&[things.key()], SHARED_KEYS, own_keys].concat())?;
    let mut bits = 0;
    for thing in things.one_or_more()? {
        bits |= 1 << thing.one_of("thing", kinds)?;
    }
    // Seeking must still rank the sideways directions when danger bars the straight one.
    let spread = if action == Action::Flee { Angle::RIGHT } else { Angle::HALF_TURN };
    let spread = table.read("spread_deg", read_angle)?.unwrap_or(spread);
    Ok(Behavior {
        action,
        kinds: bits,
        weight: table.number_or("weight", 0.0..=MAX_FACTOR, 1.0)?,
        range_m: table.number_or("range_m", LENGTHS_M, f64::INFINITY)?,
        half_m: table.number_or("half_m", LENGTHS_M, f64::INFINITY)?,
        lead_steps: table.number_or("lead_steps", 0.0..=MAX_FACTOR, 0.0)?,
        edge_cosine: spread.sin_cos().1,
        radius_m: table.number_or("radius_m", LENGTHS_M, 1.0)?,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The most interest, among directions whose danger is within `danger_tolerance` of the least.
    Filter,
    /// The most interest less `danger_weight` times the danger.
    Weighted,
    /// Among directions that no other beats on both counts, the nearest to the best of each.
    Pareto,
    /// Classic steering: the behaviors' vectors are added, and the maps are not read.
    VectorSum,
}
