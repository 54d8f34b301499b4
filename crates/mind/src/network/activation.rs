//! One agent's state in a network, and the cycle of action selection.

use super::flow::FlowObserver;
use super::masm::Masm;
use super::parameters::Algorithm;
use super::reasm::Reasm;
use super::selection::{MAIN_RESOURCE, Selection};
use super::truth::{Known, Situation};
use super::{Features, Literal, Network};
use crate::arbitration::Term;

/// MASM lowers its threshold by a tenth in each round.
const MASM_THRESHOLD_KEPT: f64 = 0.9;
/// That would never reach zero, so it drops there from this share of θ.
const MASM_LAST_THRESHOLD: f64 = 0.01;

/// The activation that one agent's modules carry from one decision to the next, and the figures
/// behind its last decision. Modules and goals are numbered in the order of the network's file.
#[derive(Clone, Debug)]
pub struct Activation {
    spreading: Spreading,
    /// A personality: a factor for each of the network's leanings.
    biases: Vec<f64>,
    known: Known,
    executability: Vec<f64>,
    executable: Vec<usize>,
    activations: Vec<f64>,
    utilities: Vec<f64>,
    threshold: f64,
    selection: Selection,
}

#[derive(Clone, Debug)]
enum Spreading {
    Reasm(Reasm),
    Masm(Masm),
    /// Evaluators decide.
    None,
}

impl Activation {
    /// A network at rest. It serves this network only.
    pub fn new(network: &Network) -> Self {
        Self::biased(network, &[])
    }

    /// An agent with a personality. A leaning that has no bias has the factor 1.
    pub fn biased(network: &Network, biases: &[f64]) -> Self {
        let (modules, mut biases) = (network.modules.len(), biases.to_vec());
        biases.resize(network.leanings().len(), 1.0);
        Self {
            biases,
            spreading: match network.parameters.algorithm {
                _ if network.evaluators.is_some() => Spreading::None,
                Algorithm::Reasm => Spreading::Reasm(Reasm::new(network)),
                Algorithm::Masm => Spreading::Masm(Masm::new(network)),
            },
            known: Known::new(network),
            executability: vec![0.0; modules],
            executable: Vec::with_capacity(modules),
            activations: vec![0.0; modules],
            utilities: vec![0.0; modules],
            threshold: network.parameters.theta,
            selection: Selection::new(&network.modules),
        }
    }

    /// Spreads activation and gives the modules to run, in the order of their first resources.
    /// It allocates nothing, and asks for each feature at most once.
    pub fn decide(&mut self, network: &Network, features: &mut impl Features) -> &[usize] {
        self.decide_before(&mut (), network, features)
    }

    pub(super) fn decide_before<O: FlowObserver>(
        &mut self,
        observer: &mut O,
        network: &Network,
        features: &mut impl Features,
    ) -> &[usize] {
        let Network { parameters, modules, .. } = network;
        self.known.forget();
        let mut situation = Situation { network, features, known: &mut self.known };
        self.executable.clear();
        for (index, module) in modules.iter().enumerate() {
            self.executability[index] =
                situation.all(&module.preconditions, |situation, &part| situation.truth(part));
            if self.executability[index] > 0.0 {
                self.executable.push(index);
            }
        }
        match &mut self.spreading {
            Spreading::Reasm(reasm) => {
                reasm.perceive(&mut situation, &self.executability, &self.biases);
                if O::NEEDS_ALL {
                    reasm.unsettle();
                }
            }
            Spreading::None => return self.arbitrate(network, features),
            Spreading::Masm(_) => {
                self.selection.chosen.iter().for_each(|&ran| self.activations[ran] = 0.0)
            }
        }

        // Only the main resource's modules stop the threshold's fall, if any of them is executable.
        let main_is_wanted =
            self.executable.iter().any(|&module| modules[module].uses & MAIN_RESOURCE != 0);
        let deciding = if main_is_wanted { MAIN_RESOURCE } else { u32::MAX };
        self.utilities.fill(0.0);
        self.threshold = parameters.theta;
        loop {
            let lowered = match &mut self.spreading {
                Spreading::Reasm(reasm) => {
                    reasm.spread(&mut situation, &mut self.activations, observer);
                    self.threshold - parameters.theta_decay
                }
                Spreading::Masm(masm) => {
                    masm.spread(
                        &mut situation,
                        &self.executability,
                        &self.biases,
                        &mut self.activations,
                    );
                    let goes_on = self.threshold > parameters.theta * MASM_LAST_THRESHOLD;
                    if goes_on { self.threshold * MASM_THRESHOLD_KEPT } else { 0.0 }
                }
                Spreading::None => 0.0,
            };
            let mut passed = false;
            for &module in &self.executable {
                self.utilities[module] =
                    parameters.utility.of(self.activations[module], self.executability[module]);
                passed |=
                    self.utilities[module] > self.threshold && modules[module].uses & deciding != 0;
            }
            if passed || self.threshold == 0.0 || self.executable.is_empty() {
                break;
            }
            // The last step lands on zero, however the subtractions were rounded.
            self.threshold =
                if lowered > parameters.theta * f64::from(f32::EPSILON) { lowered } else { 0.0 };
        }
        self.selection.choose(modules, &self.executable, &self.utilities);
        self.chosen()
    }

    /// Has each executable module's evaluator rate it. Its desirability stands for its activation.
    fn arbitrate(&mut self, network: &Network, features: &mut impl Features) -> &[usize] {
        let evaluators = network.evaluators.as_ref().expect("it serves its own network only");
        let mut situation = Situation { network, features, known: &mut self.known };
        let mut read = |term| match term {
            Term::Feature(feature) => situation.feature(feature),
            Term::Atom(atom) => Some(situation.truth(Literal { atom, negated: false })),
        };
        self.activations.fill(0.0);
        self.utilities.fill(0.0);
        self.executable.retain(|&module| {
            let Some(desirability) = evaluators.list[module].desirability(&mut read) else {
                self.executability[module] = 0.0;
                return false;
            };
            let commitment =
                if self.selection.chosen.contains(&module) { evaluators.commitment } else { 0.0 };
            self.activations[module] = desirability * self.biases[module];
            self.utilities[module] =
                self.activations[module] * self.executability[module] * (1.0 + commitment);
            true
        });
        self.threshold = 0.0;
        self.selection.choose(&network.modules, &self.executable, &self.utilities);
        self.chosen()
    }

    /// The modules that the last decision chose.
    #[inline]
    pub fn chosen(&self) -> &[usize] {
        &self.selection.chosen
    }

    /// How far a module's precondition held, from 0 to 1.
    #[inline]
    pub fn executability(&self, module: usize) -> f64 {
        self.executability[module]
    }

    /// A module's activation from all goals, with its inertia.
    pub fn activation(&self, module: usize) -> f64 {
        self.activations[module]
    }

    /// What a module had from one goal. `None` under MASM, which does not keep goals apart.
    pub fn activation_from(&self, module: usize, goal: usize) -> Option<f64> {
        match &self.spreading {
            Spreading::Reasm(reasm) => Some(reasm.by_goal[goal * self.activations.len()..][module]),
            Spreading::Masm(_) | Spreading::None => None,
        }
    }

    /// Activation and executability joined: what the modules were compared by.
    pub fn utility(&self, module: usize) -> f64 {
        self.utilities[module]
    }

    /// Orders modules by the last decision: the most useful first, and of equals the earlier.
    pub fn rank(&self, a: usize, b: usize) -> std::cmp::Ordering {
        self.utility(b).total_cmp(&self.utility(a)).then(a.cmp(&b))
    }

    /// The place of the first of a module's preconditions that was false, if one was.
    pub fn stopped_by(&self, network: &Network, module: usize) -> Option<usize> {
        network.modules[module].preconditions.iter().position(|part| self.known.denies(*part))
    }

    /// Where the threshold stood when the choice was made.
    pub fn threshold(&self) -> f64 {
        self.threshold
    }
}
