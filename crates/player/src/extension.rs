//! Features and behaviors that another crate adds to the vocabulary.

use reasm_base::files::find_name;
use reasm_base::geometry::Point;

use crate::belief::{Squad, World};
use crate::features::FEATURES;
use crate::situation::Situation;

pub type AddedFeature = fn(&View) -> Option<f64>;
pub type AddedBehavior = fn(&View) -> Option<Action>;

/// The features and behaviors that one team has beside the built-in ones, by name.
#[derive(Clone, Debug, Default)]
pub struct ExtensionSet {
    pub features: Vec<(&'static str, AddedFeature)>,
    pub behaviors: Vec<(&'static str, AddedBehavior)>,
}

/// What one player believes. Places are `[x, y]` in metres from the centre spot, and the player's
/// team attacks toward +x.
pub struct View<'a> {
    world: &'a World,
    feature: &'a dyn Fn(usize) -> Option<f64>,
}

impl View<'_> {
    /// Shows a situation to an extension.
    pub(crate) fn show<T>(situation: &Situation, to: fn(&View) -> T) -> T {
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
