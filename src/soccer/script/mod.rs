//! Goals and evaluators in Lua. `docs/scripts.md` is their manual.
//!
//! Each call runs in a new Lua state that is thrown away after it. What a goal remembers is plain
//! data in the goal, so players share nothing, and a brain can be cloned.

mod api;
mod bytecode;
mod calls;
mod goal;
mod lint;
mod plain;
mod sandbox;

use std::collections::BTreeSet;
use std::sync::Mutex;

pub use calls::{Calls, Faults};
pub use goal::ScriptGoal;

use super::tuning::ScriptTuning;
use crate::files::{FileError, Source, find_name};
use crate::mind::network::Vocabulary;
use sandbox::Fault;

/// The tables that a script puts its functions in.
const GOALS: &str = "goals";
const EVALUATORS: &str = "evaluators";
const MAX_FUNCTIONS: usize = 256;

/// A team's scripts, compiled.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    files: Vec<(Source, Vec<u8>)>,
    /// For each file.
    globals: Vec<lint::Globals>,
    goals: Vec<Function>,
    evaluators: Vec<Function>,
}

#[derive(Clone, Debug)]
struct Function {
    /// Its file's place in `Scripts::files`.
    file: usize,
    table: &'static str,
    key: String,
    /// `FILE.KEY`, as modules name it.
    name: &'static str,
    line: Option<usize>,
}

impl Scripts {
    /// Compiles scripts, each given with its name, and runs them to see what they define. Their
    /// names are added to the vocabulary: each goal is a behavior and a feature `NAME.running`, and
    /// each evaluator is a feature.
    pub fn load<'a>(
        scripts: impl IntoIterator<Item = (&'a String, &'a Source)>,
        budget: &ScriptTuning,
        vocabulary: &mut Vocabulary,
    ) -> Result<Self, FileError> {
        let mut loaded = Self::default();
        for (name, source) in scripts {
            if !is_name(name) {
                let cause = "a script's file is named with letters, digits and `_`, before `.lua`";
                return Err(FileError::new(&source.name, cause));
            }
            loaded.add(name, source, budget).map_err(|fault| fault.in_file(source))?;
        }
        let enter = |names: &mut Vec<_>, name, function: &Function| {
            if find_name(name, &*names).is_some() {
                let fault = Fault::new(function.line, format!("the name `{name}` is taken"));
                return Err(fault.in_file(&loaded.files[function.file].0));
            }
            names.push(name);
            Ok(())
        };
        for evaluator in &loaded.evaluators {
            enter(&mut vocabulary.features, evaluator.name, evaluator)?;
        }
        for goal in &loaded.goals {
            enter(&mut vocabulary.behaviors, goal.name, goal)?;
            enter(&mut vocabulary.features, kept(format!("{}.running", goal.name)), goal)?;
        }
        Ok(loaded)
    }

    fn add(&mut self, name: &str, source: &Source, budget: &ScriptTuning) -> Result<(), Fault> {
        let code = sandbox::compile(&source.text)?;
        let file = self.files.len();
        sandbox::run(budget, |lua, globals| {
            api::run_with(lua, globals, &code, None, || {
                for (table, list) in [(GOALS, &mut self.goals), (EVALUATORS, &mut self.evaluators)]
                {
                    let entries: mlua::Table = globals.get(table)?;
                    for key in plain::sorted_keys(&entries)? {
                        let key = key.to_string();
                        let line = match entries.get(&*key)? {
                            mlua::Value::Function(it) if is_name(&key) => it.info().line_defined,
                            _ => {
                                return sandbox::refuse(format!(
                                    "`{table}.{key}` must be a function with a plain name"
                                ));
                            }
                        };
                        if list.len() == MAX_FUNCTIONS {
                            return sandbox::refuse(format!(
                                "a team has at most {MAX_FUNCTIONS} {table}"
                            ));
                        }
                        list.push(Function {
                            file,
                            table,
                            name: kept(format!("{name}.{key}")),
                            key,
                            line,
                        });
                    }
                }
                self.globals.push(lint::names_of(globals)?);
                Ok(())
            })
        })?;
        if self.goals.iter().chain(&self.evaluators).all(|function| function.file != file) {
            let cause = "this defines nothing: write `function goals.NAME(memory)` or `function evaluators.NAME()`";
            return Err(Fault::new(None, cause));
        }
        self.files.push((source.clone(), code));
        Ok(())
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// A vocabulary's names last for ever. Each is kept once, however often its team is loaded.
fn kept(name: String) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    kept.get(&*name).copied().unwrap_or_else(|| {
        let name: &str = name.leak();
        kept.insert(name);
        name
    })
}
