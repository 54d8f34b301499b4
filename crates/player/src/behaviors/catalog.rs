//! All the features and behaviors that one team's network may name.

use reasm_base::files::{FileError, Source, find_name};
use reasm_mind::network::{Network, Vocabulary};

use super::{BEHAVIORS, Memory, ScriptGoal, Task};
use crate::extension::{AddedFeature, ExtensionSet, View};
use crate::features::{BuiltIn, FEATURES};
use crate::situation::Situation;
use crate::skills::{BODY, NECK, RESOURCES, VOICE};

#[derive(Clone, Copy, Debug)]
enum Feature {
    BuiltIn(BuiltIn),
    Added(AddedFeature),
}

/// The built-in names come first, then the extensions', then the scripts'.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub vocabulary: Vocabulary,
    pub extensions: ExtensionSet,
    /// Those of the vocabulary that no script has added.
    features: Vec<Feature>,
    tasks: Vec<Task>,
}

impl Catalog {
    /// An extension with the name of a built-in feature or behavior takes its place.
    pub fn new(extensions: &ExtensionSet) -> Self {
        let (feature_names, features) = merged(
            FEATURES.iter().map(|&(name, own)| (name, Feature::BuiltIn(own))),
            extensions.features.iter().map(|&(name, added)| (name, Feature::Added(added))),
        );
        let (behaviors, tasks) = merged(
            BEHAVIORS.iter().cloned(),
            extensions.behaviors.iter().map(|&(name, added)| (name, Task::Extension(name, added))),
        );
        let vocabulary =
            Vocabulary { features: feature_names, behaviors, resources: RESOURCES.to_vec() };
        Self { vocabulary, extensions: extensions.clone(), features, tasks }
    }

    /// Adds the goal of a script, whose name the vocabulary has been given already.
    pub fn add_script_goal(&mut self, name: &'static str, index: usize) {
        let goal = ScriptGoal { name, index, memory: Memory::default(), again: false };
        self.tasks.push(Task::Script(goal));
    }

    /// Reads a network that uses these names.
    pub fn parse_network(&self, source: &Source) -> Result<Network, FileError> {
        Network::parse_with_needs(source, &self.vocabulary, &|behavior| self.need_of(behavior))
    }

    /// The names of the features that no script has added.
    pub fn native_features(&self) -> &[&'static str] {
        &self.vocabulary.features[..self.features.len()]
    }

    /// The value of one of those. A value that is not finite counts as undefined.
    pub fn native_value(&self, feature: usize, situation: &Situation) -> Option<f64> {
        let value = match self.features[feature] {
            Feature::BuiltIn(own) => own(situation),
            Feature::Added(added) => View::show(situation, added),
        };
        value.filter(|value| value.is_finite())
    }

    /// A new goal for a behavior.
    pub fn task(&self, behavior: usize) -> Task {
        self.tasks[behavior].clone()
    }

    /// A behavior's place among the scripts' goals, if it is one of them.
    pub fn script_goal(&self, behavior: usize) -> Option<usize> {
        if let Task::Script(goal) = &self.tasks[behavior] { Some(goal.index) } else { None }
    }

    /// The resource that a behavior cannot run without.
    pub fn need_of(&self, behavior: usize) -> Option<usize> {
        Some(self.resource_of(&self.tasks[behavior]))
    }

    /// The resource that a goal gives its commands to, by its place in `RESOURCES`.
    pub fn resource_of(&self, task: &Task) -> usize {
        match task {
            Task::Neck(..) => NECK,
            Task::Voice(..) => VOICE,
            Task::Timed { behavior, .. } => self.resource_of(&self.tasks[*behavior]),
            _ => BODY,
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new(&ExtensionSet::default())
    }
}

fn merged<T>(
    built_in: impl Iterator<Item = (&'static str, T)>,
    added: impl Iterator<Item = (&'static str, T)>,
) -> (Vec<&'static str>, Vec<T>) {
    let mut all = Vec::from_iter(built_in);
    for (name, entry) in added {
        match find_name(name, all.iter().map(|own| own.0)) {
            Some(place) => all[place].1 = entry,
            None => all.push((name, entry)),
        }
    }
    all.into_iter().unzip()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(module: &str) -> Result<Network, FileError> {
        let text = format!("module = [{{ {module} }}]");
        Catalog::default().parse_network(&Source::new("n.toml", &text))
    }

    #[test]
    fn a_module_uses_what_its_behavior_needs_and_may_not_leave_it_out() {
        for (name, resource) in [("look_around", NECK), ("talk", VOICE), ("hold", BODY)] {
            assert_eq!(parse(&format!("name = '{name}'")).unwrap().modules[0].uses, 1 << resource);
        }
        let error = parse("name = 'hold', uses = ['arm']").unwrap_err();
        assert!(error.message().contains("`hold` needs `body`"), "{error}");
    }
}
