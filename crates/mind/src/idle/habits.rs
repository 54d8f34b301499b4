//! An agent's idle behaviors, and their TOML. `docs/reference/idle.md` has the format.

use std::ops::RangeInclusive;

use reasm_base::files::{FileError, Table, Value, find_name, suggestion};

use super::look_at::LookProfile;
use super::wander::{WanderProfile, steps};
use crate::network::Features;

/// Of habits, and of profiles.
const MAX_ENTRIES: usize = 64;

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
        table.update("enabled", &mut self.enabled, Value::boolean)?;
        table.update("sample_steps", &mut self.sample_steps, |it| steps(it, 1))?;
        table.read("look", |look| self.look.overlay(&look.table(LookProfile::KEYS)?))?;
        for entry in entries(&table, "profile")? {
            let known = find_name(entry.key(), self.profiles.iter().map(|(name, _)| name));
            let index = known.unwrap_or_else(|| {
                self.profiles.push((entry.key().into(), WanderProfile::default()));
                self.profiles.len() - 1
            });
            self.profiles[index].1.overlay(&entry.table(WanderProfile::KEYS)?)?;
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
        table.update("probability", &mut habit.probability, Value::share)?;
        table.update("cooldown_steps", &mut habit.cooldown_steps, |it| steps(it, 0))?;
        table.update("when", &mut habit.when, |list| list.each(|it| read_test(it, features)))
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

/// `{ feature = "ball.distance", least = 30 }`
fn read_test(item: Value, features: &[&str]) -> Result<(usize, RangeInclusive<f64>), FileError> {
    let table = item.table(&["feature", "least", "most"])?;
    let feature = table.require("feature")?.one_of("feature", features)?;
    let (least, most) = (table.read("least", Value::finite)?, table.read("most", Value::finite)?);
    let range = least.unwrap_or(f64::NEG_INFINITY)..=most.unwrap_or(f64::INFINITY);
    if least.or(most).is_none() || range.is_empty() {
        return Err(item.error("give `least`, `most`, or both in rising order"));
    }
    Ok((feature, range))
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
