//! Finding the modules whose `when` can never hold.
//!
//! The search looks for a way to make the precondition true, taking each proposition as true or
//! false. One whose τ lies between 0 and 1 may be taken either way, though not both at once.
//! Propositions on one feature must agree on its value; different features are taken as independent.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use reasm_base::files::{FileError, Source};

use super::warnings::MAX_WARNINGS;
use super::{Definition, Formula, Literal, Network, Shape};

/// A search that takes more steps than this gives the module the benefit of the doubt.
const MAX_STEPS: usize = 5_000;

/// The values that a feature can take.
pub struct Bounds {
    pub range: RangeInclusive<f64>,
    pub whole: bool,
}

/// A formula, and whether it is to be true.
type Wish<'a> = (&'a Formula, bool);

/// What one branch of the search has assumed.
#[derive(Clone, Default)]
struct Branch<'a> {
    atoms: HashMap<usize, bool>,
    /// For each feature: the shape, the truth while it is undefined, and whether that is to be true.
    features: HashMap<usize, Vec<(Shape, f64, bool)>>,
    /// Of each list, one part is still to be made true, or false.
    choices: Vec<(&'a [Formula], bool)>,
}

struct Search<'a> {
    network: &'a Network,
    bounds: &'a dyn Fn(usize) -> Bounds,
    steps: usize,
}

impl Network {
    /// An error for each module that can never run. `source` is the file that it was read from.
    pub fn dead_modules(
        &self,
        source: &Source,
        bounds: &dyn Fn(usize) -> Bounds,
    ) -> Vec<FileError> {
        let dead = self.modules.iter().filter_map(|module| {
            let when = Vec::from_iter(module.preconditions.iter().copied().map(Formula::Literal));
            let can_hold = |parts: &[Formula]| {
                let wishes = parts.iter().map(|part| (part, true)).collect();
                Search { network: self, bounds, steps: 0 }.grants(wishes, Branch::default())
            };
            if can_hold(&when) {
                return None;
            }
            let counts = Vec::from_iter(1..when.len());
            let last = counts.partition_point(|&count| can_hold(&when[..count]));
            let culprit = self.spell(module.preconditions[last]);
            let reason = match can_hold(&when[last..=last]) {
                true => "contradicts what stands before it",
                false => "is false for every value that its features can have",
            };
            let cause =
                format!("the `when` of `{}` can never hold: `{culprit}` {reason}", module.name);
            Some(source.error(module.when_span.clone(), cause))
        });
        dead.take(MAX_WARNINGS).collect()
    }
}

impl<'a> Search<'a> {
    /// Whether the wishes can all come true, beside what the branch has assumed.
    fn grants(&mut self, mut wishes: Vec<Wish<'a>>, mut branch: Branch<'a>) -> bool {
        while let Some((formula, wanted)) = wishes.pop() {
            if self.is_spent(1) {
                return true;
            }
            match formula {
                Formula::Not(inner) => wishes.push((inner, !wanted)),
                Formula::And(parts) | Formula::Or(parts) => {
                    if matches!(formula, Formula::And(_)) != wanted {
                        branch.choices.push((parts, wanted));
                    } else if !self.is_spent(parts.len()) {
                        wishes.extend(parts.iter().map(|part| (part, wanted)));
                    }
                }
                Formula::Literal(literal) => {
                    if !self.assume(*literal, wanted, &mut branch, &mut wishes) {
                        return false;
                    }
                }
            }
        }
        let Some((parts, wanted)) = branch.choices.pop() else { return true };
        parts.iter().any(|part| {
            self.is_spent(branch.atoms.len() + branch.choices.len())
                || self.grants(vec![(part, wanted)], branch.clone())
        })
    }

    fn is_spent(&mut self, steps: usize) -> bool {
        self.steps += steps;
        self.steps > MAX_STEPS
    }

    /// False if that contradicts the branch.
    fn assume(
        &mut self,
        literal: Literal,
        wanted: bool,
        branch: &mut Branch<'a>,
        wishes: &mut Vec<Wish<'a>>,
    ) -> bool {
        let wanted = wanted != literal.negated;
        if let Some(earlier) = branch.atoms.insert(literal.atom, wanted) {
            return earlier == wanted;
        }
        match &self.network.atoms[literal.atom].definition {
            Definition::Abstract => !wanted,
            Definition::Formula(formula) => {
                wishes.push((formula, wanted));
                true
            }
            &Definition::Feature { feature, shape, otherwise } => {
                let tests = branch.features.entry(feature).or_default();
                tests.push((shape, otherwise, wanted));
                self.is_spent(tests.len() * tests.len()) || agree(tests, &(self.bounds)(feature))
            }
        }
    }
}

/// Whether some value of a feature passes all the tests on it.
fn agree(tests: &[(Shape, f64, bool)], Bounds { range, whole }: &Bounds) -> bool {
    let passes = |truth: f64, wanted| if wanted { truth > 0.0 } else { truth < 1.0 };
    let mut corners = vec![*range.start(), *range.end()];
    for (shape, ..) in tests {
        corners.extend(match shape {
            Shape::Ramp(ends) => &ends[..],
            Shape::Plateau(ends) => &ends[..],
        });
    }
    corners.sort_by(f64::total_cmp);
    // No test changes its answer between two corners.
    let middles = corners.windows(2).map(|pair| f64::midpoint(pair[0], pair[1]));
    let values = corners.iter().copied().chain(middles);
    let mut values = values.flat_map(|it| if *whole { [it.floor(), it.ceil()] } else { [it, it] });
    let while_undefined = tests.iter().all(|&(_, otherwise, wanted)| passes(otherwise, wanted));
    while_undefined
        || values.any(|value| {
            range.contains(&value)
                && tests.iter().all(|&(shape, _, wanted)| passes(shape.apply(value), wanted))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::Vocabulary;

    const PROPOSITIONS: &str = "[propositions]
low = { feature = 'x', ramp = [-20, -30] }
lowish = { feature = 'x', ramp = [0, -25] }
high = { feature = 'x', ramp = [-22, 30] }
higher = { feature = 'x', ramp = [20, 30] }
beyond = { feature = 'x', ramp = [50, 60] }
unknown = { feature = 'x', ramp = [50, 60], otherwise = 1 }
six = { feature = 'number', plateau = [6, 6, 6, 6] }
seven = { feature = 'number', plateau = [7, 7, 7, 7] }
between = { feature = 'number', plateau = [6, 6.2, 6.8, 7] }
on = 'six & (low | high)'
off = '!on'
never = {}
";

    fn mistake(when: &str) -> Option<String> {
        let text = format!("module = [{{ name = 'go', when = '{when}' }}]\n{PROPOSITIONS}");
        let (features, behaviors, resources) = (vec!["x", "number"], vec!["go"], vec!["body"]);
        let source = Source::new("n.toml", &text);
        let network =
            Network::parse(&source, &Vocabulary { features, behaviors, resources }).unwrap();
        let bounds = |feature| Bounds { range: -50.0..=50.0, whole: feature == 1 };
        network.dead_modules(&source, &bounds).first().map(FileError::to_string)
    }

    #[test]
    fn a_when_that_cannot_hold_is_found_with_the_part_at_fault() {
        for (when, reason) in [
            ("on & lowish & off & high", "`off` contradicts"),
            ("low & higher", "`higher` contradicts"),
            ("low & !lowish & (six | seven) & !six & !seven", "`!seven` contradicts"),
            ("six & seven", "`seven` contradicts"),
            ("on & seven", "`seven` contradicts"),
            ("low & beyond", "`beyond` is false"),
            ("between", "`between` is false"),
            ("never", "`never` is false"),
            ("never | six & seven", "`(never | (six & seven))` is false"),
        ] {
            let found = mistake(when).unwrap_or_default();
            let expected = format!("n.toml:1: the `when` of `go` can never hold: {reason}");
            assert!(found.starts_with(&expected), "{when}: {found}");
        }
    }

    #[test]
    fn a_when_that_can_hold_in_part_or_at_one_value_passes() {
        for when in
            ["low & high", "low & !lowish", "six & !seven", "off & six", "!never", "unknown"]
        {
            assert_eq!(mistake(when), None, "{when}");
        }
    }

    #[test]
    fn a_search_with_too_many_branches_ends_and_passes() {
        assert_eq!(mistake(&format!("(never | beyond){}", " & (low | high)".repeat(2000))), None);
    }
}
