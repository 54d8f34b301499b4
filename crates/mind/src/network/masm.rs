//! Maes' original spreading, the baseline that the paper compares with.
//!
//! Each literal counts as a proposition of its own. A module's add list is its effects, and its
//! delete list their negations. Expectations play no part.

use reasm_base::files::{FileError, Source};

use super::truth::Situation;
use super::{Features, Link, Literal, Network};

/// Each round visits every link, and shared propositions make links grow with the square of the modules.
const MAX_LINKS: usize = 100_000;

impl Network {
    /// Refuses a network that is too dense for its algorithm. `source` is its file.
    pub fn check_density(&self, source: &Source) -> Result<(), FileError> {
        let needs = self.modules.iter().flat_map(|module| &module.preconditions);
        let links: usize =
            needs.map(|&need| self.achievers(need).len() + self.achievers(!need).len()).sum();
        if !self.parameters.is_masm() || links <= MAX_LINKS {
            return Ok(());
        }
        let cause =
            format!("this has {links} links between modules, and MASM takes at most {MAX_LINKS}");
        Err(FileError::new(&source.name, cause)
            .with_help("algorithm = \"reasm\" has no such limit"))
    }
}

#[derive(Clone, Debug)]
pub struct Masm {
    input: Vec<f64>,
    /// What the other modules take away from each one.
    taken: Vec<f64>,
}

impl Masm {
    pub fn new(network: &Network) -> Self {
        Self { input: vec![0.0; network.modules.len()], taken: vec![0.0; network.modules.len()] }
    }

    /// One timestep.
    pub fn spread(
        &mut self,
        situation: &mut Situation<impl Features>,
        executability: &[f64],
        biases: &[f64],
        activations: &mut [f64],
    ) {
        let network = situation.network;
        let (parameters, modules) = (&network.parameters, &network.modules);
        let mut holds = |literal| situation.truth(literal) > 0.0;
        let share = |leaving: usize, arriving: usize| {
            if parameters.divide_by_fan { 1.0 / (leaving * arriving) as f64 } else { 1.0 }
        };
        let by_effect = |literal: Literal| {
            let links = network.achievers(literal);
            links.iter().map(move |&Link { module, .. }| {
                (module, share(links.len(), modules[module].effects.len()))
            })
        };
        let by_precondition = |literal: Literal| {
            let links = network.dependants(literal);
            links.iter().map(move |&module| {
                (module, share(links.len(), modules[module].preconditions.len()))
            })
        };
        self.input.fill(0.0);
        self.taken.fill(0.0);

        for (goal, bias) in network.goals.iter().zip(biases) {
            for &literal in &goal.condition {
                let (effect, amount) = if holds(literal) {
                    (!literal, -parameters.delta)
                } else {
                    (literal, parameters.gamma)
                };
                by_effect(effect).for_each(|(to, share)| {
                    self.input[to] += amount * goal.importance * bias * share
                });
            }
        }
        for (from, module) in modules.iter().enumerate() {
            let (activation, effects) =
                (activations[from], &network.effects[module.effects.clone()]);
            let other = |&(to, _): &(usize, f64)| to != from;
            for &literal in &module.preconditions {
                if !holds(literal) {
                    by_effect(literal)
                        .filter(other)
                        .for_each(|(to, share)| self.input[to] += activation * share);
                    continue;
                }
                let fan = share(network.dependants(literal).len(), module.preconditions.len());
                self.input[from] += parameters.phi * fan;
                for (to, share) in by_effect(!literal).filter(other) {
                    // Of two modules that undo each other, only the more active one inhibits.
                    let undone = |&needed: &Literal| {
                        effects.iter().any(|own| own.literal == !needed) && holds(needed)
                    };
                    if activation > activations[to] || !modules[to].preconditions.iter().any(undone)
                    {
                        self.taken[to] += activation * parameters.delta / parameters.gamma * share;
                    }
                }
            }
            if executability[from] > 0.0 {
                let forward = activation * parameters.phi / parameters.gamma;
                for effect in effects.iter().filter(|effect| !holds(effect.literal)) {
                    by_precondition(effect.literal)
                        .filter(other)
                        .for_each(|(to, share)| self.input[to] += forward * share);
                }
            }
        }

        for ((activation, input), taken) in activations.iter_mut().zip(&self.input).zip(&self.taken)
        {
            *activation = ((*activation - taken).max(0.0) + input).max(0.0);
        }
        let total: f64 = activations.iter().sum();
        if total > 0.0 {
            let kept_total = parameters.pi * activations.len() as f64;
            activations
                .iter_mut()
                .for_each(|activation| *activation = *activation / total * kept_total);
        }
    }
}
