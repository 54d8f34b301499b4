//! A formula over a network's propositions, for a choice that is made outside the network.

use reasm_base::files::{FileError, Source, Value};

use super::atoms::{Atoms, Place};
use super::formula::Text;
use super::load::Loader;
use super::truth::{Known, Situation};
use super::{Definition, Features, Formula, Network, Vocabulary};

#[derive(Clone, Debug)]
pub struct Condition {
    /// It has only atoms.
    network: Network,
    formula: Formula,
}

impl Network {
    /// Reads a formula in another file, which may add a table of `propositions` to this network's.
    pub fn condition(
        &self,
        source: &Source,
        vocabulary: &Vocabulary,
        propositions: Option<Value>,
        formula: Value,
    ) -> Result<Condition, FileError> {
        let mut atoms = Atoms::read(source, vocabulary, propositions, &self.atoms)?;
        let formula = atoms.formula(Text::of_value(formula)?, Place::Test)?;
        let network =
            Loader::new(vocabulary, &|_| None, self.parameters, atoms).finish(Vec::new())?;
        Ok(Condition { network, formula })
    }
}

impl Condition {
    /// The atoms of the network that it was read with, as far as it or its own propositions name them.
    pub fn atoms_of(&self, network: &Network) -> Vec<usize> {
        let own = self.network.atoms[network.atoms.len()..].iter().filter_map(|atom| {
            match &atom.definition {
                Definition::Formula(formula) => Some(formula),
                _ => None,
            }
        });
        let atoms = own.chain([&self.formula]).flat_map(Formula::atoms);
        atoms.filter(|atom| *atom < network.atoms.len()).collect()
    }

    /// Whether it is at least half true.
    pub fn holds(&self, features: &mut impl Features) -> bool {
        let (network, known) = (&self.network, &mut Known::new(&self.network));
        Situation { network, features, known }.formula(&self.formula) >= 0.5
    }
}
