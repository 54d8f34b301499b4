//! Collecting the features and behaviors that another crate adds to a team.

use std::sync::OnceLock;

use reasm_base::files::find_name;
use reasm_player::extension::{Action, ExtensionSet, View};

/// What a team is loaded with, unless it is given extensions of its own.
static INSTALLED: OnceLock<Extensions> = OnceLock::new();

/// Features and behaviors of your own, which networks name like the built-in ones.
///
/// They are plain functions of what one player believes. Keep them free of clocks, randomness and
/// shared state, or matches will no longer repeat.
#[derive(Clone, Debug, Default)]
pub struct Extensions(pub(crate) ExtensionSet);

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
        let known = self.0.features.iter().map(|own| own.0);
        assert!(find_name(name, known).is_none(), "there is already a feature named `{name}`");
        self.0.features.push((name, feature));
        self
    }

    /// Adds a behavior for the body. It is called in each cycle in which its module is chosen, and
    /// gives `None` if it has nothing to do. It too takes the place of a built-in one of the same name.
    ///
    /// # Panics
    /// If you have added a behavior of this name already.
    pub fn behavior(mut self, name: &'static str, behavior: fn(&View) -> Option<Action>) -> Self {
        let known = self.0.behaviors.iter().map(|own| own.0);
        assert!(find_name(name, known).is_none(), "there is already a behavior named `{name}`");
        self.0.behaviors.push((name, behavior));
        self
    }

    /// Gives them to every team that this process loads from now on, except to one that has its
    /// own from [`Match::with_extensions`](crate::control::Match::with_extensions).
    ///
    /// # Panics
    /// If extensions have been installed before.
    pub fn install(self) {
        assert!(INSTALLED.set(self).is_ok(), "extensions can be installed only once");
    }

    pub(crate) fn installed() -> ExtensionSet {
        INSTALLED.get().cloned().unwrap_or_default().0
    }
}
