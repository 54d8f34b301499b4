//! Why each module that did not run did not.

use reasm_mind::network::{Lacks, Trace};
use serde::Serialize;

use crate::agent::Brain;
use crate::scripts::Context;

#[derive(Clone, Serialize)]
pub struct WhyNot {
    pub name: String,
    /// If it could run: the module that had its resource, and by how much that one's utility was higher.
    pub outranked_by: Option<(String, f64)>,
    /// If it could not: the widest miss first.
    pub lacks: Vec<Missing>,
    /// All that in words.
    pub reasons: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct Missing {
    proposition: String,
    feature: Option<&'static str>,
    value: Option<f64>,
    needs: f64,
    miss: f64,
}

impl WhyNot {
    /// The module that came nearest to running is first.
    pub(super) fn all(brain: &Brain, trace: &Trace, context: &Context) -> Vec<Self> {
        let (network, activation) = (&brain.playbook().network, brain.activation());
        let (features, mut lacks) =
            (&brain.playbook().catalog.vocabulary.features, Lacks::new(network, trace, context));
        let of = |module: usize| {
            let lacks = Vec::from_iter(lacks.of_module(module).into_iter().map(|lack| Missing {
                proposition: network.spell(lack.literal),
                feature: lack.feature.map(|feature| features[feature]),
                value: lack.value,
                needs: lack.needs,
                miss: lack.miss,
            }));
            let rival = activation
                .chosen()
                .iter()
                .find(|it| network.modules[**it].uses & network.modules[module].uses != 0);
            let outranked_by =
                rival.filter(|_| activation.executability(module) > 0.0).map(|&rival| {
                    (
                        network.modules[rival].name.clone(),
                        activation.utility(rival) - activation.utility(module),
                    )
                });
            let outranked = outranked_by
                .iter()
                .map(|(name, by)| format!("it could run, and {name} was worth {by:.4} more"));
            let reasons = outranked.chain(lacks.iter().map(Missing::in_words)).collect();
            Self { name: network.modules[module].name.clone(), outranked_by, lacks, reasons }
        };
        let unchosen =
            (0..network.modules.len()).filter(|module| !activation.chosen().contains(module));
        let mut all = Vec::from_iter(unchosen.map(of));
        let distance = |it: &Self| {
            let miss: f64 = it.lacks.iter().map(|lack| lack.miss).sum();
            (!it.lacks.is_empty(), it.outranked_by.as_ref().map_or(miss, |(_, by)| *by))
        };
        all.sort_by(|a, b| {
            distance(a).0.cmp(&distance(b).0).then(distance(a).1.total_cmp(&distance(b).1))
        });
        all
    }
}

impl Missing {
    fn in_words(&self) -> String {
        let Self { proposition, needs, .. } = self;
        let short = |number: f64| (number * 1e3).round() / 1e3 + 0.0;
        let words = match (self.feature, self.value) {
            (None, _) => "it has no definition".into(),
            (Some(feature), None) => format!("{feature} is undefined"),
            (Some(feature), Some(value)) if value == *needs => {
                format!("{feature} is {}, and must be less", short(value))
            }
            (Some(feature), Some(value)) => {
                let way = if value < *needs { "short of" } else { "over" };
                format!(
                    "{feature} is {}, {} {way} {needs}",
                    short(value),
                    short((value - needs).abs())
                )
            }
        };
        // A feature can serve as a proposition under its own name.
        if self.feature == Some(proposition) { words } else { format!("{proposition}: {words}") }
    }
}
