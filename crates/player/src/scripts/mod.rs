//! Goals and evaluators in Lua. `docs/reference/scripts.md` is their manual.
//!
//! Nothing lasts in Lua from one call to the next. What a script remembers is plain data in the player,
//! so players share nothing, and a player can be cloned.

mod api;
mod bytecode;
mod context;
mod fault;
mod goal;
mod lint;
mod memory;
mod places;
mod predictions;
mod sandbox;
mod signs;

use std::collections::BTreeMap;

use api::{Call, MAX_STEPS, too_many_steps};
pub use context::{Context, Recall};
use fault::{CHUNK, Fault, refuse};
use reasm_base::files::{FileError, Source, find_name};

use crate::behaviors::{Catalog, kept_name};
use crate::signals::is_name;
use crate::tuning::ScriptTuning;

/// The tables that a script puts its functions in.
const GOALS: &str = "goals";
const EVALUATORS: &str = "evaluators";
/// The function that is called after every decision, and the table that lasts.
const EACH_CYCLE: &str = "each_cycle";
const NOTES: &str = "notes";
const MAX_FUNCTIONS: usize = 256;

/// A team's scripts, compiled.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    files: Vec<(Source, Vec<u8>)>,
    /// For each file.
    globals: Vec<Globals>,
    goals: Vec<Function>,
    evaluators: Vec<Function>,
    each_cycle: Vec<Function>,
}

#[derive(Clone, Debug)]
struct Function {
    /// Its file's place in `Scripts::files`.
    file: usize,
    /// Empty for a global function.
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
        catalog: &mut Catalog,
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
            enter(&mut catalog.vocabulary.features, evaluator.name, evaluator)?;
        }
        for (index, goal) in loaded.goals.iter().enumerate() {
            catalog.add_script_goal(goal.name, index);
            enter(&mut catalog.vocabulary.behaviors, goal.name, goal)?;
            enter(
                &mut catalog.vocabulary.features,
                kept_name(format!("{}.running", goal.name)),
                goal,
            )?;
        }
        Ok(loaded)
    }

    fn add(&mut self, name: &str, source: &Source, budget: &ScriptTuning) -> Result<(), Fault> {
        let code = sandbox::compile(&source.text)?;
        let file = self.files.len();
        let list = |globals: &mlua::Table, table: &'static str, known: usize| {
            let (entries, mut list): (mlua::Table, _) = (globals.get(table)?, Vec::new());
            for key in memory::sorted_keys(&entries)?.iter().map(ToString::to_string) {
                let line = match entries.get(&*key)? {
                    mlua::Value::Function(it) if is_name(&key) => it.info().line_defined,
                    _ => {
                        return refuse(format!(
                            "`{table}.{key}` must be a function with a plain name"
                        ));
                    }
                };
                if known + list.len() == MAX_FUNCTIONS {
                    return refuse(format!("a team has at most {MAX_FUNCTIONS} {table}"));
                }
                list.push(Function {
                    file,
                    table,
                    name: kept_name(format!("{name}.{key}")),
                    key,
                    line,
                });
            }
            Ok(list)
        };
        let (goals, evaluators, each_cycle, names) = sandbox::run(budget, |lua, globals| {
            globals.raw_set(NOTES, lua.create_table()?)?;
            api::run_with(lua, globals, &code, None, || {
                let goals = list(globals, GOALS, self.goals.len())?;
                let evaluators = list(globals, EVALUATORS, self.evaluators.len())?;
                let each_cycle = globals.get::<mlua::Value>(EACH_CYCLE)?;
                let each_cycle = each_cycle.as_function().map(|function| Function {
                    file,
                    table: "",
                    key: EACH_CYCLE.into(),
                    name: kept_name(format!("{name}.{EACH_CYCLE}")),
                    line: function.info().line_defined,
                });
                Ok((goals, evaluators, each_cycle, names_of(globals)?))
            })
        })?;
        if goals.is_empty() && evaluators.is_empty() && each_cycle.is_none() {
            let cause = "this defines nothing: write `function goals.NAME(memory)` or `function evaluators.NAME()`";
            return Err(Fault::new(None, cause));
        }
        self.goals.extend(goals);
        self.evaluators.extend(evaluators);
        self.each_cycle.extend(each_cycle);
        self.globals.push(names);
        self.files.push((source.clone(), code));
        Ok(())
    }
}

/// The names of the globals after a script's top level has run. Those of the tables that it is
/// given have the names in them.
type Globals = BTreeMap<String, Option<Vec<String>>>;

fn names_of(globals: &mlua::Table) -> mlua::Result<Globals> {
    let keys = |table: &mlua::Table| {
        Some(Vec::from_iter(memory::sorted_keys(table).ok()?.iter().map(ToString::to_string)))
    };
    let entry = |name: String| match globals.get(&*name)? {
        mlua::Value::Table(table) if ["math", "table", GOALS, EVALUATORS].contains(&&*name) => {
            Ok((name, keys(&table)))
        }
        _ => Ok((name, None)),
    };
    keys(globals).into_iter().flatten().map(entry).collect()
}
