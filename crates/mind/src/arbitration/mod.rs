//! Arbitration: each top-level goal has an evaluator, and the most desirable goal is pursued.
//!
//! Nothing spreads and nothing looks ahead. An evaluator's goal, its condition and its resources are
//! those of a network's module, so a network without links carries them.

mod expression;
#[cfg(test)]
mod tests;

pub use expression::{Expression, Term};

/// The evaluators of a brain, in the order of its modules.
#[derive(Clone, Debug)]
pub struct Evaluators {
    pub list: Vec<Evaluator>,
    /// By this share the goal being pursued counts as more desirable, so that near ties do not dither.
    pub commitment: f64,
    /// The number of propositions that come from another file.
    pub borrowed_atoms: usize,
}

#[derive(Clone, Debug)]
pub struct Evaluator {
    /// The paper's tweak factor, k.
    pub weight: f64,
    pub expression: Expression,
    /// The expression as the file has it.
    pub text: String,
}

impl Evaluator {
    /// From 0 to 1; `None` while something that it reads is undefined.
    pub fn desirability(&self, read: &mut impl FnMut(Term) -> Option<f64>) -> Option<f64> {
        let value = self.weight * self.expression.value(read)?;
        (!value.is_nan()).then(|| value.clamp(0.0, 1.0))
    }
}
