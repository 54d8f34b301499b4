//! Activation spreading: equations 1 to 6 of the paper.

use super::flow::{Flow, FlowObserver};
use super::pool::{Offer, Pool, WIDE};
use super::truth::Situation;
use super::{Features, Link, Literal, Network};

/// Activation below this is zero. What echoes round a cycle then ends, instead of fading for ever.
const NEGLIGIBLE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub struct Reasm {
    /// For each goal, a row with what each module has from it.
    pub by_goal: Vec<f64>,
    /// f(importance, relevance) of each goal.
    pub goal_weights: Vec<f64>,
    /// The expectation of each effect in the present situation.
    pub expectations: Vec<f64>,
    /// The effects whose expectation comes from a feature, and that some link needs.
    varying: Vec<usize>,
    progress: Vec<Progress>,
    next_row: Vec<f64>,
    pools: Vec<Pool>,
}

/// Whether one goal's row needs another round. Most rows stay as they are for many decisions.
#[derive(Clone, Debug)]
struct Progress {
    /// The last round left the row as it was, and its weight and the expectations still hold.
    settled: bool,
    /// The truths that this round read. While they hold too, another round would change nothing.
    read: Vec<(Literal, f64)>,
}

impl Reasm {
    pub fn new(network: &Network) -> Self {
        let (goals, modules) = (network.goals.len(), network.modules.len());
        let wanted = network.linked_atoms();
        let effects = network.effects.iter().enumerate();
        let varying =
            effects.filter(|(_, effect)| effect.feature.is_some() && wanted[effect.literal.atom]);
        let preconditions = network.modules.iter().flat_map(|module| &module.preconditions);
        let most_read = preconditions.filter(|&&literal| network.is_affected(literal)).count();
        Self {
            by_goal: vec![0.0; goals * modules],
            goal_weights: vec![0.0; goals],
            expectations: network.effects.iter().map(|effect| effect.prior).collect(),
            varying: varying.map(|(index, _)| index).collect(),
            progress: (0..goals)
                .map(|_| Progress { settled: false, read: Vec::with_capacity(most_read) })
                .collect(),
            next_row: vec![0.0; modules],
            pools: Pool::all_of(network),
        }
    }

    /// Takes in what stays the same through all rounds of a decision.
    pub fn perceive(
        &mut self,
        situation: &mut Situation<impl Features>,
        executability: &[f64],
        biases: &[f64],
    ) {
        let Network { parameters, goals, effects, .. } = situation.network;
        let states = self.goal_weights.iter_mut().zip(&mut self.progress);
        for ((goal, bias), (weight, progress)) in goals.iter().zip(biases).zip(states) {
            let relevance = match &goal.relevance {
                Some(relevance) if !parameters.static_goals && goal.importance > 0.0 => {
                    situation.formula(relevance)
                }
                _ => 1.0,
            };
            let new = parameters.goal_weight.and(goal.importance, relevance) * bias;
            progress.settled &= std::mem::replace(weight, new) == new;
        }
        let mut changed = false;
        for &index in &self.varying {
            let effect = &effects[index];
            let feature = effect.feature.filter(|_| executability[effect.module] > 0.0);
            let value =
                feature.and_then(|(feature, shape)| Some(shape.apply(situation.feature(feature)?)));
            let new = value.unwrap_or(effect.prior);
            changed |= std::mem::replace(&mut self.expectations[index], new) != new;
        }
        if changed {
            self.unsettle();
        }
    }

    /// Has every goal spread at least once more.
    pub fn unsettle(&mut self) {
        self.progress.iter_mut().for_each(|progress| progress.settled = false);
    }

    /// One timestep.
    pub fn spread(
        &mut self,
        situation: &mut Situation<impl Features>,
        activations: &mut [f64],
        observer: &mut impl FlowObserver,
    ) {
        let beta = situation.network.parameters.beta;
        for activation in activations.iter_mut() {
            *activation = significant(beta * *activation);
        }
        let modules = activations.len();
        for goal in 0..self.progress.len() {
            let row = goal * modules..(goal + 1) * modules;
            let Progress { settled, read } = &self.progress[goal];
            if !(*settled && read.iter().all(|&(literal, was)| situation.truth(literal) == was)) {
                self.spread_goal(situation, goal, observer);
                let mut changed = false;
                for (kept, &next) in self.by_goal[row.clone()].iter_mut().zip(&self.next_row) {
                    let next = significant(next);
                    changed |= *kept != next;
                    *kept = next;
                }
                self.progress[goal].settled = !changed;
            }
            // Equation 6.
            for (activation, from_goal) in activations.iter_mut().zip(&self.by_goal[row]) {
                *activation += from_goal;
            }
        }
    }

    /// Works out `next_row` from one goal's row.
    fn spread_goal(
        &mut self,
        situation: &mut Situation<impl Features>,
        goal: usize,
        observer: &mut impl FlowObserver,
    ) {
        let network = situation.network;
        let (parameters, modules) = (&network.parameters, &network.modules);
        let (next_row, expectations) = (&mut self.next_row[..], &self.expectations[..]);
        let read = &mut self.progress[goal].read;
        read.clear();
        next_row.fill(0.0);
        observer.begin(goal, self.goal_weights[goal]);
        let mut send = |links: &[Link], amount: f64, sender: Option<usize>| {
            if amount != 0.0 {
                for link in links.iter().filter(|link| Some(link.module) != sender) {
                    let activation = amount * expectations[link.effect];
                    next_row[link.module] = strongest(next_row[link.module], activation);
                    observer.flow(Flow { goal, sender, effect: link.effect, activation });
                }
            }
        };
        // Equations 1 and 2.
        for &literal in &network.goals[goal].condition {
            send(network.achievers(literal), parameters.gamma * self.goal_weights[goal], None);
            send(network.achievers(!literal), -parameters.delta * self.goal_weights[goal], None);
        }
        // Equations 3 and 4.
        for (sender, (module, &activation)) in
            modules.iter().zip(&self.by_goal[goal * modules.len()..]).enumerate()
        {
            let output = parameters.sigma(activation);
            if output == 0.0 {
                continue;
            }
            for &literal in
                module.preconditions.iter().filter(|&&literal| network.is_affected(literal))
            {
                let truth = situation.truth(literal);
                if read.last().is_none_or(|(last, _)| last.atom != literal.atom) {
                    read.push((literal, truth));
                }
                for (literal, amount) in [
                    (literal, parameters.gamma * output * (1.0 - truth)),
                    (!literal, -parameters.delta * output * truth),
                ] {
                    let links = network.achievers(literal);
                    if links.len() > WIDE
                        && let Ok(pool) = self
                            .pools
                            .binary_search_by_key(&literal.index(), |it| it.literal.index())
                    {
                        self.pools[pool].add(Offer { amount, sender });
                    } else {
                        send(links, amount, Some(sender));
                    }
                }
            }
        }
        for pool in &mut self.pools {
            for Offer { amount, sender } in pool.drain() {
                send(network.achievers(pool.literal), amount, Some(sender));
            }
        }
    }

    /// Has every sender send, as the equations put it.
    #[cfg(test)]
    pub fn without_pools(self) -> Self {
        Self { pools: Vec::new(), ..self }
    }
}

/// Equation 5. Of equal strengths the inhibition wins, so that the order of links does not matter.
#[inline]
fn strongest(a: f64, b: f64) -> f64 {
    let (high, low) = if a > b { (a, b) } else { (b, a) };
    if high > -low { high } else { low }
}

#[inline]
fn significant(activation: f64) -> f64 {
    if activation.abs() < NEGLIGIBLE { 0.0 } else { activation }
}
