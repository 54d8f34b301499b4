//! All that went into one decision, found by making it again.

use super::flow::{Flow, FlowObserver};
use super::truth::{Known, Situation};
use super::{Activation, Features, Literal, Network};

pub struct Trace {
    /// The τ value of each atom, whether or not the decision asked for it.
    truths: Vec<f64>,
    /// For each goal.
    pub relevances: Vec<f64>,
    /// For each goal; `None` under MASM, which has no flows either.
    pub weights: Vec<Option<f64>>,
    pub flows: Vec<Flow>,
}

impl FlowObserver for Trace {
    fn begin(&mut self, goal: usize, weight: f64) {
        self.weights[goal] = Some(weight);
        self.flows.retain(|flow| flow.goal != goal);
    }

    fn flow(&mut self, flow: Flow) {
        self.flows.extend(Some(flow).filter(|flow| flow.activation != 0.0));
    }
}

impl Trace {
    /// The decision that follows the state `before`, which is left as it is.
    pub fn new(before: &Activation, network: &Network, features: &mut impl Features) -> Self {
        let mut situation = Situation { network, features, known: &mut Known::new(network) };
        let atoms = 0..network.atoms.len();
        let truths = atoms.map(|atom| situation.truth(Literal { atom, negated: false })).collect();
        let formulas = network.goals.iter().map(|goal| goal.relevance.as_ref());
        let relevances = formulas.map(|it| it.map_or(1.0, |it| situation.formula(it))).collect();
        let weights = vec![None; network.goals.len()];
        let mut trace = Self { truths, relevances, weights, flows: Vec::new() };
        before.clone().decide_before(&mut trace, network, features);
        trace
    }

    pub fn truth(&self, Literal { atom, negated }: Literal) -> f64 {
        if negated { 1.0 - self.truths[atom] } else { self.truths[atom] }
    }
}
