//! The τ-functions, worked out only when asked for and at most once per decision.

use super::definition::Definition;
use super::{Features, Formula, Literal, Network};

/// What has been worked out in the present decision.
#[derive(Clone, Debug)]
pub struct Known {
    asked: Vec<bool>,
    /// Of the features that were asked for; NaN where one is undefined.
    features: Vec<f64>,
    /// NaN until it is worked out.
    truths: Vec<f64>,
}

impl Known {
    pub fn new(network: &Network) -> Self {
        Self {
            asked: vec![false; network.feature_count],
            features: vec![f64::NAN; network.feature_count],
            truths: vec![f64::NAN; network.atoms.len()],
        }
    }

    /// Whether a literal was asked for, and was false.
    pub fn denies(&self, literal: Literal) -> bool {
        self.truths[literal.atom] == f64::from(literal.negated)
    }

    pub fn forget(&mut self) {
        self.asked.fill(false);
        self.truths.fill(f64::NAN);
    }
}

/// The situation of one decision.
pub struct Situation<'a, F> {
    pub network: &'a Network,
    pub features: &'a mut F,
    pub known: &'a mut Known,
}

impl<F: Features> Situation<'_, F> {
    #[inline]
    pub fn feature(&mut self, feature: usize) -> Option<f64> {
        let value = match std::mem::replace(&mut self.known.asked[feature], true) {
            true => self.known.features[feature],
            false => self.features.value(feature).unwrap_or(f64::NAN),
        };
        self.known.features[feature] = value;
        Some(value).filter(|value| !value.is_nan())
    }

    #[inline]
    pub fn truth(&mut self, literal: Literal) -> f64 {
        let known = self.known.truths[literal.atom];
        let truth = if known.is_nan() { self.work_out(literal.atom) } else { known };
        if literal.negated { 1.0 - truth } else { truth }
    }

    fn work_out(&mut self, atom: usize) -> f64 {
        let mut truth = match &self.network.atoms[atom].definition {
            Definition::Feature { feature, shape, otherwise } => {
                self.feature(*feature).map_or(*otherwise, |value| shape.apply(value))
            }
            Definition::Formula(formula) => self.formula(formula),
            Definition::Abstract => 0.0,
        };
        if self.network.parameters.discrete || self.network.parameters.is_masm() {
            truth = f64::from(truth >= 0.5);
        }
        self.known.truths[atom] = truth;
        truth
    }

    #[inline(always)]
    pub fn formula(&mut self, formula: &Formula) -> f64 {
        // Most parts are literals, and this spares them a call.
        match formula {
            Formula::Literal(literal) => self.truth(*literal),
            _ => self.compound(formula),
        }
    }

    fn compound(&mut self, formula: &Formula) -> f64 {
        match formula {
            Formula::Literal(literal) => self.truth(*literal),
            Formula::Not(inner) => 1.0 - self.formula(inner),
            Formula::And(parts) => self.all(parts, Self::formula),
            Formula::Or(parts) => {
                let mut truth = 0.0;
                for part in parts {
                    truth = self.network.parameters.or.or(truth, self.formula(part));
                    if truth >= 1.0 {
                        return 1.0;
                    }
                }
                truth
            }
        }
    }

    /// The conjunction, from left to right, stopping at the first part that makes it false.
    #[inline]
    pub fn all<T>(&mut self, parts: &[T], truth_of: impl Fn(&mut Self, &T) -> f64) -> f64 {
        let mut truth = 1.0;
        for part in parts {
            truth = self.network.parameters.and.and(truth, truth_of(self, part));
            if truth == 0.0 {
                break;
            }
        }
        truth
    }
}
