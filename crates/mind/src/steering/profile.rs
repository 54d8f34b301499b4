//! A choice of building blocks, and its TOML. `docs/reference/steering.md` has the format.

use reasm_base::files::{FileError, Table, Value};
use reasm_base::geometry::{Angle, Point};

use super::behavior::{Action, Behavior, Compass};
use super::memory::MAX_HISTORY;
use super::{Aggregation, MAX_DIRECTIONS, Percept};

const FEWEST_DIRECTIONS: u64 = 4;
const MAX_BEHAVIORS: usize = 32;
/// Bounds on the numbers, which keep the arithmetic finite.
const LENGTHS_M: std::ops::RangeInclusive<f64> = 0.001..=1e6;
const MAX_FACTOR: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub(super) compass: Compass,
    pub(super) behaviors: Vec<Behavior>,
    pub(super) aggregation: Aggregation,
    /// The weight of this step's maps, then of each earlier step's.
    pub(super) history: Vec<f32>,
    pub(super) decision: Decision,
    pub(super) danger_tolerance: f32,
    pub(super) danger_weight: f32,
    /// Interest in keeping the last heading.
    pub(super) persistence: f32,
    /// Of the heading, in one step.
    pub(super) max_turn: Angle,
    /// The share of its speed that the agent gives up in full danger.
    pub(super) caution: f64,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            compass: Compass::new(16),
            behaviors: Vec::new(),
            aggregation: Aggregation::Max,
            history: vec![1.0],
            decision: Decision::Filter,
            danger_tolerance: 0.1,
            danger_weight: 1.0,
            persistence: 0.0,
            max_turn: Angle::HALF_TURN,
            caution: 0.0,
        }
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
    #[rustfmt::skip]
    pub const KEYS: &[&str] = &[
        "directions", "behaviors", "aggregation", "history", "decision", "danger_tolerance", "danger_weight",
        "persistence", "max_turn_deg", "caution",
    ];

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

    /// Replaces what a table gives. `kinds` names the things that the agent perceives, 32 at most.
    pub fn overlay(&mut self, table: &Table, kinds: &[&str]) -> Result<(), FileError> {
        if let Some(count) = table.get("directions") {
            self.compass =
                Compass::new(count.whole(FEWEST_DIRECTIONS..=MAX_DIRECTIONS as u64)? as usize);
        }
        if let Some(list) = table.get("behaviors") {
            let items = list.list()?;
            if items.len() > MAX_BEHAVIORS {
                return Err(
                    list.key_error(format!("there may be {MAX_BEHAVIORS} behaviors at most"))
                );
            }
            self.behaviors = items
                .into_iter()
                .map(|item| read_behavior(item, kinds))
                .collect::<Result<_, _>>()?;
        }
        if let Some(name) = table.get("aggregation") {
            self.aggregation = name.choice(&Aggregation::NAMES)?;
        }
        if let Some(weights) = table.get("history") {
            self.history = read_history(weights)?;
        }
        if let Some(name) = table.get("decision") {
            self.decision = name.choice(&Decision::NAMES)?;
        }
        for (key, factor) in [
            ("danger_tolerance", &mut self.danger_tolerance),
            ("danger_weight", &mut self.danger_weight),
            ("persistence", &mut self.persistence),
        ] {
            *factor = table.number_or(key, 0.0..=MAX_FACTOR, f64::from(*factor))? as f32;
        }
        let max_turn = table.number_or("max_turn_deg", 0.0..=180.0, self.max_turn.to_degrees())?;
        self.max_turn = Angle::degrees(max_turn);
        self.caution = table.number_or("caution", 0.0..=1.0, self.caution)?;
        Ok(())
    }
}

fn read_history(list: Value) -> Result<Vec<f32>, FileError> {
    let weights = list.list()?.into_iter().map(|item| Ok(item.number(0.0..=MAX_FACTOR)? as f32));
    let weights = weights.collect::<Result<Vec<_>, FileError>>()?;
    if weights.len() > MAX_HISTORY || weights.first().is_none_or(|present| *present == 0.0) {
        return Err(list.refused(&format!("1 to {MAX_HISTORY} weights, the first above 0")));
    }
    Ok(weights)
}

fn read_behavior(item: Value, kinds: &[&str]) -> Result<Behavior, FileError> {
    let actions: Vec<_> = ACTIONS.iter().map(|(name, _)| *name).collect();
    let named = |(name, action): &(&str, Action)| Some((*action, item.child(name)?));
    let Some((action, things)) = ACTIONS.iter().find_map(named) else {
        item.table(&[&actions[..], &["weight", "range_m", "half_m", "lead_steps"]].concat())?;
        return Err(item.error(format!("a behavior needs one of {}", actions.join(", "))));
    };
    let own_keys: &[&str] = match action {
        Action::Avoid => &["radius_m"],
        Action::Rate => &[],
        Action::Seek | Action::Circle | Action::Flee => &["spread_deg"],
    };
    let table = item.table(
        &[&[things.key(), "weight", "range_m", "half_m", "lead_steps"], own_keys].concat(),
    )?;
    let mut bits = 0;
    for thing in if things.is_text() { vec![things] } else { things.list()? } {
        bits |= 1 << thing.one_of("thing", kinds)?;
    }
    // Seeking must still rank the sideways directions when danger bars the straight one.
    let spread = if action == Action::Flee { Angle::RIGHT } else { Angle::HALF_TURN };
    let spread = Angle::degrees(table.number_or("spread_deg", 0.0..=180.0, spread.to_degrees())?);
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
