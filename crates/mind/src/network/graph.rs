//! A network as data: its propositions, goals and modules, and the links between them.

use std::ops::Range;

use super::{Definition, Formula, Literal, Parameters, Shape};
use crate::arbitration::Evaluators;

/// The names that a network's file may use. The network refers to each by its place in its list.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The numbers that the agent can work out about its situation.
    pub features: Vec<&'static str>,
    /// What the agent can do.
    pub behaviors: Vec<&'static str>,
    /// What behaviors compete for, eight at most. The first is the main one: a module uses it unless
    /// it says otherwise, and the threshold falls until it has a module.
    pub resources: Vec<&'static str>,
}

/// The agent's situation, as the network reads it.
pub trait Features {
    /// The value of the vocabulary's feature number `feature`, or `None` if it is undefined now.
    fn value(&mut self, feature: usize) -> Option<f64>;
}

/// A slice holds the value of each feature in the vocabulary's order.
impl Features for &[f64] {
    fn value(&mut self, feature: usize) -> Option<f64> {
        self.get(feature).copied()
    }
}

/// Goals and competence modules, linked through the propositions that they share.
#[derive(Clone, Debug)]
pub struct Network {
    pub parameters: Parameters,
    pub atoms: Vec<Atom>,
    pub goals: Vec<Goal>,
    pub modules: Vec<Module>,
    /// The effects of all modules, in the modules' order.
    pub effects: Vec<Effect>,
    /// For each literal, the effects that make it true.
    pub(super) achievers: Vec<Vec<Link>>,
    /// For each literal, the modules that have it as a precondition.
    pub(super) dependants: Vec<Vec<usize>>,
    pub(super) feature_count: usize,
    /// The atoms that conditions outside the network name, and which so are not unused.
    pub tested_elsewhere: Vec<usize>,
    /// If these decide, each module is a top-level goal, and there are no goals and no links.
    pub evaluators: Option<Evaluators>,
}

/// A proposition that is not negated.
#[derive(Clone, Debug)]
pub struct Atom {
    pub name: String,
    pub definition: Definition,
    /// Where the file defines it, or else first names it.
    pub span: Range<usize>,
}

impl Atom {
    pub(super) fn spell(&self, negated: bool) -> String {
        format!("{}{}", if negated { "!" } else { "" }, self.name)
    }
}

/// What the agent wants.
#[derive(Clone, Debug)]
pub struct Goal {
    pub name: String,
    pub condition: Vec<Literal>,
    pub importance: f64,
    pub relevance: Option<Formula>,
    pub span: Range<usize>,
}

/// A competence module: a behavior, when it can run, and what it is expected to bring about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// The name in the file.
    pub name: String,
    /// The behavior's place in the vocabulary.
    pub behavior: usize,
    /// One bit for each resource of the vocabulary that the behavior needs.
    pub uses: u32,
    /// Whether the behavior that it displaces is suspended, to be resumed afterwards.
    pub interrupts: bool,
    pub preconditions: Vec<Literal>,
    /// Where the file gives them.
    pub when_span: Range<usize>,
    /// Its part of [`Network::effects`].
    pub effects: Range<usize>,
}

/// What a module is expected to make true.
#[derive(Clone, Debug)]
pub struct Effect {
    pub module: usize,
    pub literal: Literal,
    /// The expectation, wherever `feature` gives none.
    pub prior: f64,
    pub feature: Option<(usize, Shape)>,
}

/// The end of a link that receives activation.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub module: usize,
    pub effect: usize,
}

impl Network {
    /// A module by its place in the file, as `Activation::decide` gives it.
    #[inline]
    pub fn module(&self, index: usize) -> &Module {
        &self.modules[index]
    }

    /// The modules, in the file's order.
    #[inline]
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// What a personality can bias: the goals, or else the evaluators.
    pub fn leanings(&self) -> Vec<&str> {
        match self.evaluators {
            Some(_) => self.modules.iter().map(|module| &*module.name).collect(),
            None => self.goals.iter().map(|goal| &*goal.name).collect(),
        }
    }

    #[inline]
    pub fn achievers(&self, literal: Literal) -> &[Link] {
        &self.achievers[literal.index()]
    }

    #[inline]
    pub fn dependants(&self, literal: Literal) -> &[usize] {
        &self.dependants[literal.index()]
    }

    /// Each atom, and then its negation.
    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        (0..self.atoms.len())
            .flat_map(|atom| [false, true].map(|negated| Literal { atom, negated }))
    }

    /// For each atom, whether it is in a goal's condition or a module's precondition.
    pub(super) fn linked_atoms(&self) -> Vec<bool> {
        let mut linked = vec![false; self.atoms.len()];
        let conditions = self.goals.iter().flat_map(|goal| &goal.condition);
        let preconditions = self.modules.iter().flat_map(|module| &module.preconditions);
        conditions.chain(preconditions).for_each(|literal| linked[literal.atom] = true);
        linked
    }

    /// Whether any module makes the literal true or false.
    #[inline]
    pub fn is_affected(&self, literal: Literal) -> bool {
        !(self.achievers(literal).is_empty() && self.achievers(!literal).is_empty())
    }

    /// A literal as the file would write it.
    pub fn spell(&self, literal: Literal) -> String {
        self.atoms[literal.atom].spell(literal.negated)
    }
}
