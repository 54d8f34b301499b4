//! Reading a file of evaluators, which take a network's place.

use reasm_base::files::{Document, FileError, Source};

use super::atoms::Atoms;
use super::load::{Loader, MAX_MODULES, named_tables};
use super::{Network, Vocabulary};
use crate::arbitration::{Evaluator, Evaluators, Expression};

const FORMAT_VERSION: u64 = 1;
const MAX_WEIGHT: f64 = 1000.0;

impl Network {
    /// The keys at the top of a file of evaluators.
    pub const EVALUATORS_KEYS: &[&str] = &["commitment", "propositions", "evaluator"];

    /// A brain that decides by evaluators. It keeps this network's propositions and their norms.
    pub fn with_evaluators(
        &self,
        source: &Source,
        vocabulary: &Vocabulary,
        need: &dyn Fn(usize) -> Option<usize>,
    ) -> Result<Self, FileError> {
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::EVALUATORS_KEYS)?;
        let atoms = Atoms::read(source, vocabulary, root.get("propositions"), &self.atoms)?;
        let mut loader = Loader::new(vocabulary, need, self.parameters, atoms);
        let keys = ["name", "when", "behavior", "uses", "interrupts", "weight", "desirability"];
        let mut list = Vec::new();
        for table in named_tables(&root, "evaluator", &keys, MAX_MODULES)? {
            loader.add_module(&table)?;
            let desirability = table.require("desirability")?;
            list.push(Evaluator {
                weight: table.number_or("weight", 0.0..=MAX_WEIGHT, 1.0)?,
                expression: Expression::read(desirability, &|name| loader.atoms.term(name))?,
                text: desirability.text().unwrap_or(&source.text[desirability.span()]).to_owned(),
            });
        }
        if list.is_empty() {
            return Err(root.error("this needs at least one [[evaluator]]"));
        }
        let commitment = root.number_or("commitment", 0.0..=1.0, 0.0)?;
        let evaluators = Some(Evaluators { list, commitment, borrowed_atoms: self.atoms.len() });
        Ok(Self { evaluators, ..loader.finish(Vec::new())? })
    }
}
