//! What loads, but is probably not what its author meant.

use std::ops::Range;

use reasm_base::files::{FileError, Source};

use super::{Definition, Literal, Network};

/// Finding a warning's line takes a pass over the file, and nobody reads more.
pub(super) const MAX_WARNINGS: usize = 100;

impl Network {
    /// The network's doubtful places, in the order of `source`, which it was read from.
    pub fn warnings(&self, source: &Source) -> Vec<FileError> {
        let mut found: Vec<(&Range<usize>, String)> = Vec::new();
        for goal in &self.goals {
            if !goal.condition.iter().any(|&literal| self.is_affected(literal)) {
                let cause = format!(
                    "no module can reach the goal `{}`: none has its condition as an effect",
                    goal.name
                );
                found.push((&goal.span, cause));
            }
        }

        let linked = self.linked_atoms();
        let mut tested = vec![false; self.atoms.len()];
        let definitions = self.atoms.iter().filter_map(|atom| match &atom.definition {
            Definition::Formula(formula) => Some(formula),
            _ => None,
        });
        for formula in definitions.chain(self.goals.iter().flat_map(|goal| &goal.relevance)) {
            formula.atoms().into_iter().for_each(|atom| tested[atom] = true);
        }
        self.tested_elsewhere.iter().for_each(|atom| tested[*atom] = true);
        let evaluators = self.evaluators.iter().flat_map(|evaluators| &evaluators.list);
        evaluators.flat_map(|it| it.expression.atoms()).for_each(|atom| tested[atom] = true);
        let borrowed = self.evaluators.as_ref().map_or(0, |evaluators| evaluators.borrowed_atoms);
        for (index, atom) in self.atoms.iter().enumerate().skip(borrowed) {
            let (name, literal) = (&atom.name, Literal { atom: index, negated: false });
            let is_precondition =
                !(self.dependants(literal).is_empty() && self.dependants(!literal).is_empty());
            let cause = if (tested[index] || is_precondition)
                && atom.definition == Definition::Abstract
            {
                format!("`{name}` is tested, but has no definition and is never true")
            } else if linked[index] || tested[index] {
                continue;
            } else if self.is_affected(literal) {
                format!(
                    "the effect `{name}` does nothing: it is in no goal's condition and no precondition"
                )
            } else {
                format!("nothing uses the proposition `{name}`")
            };
            found.push((&atom.span, cause));
        }
        found.sort_by_key(|(span, _)| span.start);
        let unlisted = found.drain(found.len().min(MAX_WARNINGS)..).count();
        if let Some((_, last)) = found.last_mut().filter(|_| unlisted > 0) {
            *last += &format!("; {unlisted} more warnings are not listed");
        }
        found.into_iter().map(|(span, cause)| source.error(span.clone(), cause)).collect()
    }
}
