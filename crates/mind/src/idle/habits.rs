//! An agent's idle behaviors, and their TOML. `docs/reference/idle.md` has the format.

use std::ops::RangeInclusive;

use reasm_base::files::{FileError, Table, Value, find_name, suggestion};

use super::look_at::LookProfile;
use super::wander::WanderProfile;
use crate::network::Features;

const MAX_STEPS: u64 = 1_000_000;
/// Of habits, and of profiles.
const MAX_ENTRIES: usize = 64;
const MAX_LEG_M: f64 = 1000.0;
const SPEEDS: RangeInclusive<f64> = 0.001..=1000.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    pub enabled: bool,
    /// From one sample to the next.
    pub sample_steps: u32,
    /// Earlier ones have the first pick of the resources.
    pub list: Vec<Habit>,
    pub look: LookProfile,
    pub profiles: Vec<(String, WanderProfile)>,
}

/// An idle behavior, and when it may begin.
#[derive(Clone, Debug, PartialEq)]
pub struct Habit {
    pub name: String,
    pub pastime: Pastime,
    /// Features by their place in the vocabulary, and the ranges that they must all lie in.
    pub when: Vec<(usize, RangeInclusive<f64>)>,
    /// That it begins at a sample, if its precondition holds.
    pub probability: f64,
    /// From its end to the first sample at which it may begin again.
    pub cooldown_steps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pastime {
    LookAt,
    /// With this one of the profiles.
    Wander(usize),
}

impl Habit {
    pub fn precondition_holds(&self, mut features: impl Features) -> bool {
        (self.when.iter())
            .all(|(feature, range)| features.value(*feature).is_some_and(|it| range.contains(&it)))
    }
}

impl Habits {
    /// The names of the habits that look.
    pub fn look_ats(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|habit| habit.pastime == Pastime::LookAt).map(|habit| &*habit.name)
    }

    /// The profile of a habit that wanders.
    pub fn profile_of(&self, habit: usize) -> Option<&WanderProfile> {
        let Pastime::Wander(profile) = self.list[habit].pastime else { return None };
        Some(&self.profiles[profile].1)
    }

    /// Replaces what a table gives. Behaviors and profiles are matched by name, key by key.
    pub fn overlay(&mut self, table: Value, features: &[&str]) -> Result<(), FileError> {
        let table = table.table(&["enabled", "sample_steps", "look", "profile", "behavior"])?;
        self.enabled = table.read("enabled", Value::boolean)?.unwrap_or(self.enabled);
        self.sample_steps = steps(&table, "sample_steps", 1, self.sample_steps)?;
        if let Some(look) = table.read("look", |look| look.table(&["dwell_steps", "body_gain"]))? {
            set_steps(&look, "dwell_steps", &mut self.look.dwell_steps)?;
            self.look.body_gain = look.number_or("body_gain", 1.0..=1e6, self.look.body_gain)?;
        }
        for entry in entries(&table, "profile")? {
            let known = find_name(entry.key(), self.profiles.iter().map(|(name, _)| name));
            let index = known.unwrap_or_else(|| {
                self.profiles.push((entry.key().into(), WanderProfile::default()));
                self.profiles.len() - 1
            });
            overlay_profile(&mut self.profiles[index].1, entry)?;
        }
        entries(&table, "behavior")?.into_iter().try_for_each(|it| self.overlay_habit(it, features))
    }

    fn overlay_habit(&mut self, entry: Value, features: &[&str]) -> Result<(), FileError> {
        let table = entry.table(&["does", "profile", "when", "probability", "cooldown_steps"])?;
        let names = || self.list.iter().map(|habit| &habit.name);
        let known = find_name(entry.key(), names());
        let wanders =
            table.read("does", |it| it.choice(&[("look_at", false), ("wander", true)]))?;
        let Some(wanders) = wanders.or(known.map(|it| self.list[it].pastime != Pastime::LookAt))
        else {
            let cause = format!("`{}` is a new idle behavior, so it needs `does`", entry.key());
            return Err(entry.key_error(cause).with_help(suggestion(entry.key(), names())));
        };
        let profiles: Vec<_> = self.profiles.iter().map(|(name, _)| name).collect();
        let pastime = match (wanders, table.get("profile"), known.map(|it| self.list[it].pastime)) {
            (false, Some(name), _) => return Err(name.key_error("only `wander` has a profile")),
            (false, None, _) => Pastime::LookAt,
            (true, None, Some(same @ Pastime::Wander(_))) => same,
            (true, ..) => Pastime::Wander(table.require("profile")?.one_of("profile", &profiles)?),
        };
        let index = known.unwrap_or_else(|| {
            let (name, when) = (entry.key().into(), Vec::new());
            self.list.push(Habit { name, pastime, when, probability: 1.0, cooldown_steps: 0 });
            self.list.len() - 1
        });
        let habit = &mut self.list[index];
        habit.pastime = pastime;
        habit.probability = table.number_or("probability", 0.0..=1.0, habit.probability)?;
        habit.cooldown_steps = steps(&table, "cooldown_steps", 0, habit.cooldown_steps)?;
        if let Some(when) = table.get("when") {
            habit.when = read_precondition(when, features)?;
        }
        Ok(())
    }
}

fn entries<'a>(table: &Table<'a>, key: &str) -> Result<Vec<Value<'a>>, FileError> {
    let entries = table.read(key, Value::entries)?.unwrap_or_default();
    match entries.get(MAX_ENTRIES) {
        Some(extra) => {
            Err(extra.key_error(format!("`{key}` may have {MAX_ENTRIES} tables at most")))
        }
        None => Ok(entries),
    }
}

fn steps(table: &Table, key: &str, least: u64, old: u32) -> Result<u32, FileError> {
    Ok(table.read(key, |value| value.whole(least..=MAX_STEPS))?.map_or(old, |steps| steps as u32))
}

/// A pair `[least, most]`.
fn span<'a, T: PartialOrd>(
    pair: Value<'a>,
    read: impl Fn(Value<'a>) -> Result<T, FileError>,
) -> Result<RangeInclusive<T>, FileError> {
    let [least, most] = pair.items()?;
    let span = read(least)?..=read(most)?;
    if span.is_empty() { Err(pair.refused("the least, then the most")) } else { Ok(span) }
}

fn set_steps(table: &Table, key: &str, steps: &mut RangeInclusive<u32>) -> Result<(), FileError> {
    if let Some(pair) = table.get(key) {
        *steps = span(pair, |end| Ok(end.whole(1..=MAX_STEPS)? as u32))?;
    }
    Ok(())
}

fn overlay_profile(profile: &mut WanderProfile, entry: Value) -> Result<(), FileError> {
    let keys =
        ["legs", "leg_m", "cone_share", "speed", "stop_probability", "stop_steps", "smoothing"];
    let table = entry.table(&keys)?;
    set_steps(&table, "legs", &mut profile.legs)?;
    set_steps(&table, "stop_steps", &mut profile.stop_steps)?;
    if let Some(pair) = table.get("leg_m") {
        profile.leg_m = span(pair, |end| end.number(0.0..=MAX_LEG_M))?;
    }
    profile.speed = table.number_or("speed", SPEEDS, profile.speed)?;
    for (key, share) in [
        ("cone_share", &mut profile.cone_share),
        ("stop_probability", &mut profile.stop_probability),
        ("smoothing", &mut profile.smoothing),
    ] {
        *share = table.number_or(key, 0.0..=1.0, *share)?;
    }
    Ok(())
}

/// `[{ feature = "ball.distance", least = 30 }, { feature = "mode.ball_running", most = 0 }]`
fn read_precondition(
    list: Value,
    features: &[&str],
) -> Result<Vec<(usize, RangeInclusive<f64>)>, FileError> {
    let read = |item: Value| {
        let table = item.table(&["feature", "least", "most"])?;
        let feature = table.require("feature")?.one_of("feature", features)?;
        let (least, most) =
            (table.read("least", Value::finite)?, table.read("most", Value::finite)?);
        let range = least.unwrap_or(f64::NEG_INFINITY)..=most.unwrap_or(f64::INFINITY);
        if least.or(most).is_none() || range.is_empty() {
            return Err(item.error("give `least`, `most`, or both in rising order"));
        }
        Ok((feature, range))
    };
    list.list()?.into_iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use reasm_base::files::{Document, Source};

    use super::*;

    const BASE: &str = "profile.slow = { speed = 0.1, legs = [2, 3] }
        behavior.amble = { does = 'wander', profile = 'slow', when = [{ feature = 'calm', least = 1 }] }";

    fn over_base(text: &str) -> Result<Habits, FileError> {
        let mut habits = Habits::default();
        for text in [BASE, text] {
            habits.overlay(Document::parse(&Source::new("t.toml", text))?.top(), &["calm"])?;
        }
        Ok(habits)
    }

    #[test]
    fn a_later_file_changes_single_keys_of_saved_profiles_and_behaviors() {
        let habits = over_base("profile.SLOW.speed = 1\nbehavior.amble.probability = 0.5").unwrap();
        let (profile, habit) = (&habits.profiles[0].1, &habits.list[0]);
        assert_eq!((profile.speed, profile.legs.clone()), (1.0, 2..=3));
        assert_eq!((habit.pastime, habit.probability), (Pastime::Wander(0), 0.5));
        let holds = |features: &[f64]| habit.precondition_holds(features);
        assert_eq!([holds(&[1.0]), holds(&[0.9]), holds(&[])], [true, false, false]);
    }

    #[test]
    fn a_wrong_table_is_refused_with_its_cause() {
        for (text, cause) in [
            ("behavior.ambel.probability = 0", "needs `does`"),
            ("behavior.amble.profile = 'fast'", "unknown profile `fast`"),
            ("behavior.new.does = 'wander'", "`profile` is missing"),
            ("behavior.amble.when = [{ feature = 'calm' }]", "give `least`"),
            ("profile.slow.leg_m = [3, 1]", "the least, then the most"),
            ("profile.slow.smoothing = nan", "a finite number"),
        ] {
            let error = over_base(text).unwrap_err();
            assert!(error.message().contains(cause), "{text}: {error}");
        }
    }
}
