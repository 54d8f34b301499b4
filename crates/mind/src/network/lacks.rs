//! What would have to change for a proposition to hold, down to the features' values.

use std::collections::HashMap;

use super::{Definition, Features, Formula, Literal, Network, Shape, Trace};

/// More lacks of one formula than anybody reads. It also bounds the work on shared definitions.
const MOST_LACKS: usize = 8;

/// A feature that is not where a proposition wants it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lack {
    /// The proposition that reads the feature, as it is wanted.
    pub literal: Literal,
    /// `None` for a name without a definition, which is never true.
    pub feature: Option<usize>,
    /// `None` while the feature is undefined.
    pub value: Option<f64>,
    /// The nearest value at which the proposition is wholly as wanted.
    pub needs: f64,
    /// The gap as a share of the larger of the two values; 1 if there is no value.
    pub miss: f64,
}

/// Finds lacks in one decision.
pub struct Lacks<'a, F> {
    network: &'a Network,
    trace: &'a Trace,
    features: F,
    known: HashMap<usize, Vec<Lack>>,
}

impl<'a, F: Features> Lacks<'a, F> {
    pub fn new(network: &'a Network, trace: &'a Trace, features: F) -> Self {
        Self { network, trace, features, known: HashMap::new() }
    }

    /// What a module's false preconditions lack, the widest miss first.
    pub fn of_module(&mut self, module: usize) -> Vec<Lack> {
        let preconditions = self.network.modules[module].preconditions.iter();
        let is_false = |literal: &&Literal| self.trace.truth(**literal) == 0.0;
        let failing = Vec::from_iter(preconditions.filter(is_false).copied());
        all(failing.into_iter().map(|literal| self.of_literal(literal)))
    }

    fn of_literal(&mut self, literal: Literal) -> Vec<Lack> {
        if self.trace.truth(literal) > 0.0 {
            return Vec::new();
        }
        if let Some(known) = self.known.get(&literal.index()) {
            return known.clone();
        }
        let lacks = match &self.network.atoms[literal.atom].definition {
            Definition::Formula(formula) => self.of_formula(formula, literal.negated),
            Definition::Abstract => {
                vec![Lack { literal, feature: None, value: None, needs: 1.0, miss: 1.0 }]
            }
            &Definition::Feature { feature, shape, .. } => {
                let value = self.features.value(feature);
                let needs = needed(shape, literal.negated, value.unwrap_or(0.0));
                let miss = value.map_or(1.0, |it| {
                    (it - needs).abs() / it.abs().max(needs.abs()).max(f64::MIN_POSITIVE)
                });
                vec![Lack { literal, feature: Some(feature), value, needs, miss }]
            }
        };
        self.known.insert(literal.index(), lacks.clone());
        lacks
    }

    /// Of several ways to be true, the one that misses least.
    fn of_formula(&mut self, formula: &Formula, negated: bool) -> Vec<Lack> {
        let (parts, needs_all) = match formula {
            Formula::Literal(literal) => {
                return self.of_literal(if negated { !*literal } else { *literal });
            }
            Formula::Not(inner) => return self.of_formula(inner, !negated),
            Formula::And(parts) => (parts, !negated),
            Formula::Or(parts) => (parts, negated),
        };
        let lacks = parts.iter().map(|part| self.of_formula(part, negated));
        let miss = |lacks: &Vec<Lack>| lacks.iter().map(|lack| lack.miss).sum::<f64>();
        if needs_all {
            all(lacks)
        } else {
            lacks.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default()
        }
    }
}

fn all(lists: impl Iterator<Item = Vec<Lack>>) -> Vec<Lack> {
    let mut lacks = Vec::new();
    for lack in lists.flatten() {
        if !lacks.contains(&lack) {
            lacks.push(lack);
        }
    }
    lacks.sort_by(|a, b| b.miss.total_cmp(&a.miss));
    lacks.truncate(MOST_LACKS);
    lacks
}

fn needed(shape: Shape, negated: bool, value: f64) -> f64 {
    let nearer = |a: f64, b: f64| if (a - value).abs() <= (b - value).abs() { a } else { b };
    match (shape, negated) {
        (Shape::Ramp(ends), _) => ends[usize::from(!negated)],
        (Shape::Plateau([_, from, to, _]), false) => nearer(from, to),
        (Shape::Plateau([from, _, _, to]), true) => nearer(from, to),
    }
}

#[cfg(test)]
mod tests {
    use reasm_base::files::Source;

    use super::*;
    use crate::network::{Activation, Vocabulary};

    #[test]
    fn each_false_part_is_followed_to_its_feature_by_the_way_that_misses_least() {
        let text = "module = [{ name = 'go', when = 'near & (fast | fresh) & !tired' }]
            [propositions]
            near = { feature = 'distance', ramp = [12, 10] }
            fast = { feature = 'speed', ramp = [0.9, 1] }
            fresh = { feature = 'stamina', ramp = [0.55, 0.6] }
            tired = { feature = 'stamina', ramp = [0.3, 0.2] }";
        let vocabulary = Vocabulary {
            features: vec!["distance", "speed", "stamina"],
            behaviors: vec!["go"],
            resources: vec!["body"],
        };
        let network = Network::parse(&Source::new("n.toml", text), &vocabulary).unwrap();
        let mut features = &[40.0, 0.1, 0.5][..];
        let trace = Trace::new(&Activation::new(&network), &network, &mut features);
        let lacks = Lacks::new(&network, &trace, features).of_module(0);
        let lacks =
            Vec::from_iter(lacks.iter().map(|it| (network.spell(it.literal), it.value, it.needs)));
        assert_eq!(lacks, [("near".into(), Some(40.0), 10.0), ("fresh".into(), Some(0.5), 0.6)]);
    }
}
