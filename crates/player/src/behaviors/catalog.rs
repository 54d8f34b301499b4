//! All the features and behaviors that one team's network may name.

use std::collections::BTreeSet;
use std::sync::Mutex;

use crate::policy::Policy;
use reasm_base::files::{FileError, Source, find_name};
use reasm_mind::network::{Network, Vocabulary};

use super::{BEHAVIORS, Memory, ScriptGoal, Task};
use crate::belief::{Part, Stage};
use crate::extension::{AddedFeature, ExtensionSet, View};
use crate::features::{BuiltIn, FEATURES};
use crate::set_play::SetPlay;
use crate::signals::MessageForm;
use crate::situation::Situation;
use crate::skills::{BODY, NECK, RESOURCES, VOICE};

#[derive(Clone, Copy, Debug)]
enum Feature {
    BuiltIn(BuiltIn),
    Added(AddedFeature),
    Policy(usize),
    /// The age of a kind of message, or one of its fields.
    Heard {
        kind: usize,
        field: Option<usize>,
    },
    Advice(usize),
    Formation(usize),
    SetPlay(usize),
}

/// The built-in names come first, then the extensions', those that the team file gives, and the scripts'.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub vocabulary: Vocabulary,
    pub extensions: ExtensionSet,
    pub policies: Vec<Policy>,
    pub messages: Vec<MessageForm>,
    /// They are read last, as they may name any behavior and proposition.
    pub set_plays: Vec<SetPlay>,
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
        let (policies, messages, set_plays) = Default::default();
        Self {
            vocabulary,
            extensions: extensions.clone(),
            policies,
            messages,
            set_plays,
            features,
            tasks,
        }
    }

    /// Adds a policy as a behavior or a feature, before any script. It takes the place of one of
    /// its name, so that a later release's new names cannot clash with it.
    pub fn add_policy(&mut self, policy: Policy) {
        let (name, index, names) = (policy.name, self.policies.len(), &mut self.vocabulary);
        if policy.actions.is_some() {
            let task = Task::Policy { name, index, skill: None };
            put(&mut names.behaviors, &mut self.tasks, name, task);
        } else {
            put(&mut names.features, &mut self.features, name, Feature::Policy(index));
        }
        self.policies.push(policy);
    }

    /// Adds the features `heard.NAME` and `heard.NAME.FIELD`, and with no fields the behavior `say.NAME`.
    pub fn add_message(&mut self, form: MessageForm) {
        let (name, kind) = (&form.name, self.messages.len());
        self.add_feature(format!("heard.{name}"), Feature::Heard { kind, field: None });
        for (index, field) in form.fields.iter().enumerate() {
            let feature = Feature::Heard { kind, field: Some(index) };
            self.add_feature(format!("heard.{name}.{}", field.name), feature);
        }
        if form.fields.is_empty() {
            let name = kept_name(format!("say.{name}"));
            put(&mut self.vocabulary.behaviors, &mut self.tasks, name, Task::Say(name, kind));
        }
        self.messages.push(form);
    }

    /// Adds the feature `advice.NAME`, for the coach's advice of this number.
    pub fn add_advice(&mut self, name: &str, number: usize) {
        self.add_feature(format!("advice.{name}"), Feature::Advice(number));
    }

    /// Adds the feature `formation.NAME`.
    pub fn add_formation(&mut self, name: &str, number: usize) {
        self.add_feature(format!("formation.{name}"), Feature::Formation(number));
    }

    /// Adds the behavior and the feature `play.NAME`.
    pub fn add_set_play(&mut self, name: &str, number: usize) {
        let name = kept_name(format!("play.{name}"));
        self.add_feature(name.into(), Feature::SetPlay(number));
        put(&mut self.vocabulary.behaviors, &mut self.tasks, name, Task::Part(name, number));
    }

    pub fn name_of_set_play(&self, number: usize) -> Option<&'static str> {
        self.tasks.iter().find_map(|task| match task {
            Task::Part(name, play) if *play == number => Some(*name),
            _ => None,
        })
    }

    fn add_feature(&mut self, name: String, feature: Feature) {
        put(&mut self.vocabulary.features, &mut self.features, kept_name(name), feature);
    }

    /// Whether a behavior may turn out to have nothing to do, and so leave its cycle to the next best.
    pub fn may_decline(&self, behavior: usize) -> bool {
        matches!(self.tasks[behavior], Task::Script(_) | Task::Part(..))
    }

    /// The policy that a behavior is, if it is one.
    pub fn policy(&self, behavior: usize) -> Option<&Policy> {
        if let Task::Policy { index, .. } = self.tasks[behavior] {
            Some(&self.policies[index])
        } else {
            None
        }
    }

    pub fn body_modules(&self, network: &Network) -> impl Iterator<Item = usize> {
        let modules = network.modules.iter().enumerate();
        let plain = modules.filter(|(_, module)| self.policy(module.behavior).is_none());
        plain.filter(|(_, module)| module.uses & 1 << BODY != 0).map(|(index, _)| index)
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
        let world = situation.world;
        let value = match self.features[feature] {
            Feature::Heard { kind, field } => {
                world.signs.heard[kind].and_then(|heard| match field {
                    None => Some((world.step - heard.step).into()),
                    Some(field) => Some(self.messages[kind].unpack(heard.value).nth(field)?.1),
                })
            }
            Feature::Advice(number) => Some((world.advice.wish == Some(number)).into()),
            Feature::Formation(number) => Some((world.formation == Some(number)).into()),
            Feature::SetPlay(play) => {
                let has_more = |part: Part| match part.stage {
                    Stage::SettingUp => true,
                    Stage::Going => {
                        part.steps_done < self.set_plays[play].roles[part.role].steps.len()
                    }
                    Stage::Over => false,
                };
                Some(world.part.is_some_and(|part| part.play == play && has_more(part)).into())
            }
            Feature::BuiltIn(own) => own(situation),
            Feature::Added(added) => View::show(situation, added),
            Feature::Policy(index) => Some(self.policies[index].outputs(situation)?[0].into()),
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
            Task::Voice(..) | Task::Say(..) => VOICE,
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

/// A vocabulary's names last for ever. Each is kept once, however often its team is loaded.
pub fn kept_name(name: String) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    kept.get(&*name).copied().unwrap_or_else(|| {
        let name: &str = name.leak();
        kept.insert(name);
        name
    })
}

fn merged<T>(
    built_in: impl Iterator<Item = (&'static str, T)>,
    added: impl Iterator<Item = (&'static str, T)>,
) -> (Vec<&'static str>, Vec<T>) {
    let (mut names, mut entries) = built_in.unzip();
    added.for_each(|(name, entry)| put(&mut names, &mut entries, name, entry));
    (names, entries)
}

fn put<T>(names: &mut Vec<&'static str>, entries: &mut Vec<T>, name: &'static str, entry: T) {
    match find_name(name, &*names) {
        Some(place) => entries[place] = entry,
        None => {
            names.push(name);
            entries.push(entry);
        }
    }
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
