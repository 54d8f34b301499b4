//! Features and behaviors that another crate adds to the vocabulary.

use std::sync::OnceLock;

use super::features::FEATURES;
use super::{BEHAVIORS, Situation};
use crate::files::find_name;
use crate::geometry::Point;
use crate::world::{Squad, World};

/// Set once, before any team is loaded, and only read from then on.
static INSTALLED: OnceLock<Extensions> = OnceLock::new();

type Feature = fn(&View) -> Option<f64>;
type Behavior = fn(&View) -> Option<Action>;

/// Features and behaviors of your own, which networks name like the built-in ones.
///
/// They are plain functions of what one player believes. Keep them free of clocks, randomness and
/// shared state, or matches will no longer repeat.
#[derive(Clone, Debug, Default)]
pub struct Extensions {
    pub(super) features: Vec<(&'static str, Feature)>,
    pub(super) behaviors: Vec<(&'static str, Behavior)>,
    /// The place of a built-in, and that of the extension which stands in for it.
    replaced_features: Vec<(usize, usize)>,
    replaced_behaviors: Vec<(usize, usize)>,
}

impl Extensions {
    /// No extensions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a feature, which gives `None` while it is undefined. It takes the place of a built-in one
    /// of the same name, so a later release's new names cannot clash with yours.
    ///
    /// # Panics
    /// If you have added a feature of this name already.
    pub fn feature(mut self, name: &'static str, feature: fn(&View) -> Option<f64>) -> Self {
        let known = self.features.iter().map(|own| own.0);
        assert!(find_name(name, known).is_none(), "there is already a feature named `{name}`");
        let built_in = find_name(name, FEATURES.iter().map(|own| own.0));
        self.replaced_features.extend(built_in.map(|place| (place, self.features.len())));
        self.features.push((name, feature));
        self
    }

    /// Adds a behavior for the body. It is called in each cycle in which its module is chosen, and
    /// gives `None` if it has nothing to do. It too takes the place of a built-in one of the same name.
    ///
    /// # Panics
    /// If you have added a behavior of this name already.
    pub fn behavior(mut self, name: &'static str, behavior: fn(&View) -> Option<Action>) -> Self {
        let known = self.behaviors.iter().map(|own| own.0);
        assert!(find_name(name, known).is_none(), "there is already a behavior named `{name}`");
        let built_in = find_name(name, BEHAVIORS.iter().map(|own| own.0));
        self.replaced_behaviors.extend(built_in.map(|place| (place, self.behaviors.len())));
        self.behaviors.push((name, behavior));
        self
    }

    /// Makes them part of the vocabulary for the rest of the process.
    ///
    /// # Panics
    /// If extensions have been installed before.
    pub fn install(self) {
        assert!(INSTALLED.set(self).is_ok(), "extensions can be installed only once");
    }

    /// Which of the added features a feature of the vocabulary is, if it is no script's.
    pub(super) fn added_feature(&self, feature: usize) -> Option<usize> {
        added(&self.replaced_features, FEATURES.len(), feature)
    }

    pub(super) fn added_behavior(&self, behavior: usize) -> Option<usize> {
        added(&self.replaced_behaviors, BEHAVIORS.len(), behavior)
    }

    pub(super) fn installed() -> &'static Self {
        static NONE: Extensions = Extensions {
            features: Vec::new(),
            behaviors: Vec::new(),
            replaced_features: Vec::new(),
            replaced_behaviors: Vec::new(),
        };
        INSTALLED.get().unwrap_or(&NONE)
    }
}

fn added(replaced: &[(usize, usize)], built_ins: usize, place: usize) -> Option<usize> {
    place.checked_sub(built_ins).or_else(|| Some(replaced.iter().find(|it| it.0 == place)?.1))
}

/// What one player believes. Places are `[x, y]` in metres from the centre spot, and the player's
/// team attacks toward +x.
pub struct View<'a> {
    world: &'a World,
    feature: &'a dyn Fn(usize) -> Option<f64>,
}

impl View<'_> {
    /// Shows a situation to an extension.
    pub(super) fn show<T>(situation: &Situation, to: fn(&View) -> T) -> T {
        let feature = |feature: usize| FEATURES[feature].1(situation).filter(|it| it.is_finite());
        to(&View { world: situation.world, feature: &feature })
    }

    /// Where the player is.
    pub fn position(&self) -> [f64; 2] {
        self.world.me.position.into()
    }

    /// Where the ball is.
    pub fn ball(&self) -> [f64; 2] {
        self.world.ball.position().into()
    }

    /// The places of the teammates that the player knows of.
    pub fn teammates(&self) -> impl Iterator<Item = [f64; 2]> {
        places(&self.world.teammates)
    }

    /// The places of the opponents that the player knows of.
    pub fn opponents(&self) -> impl Iterator<Item = [f64; 2]> {
        places(&self.world.opponents)
    }

    /// A built-in feature; `None` if it is undefined now, or if there is none of this name.
    pub fn feature(&self, name: &str) -> Option<f64> {
        (self.feature)(find_name(name, FEATURES.iter().map(|(name, _)| name))?)
    }
}

fn places(squad: &Squad) -> impl Iterator<Item = [f64; 2]> {
    squad.iter().map(|track| Point::to_array(track.position))
}

/// What a behavior has the body do in this cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Run to a place.
    RunTo([f64; 2]),
    /// Turn toward a place.
    Face([f64; 2]),
    /// Kick the ball, if it is within reach.
    Kick {
        /// The place to aim at.
        toward: [f64; 2],
        /// In metres per cycle; as much of it as one kick gives.
        speed: f64,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_with_a_built_in_name_takes_its_place() {
        let new = Extensions::new().feature("mine", |_| None).feature("SELF.Y", |_| None);
        let places = [0, 1, FEATURES.len()].map(|feature| new.added_feature(feature));
        assert_eq!(places, [None, Some(1), Some(0)]);
        let new = new.behavior("pass", |_| None);
        assert_eq!([0, 1].map(|behavior| new.added_behavior(behavior)), [None, Some(0)]);
    }
}
