//! Features and behaviors that another crate adds to the vocabulary.

use std::sync::OnceLock;

use super::Situation;
use crate::files::find_name;
use crate::geometry::Point;
use crate::mind::network::Features;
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
}

impl Extensions {
    /// No extensions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a feature, which gives `None` while it is undefined.
    ///
    /// # Panics
    /// If a feature has this name already.
    pub fn feature(mut self, name: &'static str, feature: fn(&View) -> Option<f64>) -> Self {
        let known =
            super::vocabulary().features.into_iter().chain(self.features.iter().map(|own| own.0));
        assert!(find_name(name, known).is_none(), "there is already a feature named `{name}`");
        self.features.push((name, feature));
        self
    }

    /// Adds a behavior for the body. It is called in each cycle in which its module is chosen, and
    /// gives `None` if it has nothing to do.
    ///
    /// # Panics
    /// If a behavior has this name already.
    pub fn behavior(mut self, name: &'static str, behavior: fn(&View) -> Option<Action>) -> Self {
        let known =
            super::vocabulary().behaviors.into_iter().chain(self.behaviors.iter().map(|own| own.0));
        assert!(find_name(name, known).is_none(), "there is already a behavior named `{name}`");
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

    pub(super) fn installed() -> &'static Self {
        static NONE: Extensions = Extensions { features: Vec::new(), behaviors: Vec::new() };
        INSTALLED.get().unwrap_or(&NONE)
    }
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
        to(&View { world: situation.world, feature: &|feature| { situation }.value(feature) })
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
        (self.feature)(find_name(name, super::features::FEATURES.iter().map(|(name, _)| name))?)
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
