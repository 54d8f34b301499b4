//! Counting what follows each module's runs, to estimate its expectations.
//!
//! A run is an unbroken stretch of decisions that choose the module. An effect that was false when
//! the run began counts as far as it becomes true by `horizon` decisions after the run's end. One
//! that was true counts as far as it stays so. A graded truth mixes the two.

use super::truth::{Known, Situation};
use super::{Definition, Features, Network};

/// What followed the runs of one effect's module.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcomes {
    pub runs: u32,
    /// The sum of the expectations that the network had as the runs began.
    pub stated: f64,
    pub observed: f64,
}

impl std::ops::AddAssign for Outcomes {
    fn add_assign(&mut self, more: Self) {
        (self.runs, self.stated, self.observed) =
            (self.runs + more.runs, self.stated + more.stated, self.observed + more.observed);
    }
}

/// One effect of one run, while it is being watched.
struct Watch {
    effect: usize,
    stated: f64,
    at_start: f64,
    lowest: f64,
    highest: f64,
    /// `None` while the run goes on.
    decisions_left: Option<u32>,
}

/// One agent's experience.
pub struct Experience<'a> {
    network: &'a Network,
    horizon: u32,
    known: Known,
    running: Vec<usize>,
    watches: Vec<Watch>,
    /// For each of the network's effects. Runs that are still being watched are not in it.
    pub outcomes: Vec<Outcomes>,
}

impl<'a> Experience<'a> {
    pub fn new(network: &'a Network, horizon: u32) -> Self {
        let outcomes = vec![Outcomes::default(); network.effects.len()];
        Self {
            network,
            horizon,
            known: Known::new(network),
            running: Vec::new(),
            watches: Vec::new(),
            outcomes,
        }
    }

    /// Takes in one decision, with the situation in which it was made.
    pub fn note(&mut self, features: &mut impl Features, chosen: &[usize]) {
        let network = self.network;
        self.known.forget();
        let mut situation = Situation { network, features, known: &mut self.known };
        self.watches.retain_mut(|watch| {
            let effect = &network.effects[watch.effect];
            let truth = situation.truth(effect.literal);
            (watch.lowest, watch.highest) = (watch.lowest.min(truth), watch.highest.max(truth));
            if watch.decisions_left.is_some() || !chosen.contains(&effect.module) {
                watch.decisions_left =
                    Some(watch.decisions_left.unwrap_or(self.horizon).saturating_sub(1));
            }
            if watch.decisions_left == Some(0) {
                let observed =
                    (1.0 - watch.at_start) * watch.highest + watch.at_start * watch.lowest;
                self.outcomes[watch.effect] += Outcomes { runs: 1, stated: watch.stated, observed };
            }
            watch.decisions_left != Some(0)
        });
        let begun = chosen.iter().filter(|module| !self.running.contains(module));
        for index in begun
            .flat_map(|&module| network.modules[module].effects.clone())
            .filter(|&effect| network.is_observable(effect))
        {
            let effect = &network.effects[index];
            let varying = effect
                .feature
                .and_then(|(feature, shape)| Some(shape.apply(situation.feature(feature)?)));
            let (stated, at_start) =
                (varying.unwrap_or(effect.prior), situation.truth(effect.literal));
            self.watches.push(Watch {
                effect: index,
                stated,
                at_start,
                lowest: 1.0,
                highest: 0.0,
                decisions_left: None,
            });
        }
        chosen.clone_into(&mut self.running);
    }
}

impl Network {
    /// Whether an effect's proposition has a definition by which to see it come true.
    pub fn is_observable(&self, effect: usize) -> bool {
        self.atoms[self.effects[effect].literal.atom].definition != Definition::Abstract
    }
}

#[cfg(test)]
mod tests {
    use reasm_base::files::Source;

    use super::*;
    use crate::network::Vocabulary;

    #[test]
    fn an_effect_counts_if_it_comes_within_the_horizon_or_lasts_through_it() {
        let vocabulary =
            Vocabulary { features: vec!["wet"], behaviors: vec!["pour"], resources: vec![] };
        let text = "module = [{ name = 'pour', effects = { wet = 0.5, pleased = 1 } }]";
        let network = Network::parse(&Source::new("n", text), &vocabulary).unwrap();
        for (pours, wet, observed) in [
            ("PP...", "...W.", 1.0),
            ("PP...", "....W", 0.0),
            ("P....", "WWW..", 1.0),
            ("P....", "WW.WW", 0.0),
        ] {
            let mut experience = Experience::new(&network, 2);
            for (pours, wet) in pours.chars().zip(wet.chars()) {
                experience
                    .note(&mut &[f64::from(wet == 'W')][..], if pours == 'P' { &[0] } else { &[] });
            }
            assert_eq!(
                experience.outcomes,
                [Outcomes { runs: 1, stated: 0.5, observed }, Outcomes::default()],
                "{wet}"
            );
        }
    }
}
