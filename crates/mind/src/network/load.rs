//! Reading a network's file.

use std::collections::HashSet;

use reasm_base::files::{Document, FileError, Source, Table, Value};

use super::atoms::{Atoms, Place, read_shape};
use super::formula::Text;
use super::selection::{MAIN_RESOURCE, MAX_RESOURCES};
use super::{Effect, Formula, Goal, Link, Module, Network, Parameters, Shape, Vocabulary};

const FORMAT_VERSION: u64 = 1;
/// Each agent keeps a number for every pair of a goal and a module.
const MAX_GOALS: usize = 256;
pub(super) const MAX_MODULES: usize = 50_000;

impl Network {
    /// The keys at the top of a network's file.
    pub const KEYS: &[&str] = &["parameters", "propositions", "goal", "module"];

    /// Reads a network from the text of its file.
    ///
    /// # Panics
    /// If the vocabulary has more than eight resources.
    pub fn parse(source: &Source, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        Self::parse_with_needs(source, vocabulary, &|_| None)
    }

    /// `need` gives the resource that a behavior cannot run without. A module then uses that one
    /// unless it says otherwise, and may not leave it out.
    pub fn parse_with_needs(
        source: &Source,
        vocabulary: &Vocabulary,
        need: &dyn Fn(usize) -> Option<usize>,
    ) -> Result<Self, FileError> {
        assert!(
            vocabulary.resources.len() <= MAX_RESOURCES,
            "a vocabulary has at most {MAX_RESOURCES} resources"
        );
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::KEYS)?;
        let parameters = root.read("parameters", |table| Parameters::default().overlaid(table))?;
        let atoms = Atoms::read(source, vocabulary, root.get("propositions"), &[])?;
        let mut loader = Loader::new(vocabulary, need, parameters.unwrap_or_default(), atoms);

        let keys = ["name", "condition", "importance", "relevance"];
        let goals = named_tables(&root, "goal", &keys, MAX_GOALS)?;
        let goals = goals.iter().map(|goal| loader.goal(goal)).collect::<Result<_, _>>()?;
        let keys = ["name", "when", "behavior", "uses", "interrupts", "effects"];
        let modules = named_tables(&root, "module", &keys, MAX_MODULES)?;
        if modules.is_empty() {
            return Err(root.error("a network needs at least one [[module]]"));
        }
        modules.iter().try_for_each(|table| loader.add_module(table))?;
        let network = loader.finish(goals)?;
        network.check_density(source).map(|()| network)
    }
}

/// The tables of a list, each with a name of its own.
pub(super) fn named_tables<'a>(
    root: &Table<'a>,
    kind: &str,
    keys: &[&str],
    limit: usize,
) -> Result<Vec<Table<'a>>, FileError> {
    let mut names = HashSet::new();
    let table = |item: Value<'a>| {
        let table = item.table(keys)?;
        let name = table.require("name")?;
        let text = name.text()?.trim();
        if text.is_empty() || text.contains(char::is_control) {
            return Err(name.error(format!("this {kind}'s name must be one line of text")));
        }
        if !names.insert(text.to_ascii_lowercase()) {
            let article = if kind.starts_with('e') { "an" } else { "a" };
            return Err(name.error(format!("there is already {article} {kind} named `{text}`")));
        }
        if names.len() > limit {
            return Err(name.error(format!("a network has at most {limit} {kind}s")));
        }
        Ok(table)
    };
    root.list(kind)?.into_iter().map(table).collect()
}

pub(super) struct Loader<'a> {
    vocabulary: &'a Vocabulary,
    need: &'a dyn Fn(usize) -> Option<usize>,
    parameters: Parameters,
    pub atoms: Atoms<'a>,
    effects: Vec<Effect>,
    modules: Vec<Module>,
}

impl<'a> Loader<'a> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        need: &'a dyn Fn(usize) -> Option<usize>,
        parameters: Parameters,
        atoms: Atoms<'a>,
    ) -> Self {
        Self { vocabulary, need, parameters, atoms, effects: Vec::new(), modules: Vec::new() }
    }

    /// Links the modules through their propositions.
    pub fn finish(self, goals: Vec<Goal>) -> Result<Network, FileError> {
        let (atoms, effects, modules) = (self.atoms.finish()?, self.effects, self.modules);

        let mut achievers = vec![Vec::new(); 2 * atoms.len()];
        for (effect, &Effect { module, literal, .. }) in effects.iter().enumerate() {
            achievers[literal.index()].push(Link { module, effect });
        }
        let mut dependants = vec![Vec::new(); 2 * atoms.len()];
        for (index, module) in modules.iter().enumerate() {
            module.preconditions.iter().for_each(|literal| dependants[literal.index()].push(index));
        }
        let feature_count = self.vocabulary.features.len();
        Ok(Network {
            parameters: self.parameters,
            evaluators: None,
            tested_elsewhere: Vec::new(),
            atoms,
            goals,
            modules,
            effects,
            achievers,
            dependants,
            feature_count,
        })
    }

    fn goal(&mut self, table: &Table) -> Result<Goal, FileError> {
        let (name, condition) = (table.require("name")?, table.require("condition")?);
        let parts =
            self.atoms.formula(Text::of_value(condition)?, Place::GoalCondition)?.conjuncts();
        let literal = |part| match part {
            Formula::Literal(literal) => Ok(literal),
            _ => Err(condition.error("a goal's condition may join propositions only with `&`")),
        };
        Ok(Goal {
            name: name.text()?.trim().to_owned(),
            condition: parts.into_iter().map(literal).collect::<Result<_, _>>()?,
            importance: table.number_or("importance", 0.0..=1.0, 1.0)?,
            relevance: table.read("relevance", |value| {
                self.atoms.formula(Text::of_value(value)?, Place::Test)
            })?,
            span: name.span(),
        })
    }

    pub fn add_module(&mut self, table: &Table) -> Result<(), FileError> {
        let name = table.require("name")?;
        let preconditions =
            table.read("when", |value| self.atoms.precondition(value))?.unwrap_or_default();
        let (first_effect, mut affected) = (self.effects.len(), HashSet::new());
        for entry in table.read("effects", Value::entries)?.unwrap_or_default() {
            let effect = self.effect(self.modules.len(), entry)?;
            if !affected.insert(effect.literal.index()) {
                return Err(entry.key_error(format!("the effect `{}` is given twice", entry.key())));
            }
            self.effects.push(effect);
        }
        let behavior =
            table.get("behavior").unwrap_or(name).one_of("behavior", &self.vocabulary.behaviors)?;
        let needed = (self.need)(behavior).map_or(MAIN_RESOURCE, |resource| 1 << resource);
        self.modules.push(Module {
            name: name.text()?.trim().to_owned(),
            behavior,
            uses: table.read("uses", |value| self.resources(value, behavior))?.unwrap_or(needed),
            interrupts: table.read("interrupts", Value::boolean)?.unwrap_or(false),
            preconditions,
            when_span: table.get("when").unwrap_or(name).span(),
            effects: first_effect..self.effects.len(),
        });
        Ok(())
    }

    fn resources(&self, value: Value, behavior: usize) -> Result<u32, FileError> {
        let mut uses = 0;
        for resource in value.one_or_more()? {
            uses |= 1 << resource.one_of("resource", &self.vocabulary.resources)?;
        }
        if let Some(needed) = (self.need)(behavior).filter(|needed| uses & (1 << needed) == 0) {
            let (behavior, needed) =
                (self.vocabulary.behaviors[behavior], self.vocabulary.resources[needed]);
            Err(value.error(format!(
                "the behavior `{behavior}` needs `{needed}`, which this leaves out"
            )))
        } else if uses == 0 {
            Err(value.error("a module must use at least one resource"))
        } else {
            Ok(uses)
        }
    }

    fn effect(&mut self, module: usize, entry: Value) -> Result<Effect, FileError> {
        let Formula::Literal(literal) = self.atoms.formula(Text::of_key(entry), Place::Effect)?
        else {
            return Err(entry.key_error("an effect is one proposition, with or without `!`"));
        };
        let feature = |value: Value| value.one_of("feature", &self.vocabulary.features);
        let (prior, feature) = if entry.is_number() {
            (entry.number(0.0..=1.0)?, None)
        } else if entry.is_text() {
            (self.parameters.prior, Some((feature(entry)?, Shape::PLAIN)))
        } else if entry.is_table() {
            let table = entry.table(&["feature", "prior", "ramp", "plateau"])?;
            let prior = table.number_or("prior", 0.0..=1.0, self.parameters.prior)?;
            (prior, Some((feature(table.require("feature")?)?, read_shape(&table)?)))
        } else {
            return Err(entry
                .expected("a number, a feature in quotes, or { feature = \"…\", prior = 0.5 }"));
        };
        Ok(Effect { module, literal, prior, feature })
    }
}
