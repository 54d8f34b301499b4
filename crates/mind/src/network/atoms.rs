//! The `[propositions]` table, and what each name in a formula stands for.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use reasm_base::files::{FileError, LONGEST_NAME, Source, Table, Value, find_name, suggestion};

use super::formula::{MAX_DEPTH, Text, is_name_character};
use super::{Atom, Definition, Formula, Literal, Shape, Vocabulary};
use crate::arbitration::Term;

/// Each name without a definition is compared with all others, so their number is bounded.
const MAX_UNDEFINED: usize = 256;
/// From this length on, two slips in a name still count as a near miss.
const LONG_NAME: usize = 12;
/// The ends of a ramp lie within this of zero, so that its arithmetic cannot overflow.
const MAX_RAMP_END: f64 = 1e100;

/// Where a name stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Where its truth is read, so that it must be defined.
    Test,
    Effect,
    GoalCondition,
}

/// The atoms met so far.
pub struct Atoms<'a> {
    source: &'a Source,
    vocabulary: &'a Vocabulary,
    list: Vec<Atom>,
    by_name: HashMap<String, usize>,
    /// The atoms that the file uses and does not define, with the places where it does.
    undefined: Vec<(usize, Vec<Place>)>,
}

impl<'a> Atoms<'a> {
    /// The table's propositions may use, or hide, those `borrowed` from another file.
    pub fn read(
        source: &'a Source,
        vocabulary: &'a Vocabulary,
        table: Option<Value>,
        borrowed: &[Atom],
    ) -> Result<Self, FileError> {
        let (list, by_name, undefined) = Default::default();
        let mut atoms = Self { source, vocabulary, list, by_name, undefined };
        for Atom { name, definition, .. } in borrowed {
            atoms.add(name, definition.clone(), 0..0);
        }
        atoms.by_name.retain(|_, atom| borrowed[*atom].definition != Definition::Abstract);
        let entries = table.map(Value::entries).transpose()?.unwrap_or_default();
        for entry in &entries {
            if entry.key().is_empty() || !entry.key().chars().all(is_name_character) {
                return Err(entry.key_error(
                    "a proposition's name may hold only letters, digits, `_`, `-` and `.`",
                ));
            }
            atoms.add(entry.key(), Definition::Abstract, entry.key_span());
        }
        for (atom, &entry) in (borrowed.len()..).zip(&entries) {
            atoms.list[atom].definition = atoms.definition(atom, entry)?;
        }
        let mut heights = vec![None; atoms.list.len()];
        for atom in borrowed.len()..borrowed.len() + entries.len() {
            atoms.height(atom, &mut Vec::new(), &mut heights)?;
        }
        Ok(atoms)
    }

    fn add(&mut self, name: &str, definition: Definition, span: Range<usize>) -> usize {
        self.by_name.insert(name.to_ascii_lowercase(), self.list.len());
        self.list.push(Atom { name: name.to_owned(), definition, span });
        self.list.len() - 1
    }

    fn definition(&mut self, atom: usize, entry: Value) -> Result<Definition, FileError> {
        if entry.is_text() {
            let text = entry.text()?.trim();
            let names_another =
                self.by_name.get(&text.to_ascii_lowercase()).is_some_and(|&other| other != atom);
            return Ok(
                match find_name(text, &self.vocabulary.features).filter(|_| !names_another) {
                    Some(feature) => plain(feature),
                    None => Definition::Formula(self.formula(Text::of_value(entry)?, Place::Test)?),
                },
            );
        }
        if !entry.is_table() {
            return Err(entry.expected(
                "a formula in quotes, or a table such as { feature = \"…\", ramp = [0, 1] }",
            ));
        }
        if entry.entries()?.is_empty() {
            return Ok(Definition::Abstract);
        }
        let table = entry.table(&["feature", "ramp", "plateau", "otherwise"])?;
        Ok(Definition::Feature {
            feature: table.require("feature")?.one_of("feature", &self.vocabulary.features)?,
            shape: read_shape(&table)?,
            otherwise: table.number_or("otherwise", 0.0..=1.0, 0.0)?,
        })
    }

    /// How many definitions lie below an atom's. `path` holds the atoms whose definitions led here.
    fn height(
        &self,
        atom: usize,
        path: &mut Vec<usize>,
        heights: &mut [Option<usize>],
    ) -> Result<usize, FileError> {
        let Atom { name, definition: Definition::Formula(formula), span } = &self.list[atom] else {
            return Ok(0);
        };
        if let Some(start) = path.iter().position(|&earlier| earlier == atom) {
            let circle: Vec<_> =
                path[start..].iter().map(|&step| self.list[step].name.as_str()).collect();
            let cause = format!("`{name}` is defined by itself: {} -> {name}", circle.join(" -> "));
            return Err(self.source.error(span.clone(), cause));
        }
        if path.len() + heights[atom].unwrap_or(1) > MAX_DEPTH {
            return Err(self
                .source
                .error(span.clone(), format!("definitions nest more than {MAX_DEPTH} deep")));
        }
        if let Some(height) = heights[atom] {
            return Ok(height);
        }
        path.push(atom);
        let mut height = 0;
        for part in formula.atoms() {
            height = height.max(1 + self.height(part, path, heights)?);
        }
        path.pop();
        Ok(*heights[atom].insert(height))
    }

    pub fn formula(&mut self, text: Text, place: Place) -> Result<Formula, FileError> {
        text.parse(self.source, &mut |name, span| self.resolve(name, span, place))
    }

    /// A precondition's literals. A part that is no literal becomes an atom of its own.
    pub fn precondition(&mut self, value: Value) -> Result<Vec<Literal>, FileError> {
        let (mut literals, mut seen) = (Vec::new(), HashSet::new());
        for part in self.formula(Text::of_value(value)?, Place::Test)?.conjuncts() {
            let literal = match part {
                Formula::Literal(literal) => literal,
                _ => {
                    let name = format!(
                        "({})",
                        part.spell(&|literal| self.list[literal.atom].spell(literal.negated))
                    );
                    Literal {
                        atom: self.add(&name, Definition::Formula(part), value.span()),
                        negated: false,
                    }
                }
            };
            if !seen.insert(literal.atom) {
                return Err(value.error(format!(
                    "`{}` stands twice in this precondition",
                    self.list[literal.atom].name
                )));
            }
            literals.push(literal);
        }
        Ok(literals)
    }

    /// What a name in a desirability stands for, or else advice. A feature is not cut off at 0 and 1.
    pub fn term(&self, name: &str) -> Result<Term, String> {
        let feature = find_name(name, &self.vocabulary.features);
        let atom = self.by_name.get(&name.to_ascii_lowercase()).copied();
        let defined =
            atom.filter(|&atom| feature.map(plain).as_ref() != Some(&self.list[atom].definition));
        defined.map(Term::Atom).or(feature.map(Term::Feature)).ok_or_else(|| {
            let atoms = self.list.iter().map(|atom| atom.name.as_str());
            suggestion(name, atoms.chain(self.vocabulary.features.iter().copied()))
        })
    }

    /// A name is a proposition, or else a feature, in whose name `_` may stand for `.`.
    fn resolve(
        &mut self,
        name: &str,
        span: Range<usize>,
        place: Place,
    ) -> Result<usize, FileError> {
        let features = &self.vocabulary.features;
        let atom = if let Some(&atom) = self.by_name.get(&name.to_ascii_lowercase()) {
            atom
        } else if let Some(feature) = find_name(name, features)
            .or_else(|| find_name(name, features.iter().map(|feature| feature.replace('.', "_"))))
        {
            let earlier = self.by_name.get(&features[feature].to_ascii_lowercase()).copied();
            let atom = earlier
                .unwrap_or_else(|| self.add(features[feature], plain(feature), span.clone()));
            self.by_name.insert(name.to_ascii_lowercase(), atom);
            atom
        } else {
            let atom = self.add(name, Definition::Abstract, span.clone());
            self.undefined.push((atom, Vec::new()));
            atom
        };
        let too_many = self.undefined.len() > MAX_UNDEFINED;
        match self.undefined.iter_mut().find(|(undefined, _)| *undefined == atom) {
            Some(_) if place == Place::Test => {
                let defined =
                    self.list.iter().filter(|other| !other.name.eq_ignore_ascii_case(name));
                let known =
                    defined.map(|other| other.name.as_str()).chain(features.iter().copied());
                Err(self.unknown(name, span).with_help(suggestion(name, known)))
            }
            Some(_) if too_many => Err(self
                .source
                .error(span, format!("more than {MAX_UNDEFINED} names are not in [propositions]"))),
            Some((_, places)) if !places.contains(&place) => {
                places.push(place);
                Ok(atom)
            }
            _ => Ok(atom),
        }
    }

    fn unknown(&self, name: &str, span: Range<usize>) -> FileError {
        self.source.error(span, format!("unknown proposition `{name}`"))
    }

    /// Refuses an undefined name that looks like a slip for another, which would cut a link unseen.
    pub fn finish(self) -> Result<Vec<Atom>, FileError> {
        let links_a_goal =
            |atom| self.undefined.iter().any(|(own, places)| *own == atom && places.len() > 1);
        for (atom, _) in self.undefined.iter().rev() {
            let Atom { name, span, .. } = &self.list[*atom];
            let others = self.list.iter().enumerate().filter(|(other, known)| {
                other != atom && !(known.definition == Definition::Abstract && links_a_goal(*atom))
            });
            let mut known = others
                .map(|(_, other)| other.name.as_str())
                .chain(self.vocabulary.features.iter().copied());
            if let Some(meant) = known.find(|known| is_near_miss(name, known)) {
                let help = format!(
                    "did you mean `{meant}`? If it is new, put `{name} = {{}}` in [propositions]"
                );
                return Err(self.unknown(name, span.clone()).with_help(help));
            }
        }
        Ok(self.list)
    }
}

fn plain(feature: usize) -> Definition {
    Definition::Feature { feature, shape: Shape::PLAIN, otherwise: 0.0 }
}

fn is_near_miss(name: &str, known: &str) -> bool {
    let slips = if name.len() >= LONG_NAME { 2 } else { 1 };
    if name.len() > LONGEST_NAME || name.len().abs_diff(known.len()) > slips {
        return false;
    }
    let [name, known] = [name, known].map(|name| name.to_ascii_lowercase().replace('.', "_"));
    let numbered_alike = name != known
        && name.trim_end_matches(char::is_numeric) == known.trim_end_matches(char::is_numeric);
    !numbered_alike && strsim::osa_distance(&name, &known) <= slips
}

/// The `ramp` or `plateau` of a table.
pub fn read_shape(table: &Table) -> Result<Shape, FileError> {
    let end = |item: Value| match item.finite()? {
        end if end.abs() <= MAX_RAMP_END => Ok(end),
        _ => Err(item.refused(&format!("within {MAX_RAMP_END:e} of 0"))),
    };
    match (table.get("ramp"), table.get("plateau")) {
        (Some(_), Some(plateau)) => Err(plateau.key_error("give `ramp` or `plateau`, not both")),
        (Some(ramp), None) => Ok(Shape::Ramp(ramp.array(end)?)),
        (None, Some(plateau)) => match plateau.array(end)? {
            corners if corners.is_sorted() => Ok(Shape::Plateau(corners)),
            _ => Err(plateau.refused("four numbers in rising order")),
        },
        (None, None) => Ok(Shape::PLAIN),
    }
}
