//! What was chosen, among what, and by which figures.

use std::collections::BTreeMap;

use reasm_mind::network::{Definition, Flow, Literal, Module, Trace};
use serde::Serialize;

use super::why_not::WhyNot;
use crate::agent::Brain;
use crate::scripts::Context;
use crate::skills::{BODY, RESOURCES};

/// What stands for the winner while a controller has the body.
const ORDERS: &str = "orders";

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DecidedBy {
    #[default]
    Network,
    Evaluators,
    Orders,
}

#[derive(Clone, Default, Serialize)]
pub struct Choice {
    pub decided_by: DecidedBy,
    /// Of those that compete for the body.
    pub winner: Option<String>,
    pub runner_up: Option<String>,
    /// The module that was chosen over the winner, and whose script did not act.
    pub stood_in_for: Option<String>,
    pub threshold: Option<f64>,
    pub goals: Vec<GoalWeight>,
    pub modules: Vec<ModuleState>,
    pub links: Vec<Link>,
    pub evaluators: Vec<Evaluation>,
    pub propositions: Vec<Proposition>,
    pub why_not: Vec<WhyNot>,
}

#[derive(Clone, Serialize)]
pub struct GoalWeight {
    name: String,
    importance: f64,
    relevance: f64,
    weight: Option<f64>,
}

#[derive(Clone, Serialize)]
pub struct ModuleState {
    pub name: String,
    pub behavior: String,
    pub uses: Vec<&'static str>,
    pub when: Vec<Truth>,
    pub executability: f64,
    pub activation: f64,
    /// What it had from each goal that gave it anything.
    pub from_goals: BTreeMap<String, f64>,
    pub utility: f64,
    pub chosen: bool,
}

#[derive(Clone, Serialize)]
pub struct Link {
    goal: String,
    from: Option<String>,
    to: String,
    proposition: String,
    activation: f64,
}

#[derive(Clone, Serialize)]
pub struct Evaluation {
    pub name: String,
    pub behavior: String,
    pub uses: Vec<&'static str>,
    pub desirability: f64,
    pub chosen: bool,
}

#[derive(Clone, Serialize)]
pub struct Truth {
    pub name: String,
    pub truth: f64,
}

#[derive(Clone, Serialize)]
pub struct Proposition {
    #[serde(flatten)]
    pub value: Truth,
    feature: Option<&'static str>,
    formula: Option<String>,
}

impl Brain {
    /// The name of what had the body in the last decision.
    pub fn winner(&self) -> Option<&str> {
        if self.obeys() {
            return Some(ORDERS);
        }
        let stand_in = self.stand_in().map(|module| &*self.playbook().network.modules[module].name);
        stand_in.or_else(|| self.first_choice())
    }

    fn first_choice(&self) -> Option<&str> {
        let network = &self.playbook().network;
        let mut chosen = self.activation().chosen().iter().map(|&index| &network.modules[index]);
        chosen.find(|module| module.uses & 1 << BODY != 0).map(|module| module.name.as_str())
    }
}

fn resources(uses: u32) -> Vec<&'static str> {
    let used = RESOURCES.into_iter().enumerate().filter(|(bit, _)| uses & 1 << bit != 0);
    used.map(|(_, name)| name).collect()
}

impl Choice {
    pub(super) fn new(before: &Brain, after: &Brain, context: &Context) -> Self {
        let mut choice = Self::of_network(before, after, context);
        if after.playbook().network.evaluators.is_some() {
            let rated = choice.modules.drain(..).filter(|module| module.executability > 0.0);
            let evaluation = |ModuleState { name, behavior, uses, utility, chosen, .. }| {
                Evaluation { name, behavior, uses, desirability: utility, chosen }
            };
            choice.evaluators = rated.map(evaluation).collect();
            (choice.decided_by, choice.threshold) = (DecidedBy::Evaluators, None);
        }
        choice.winner = after.winner().map(str::to_owned);
        choice.stood_in_for = after.stand_in().and(after.first_choice()).map(str::to_owned);
        let losers = choice.contenders().filter(|(name, _)| Some(*name) != after.winner());
        let runner_up = losers.min_by(|a, b| b.1.total_cmp(&a.1));
        choice.runner_up = runner_up.map(|(name, _)| name.to_owned());
        if after.obeys() {
            choice.decided_by = DecidedBy::Orders;
        }
        choice
    }

    /// Those that could have had the body, with their utility or desirability.
    pub fn contenders(&self) -> impl Iterator<Item = (&str, f64)> {
        let modules = self.modules.iter().filter(|module| module.executability > 0.0);
        let modules = modules.map(|it| (&it.name, &it.uses, it.utility));
        let evaluators = self.evaluators.iter().map(|it| (&it.name, &it.uses, it.desirability));
        let for_body = modules.chain(evaluators).filter(|it| it.1.contains(&RESOURCES[BODY]));
        for_body.map(|(name, _, score)| (name.as_str(), score))
    }

    fn of_network(before: &Brain, after: &Brain, mut context: &Context) -> Self {
        let (network, vocabulary) =
            (&after.playbook().network, &after.playbook().catalog.vocabulary);
        let (trace, activation) =
            (Trace::new(before.activation(), network, &mut context), after.activation());
        let truth = |literal| Truth { name: network.spell(literal), truth: trace.truth(literal) };
        let goals = network.goals.iter().enumerate();
        let module = |(index, module): (usize, &Module)| ModuleState {
            name: module.name.clone(),
            behavior: vocabulary.behaviors[module.behavior].to_owned(),
            uses: resources(module.uses),
            when: module.preconditions.iter().copied().map(truth).collect(),
            executability: activation.executability(index),
            activation: activation.activation(index),
            from_goals: (goals.clone())
                .filter_map(|(goal, it)| {
                    Some((it.name.clone(), activation.activation_from(index, goal)?))
                })
                .filter(|(_, activation)| *activation != 0.0)
                .collect(),
            utility: activation.utility(index),
            chosen: activation.chosen().contains(&index),
        };
        let link = |flow: &Flow| Link {
            goal: network.goals[flow.goal].name.clone(),
            from: flow.sender.map(|sender| network.modules[sender].name.clone()),
            to: network.modules[network.effects[flow.effect].module].name.clone(),
            proposition: network.spell(network.effects[flow.effect].literal),
            activation: flow.activation,
        };
        let proposition = |atom: usize| {
            let (feature, formula) = match &network.atoms[atom].definition {
                Definition::Feature { feature, .. } => (Some(vocabulary.features[*feature]), None),
                Definition::Formula(formula) => {
                    (None, Some(formula.spell(&|it| network.spell(it))))
                }
                Definition::Abstract => (None, None),
            };
            Proposition { value: truth(Literal { atom, negated: false }), feature, formula }
        };
        Self {
            threshold: Some(activation.threshold()),
            modules: network.modules.iter().enumerate().map(module).collect(),
            goals: (goals.clone())
                .map(|(index, goal)| GoalWeight {
                    name: goal.name.clone(),
                    importance: goal.importance,
                    relevance: trace.relevances[index],
                    weight: trace.weights[index],
                })
                .collect(),
            links: trace.flows.iter().map(link).collect(),
            propositions: (0..network.atoms.len()).map(proposition).collect(),
            why_not: WhyNot::all(after, &trace, context),
            ..Self::default()
        }
    }
}
