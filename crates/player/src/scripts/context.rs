//! What one decision reads: the situation, with the team's extensions and scripts on top of it.

use std::cell::{Cell, RefCell};

use mlua::{Lua, Value};
use reasm_base::files::FileError;
use reasm_mind::network::Features;

use super::{Call, Fault, Function, Scripts, api, goal, refuse, sandbox};
use crate::behaviors::{Catalog, Memory, Plan, ScriptGoals};
use crate::situation::Situation;

/// The scripts' functions that have gone wrong for one player.
#[derive(Clone, Debug, Default)]
pub struct Faults(Vec<Resting>);

#[derive(Clone, Debug)]
struct Resting {
    /// The function's table and name.
    function: [&'static str; 2],
    /// It is not called before this step.
    until: u32,
    error: FileError,
}

impl Faults {
    /// The last error of each function that has had one.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.0.iter().map(|resting| &resting.error)
    }

    /// Takes in a decision's faults, and logs each function's first.
    pub fn add(&mut self, new: Self, unum: u8) {
        for resting in new.0 {
            match self.0.iter_mut().find(|known| known.function == resting.function) {
                Some(known) => *known = resting,
                None => {
                    let [_, name] = resting.function;
                    let error = &resting.error;
                    tracing::warn!(unum, "{error} (`{name}` fails, and the player plays on)");
                    self.0.push(resting);
                }
            }
        }
    }

    fn bar(&self, function: &Function, step: u32) -> bool {
        self.0.iter().any(|it| it.function == [function.table, function.name] && step < it.until)
    }
}

pub struct Context<'a> {
    pub situation: Situation<'a>,
    catalog: &'a Catalog,
    scripts: &'a Scripts,
    earlier: Option<&'a Faults>,
    /// The behaviors that the body is at work on, or has suspended.
    under_way: [Option<usize>; 2],
    calls_made: Cell<u32>,
    /// Whether a cycle's calls are counted and limited. An explanation turns that off, as it asks
    /// every evaluator, and some more than once.
    pub is_limited: bool,
    faults: RefCell<Faults>,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(situation: Situation<'a>, catalog: &'a Catalog, scripts: &'a Scripts) -> Self {
        let (earlier, under_way, calls_made, faults) = Default::default();
        Self {
            situation,
            catalog,
            scripts,
            earlier,
            under_way,
            calls_made,
            is_limited: true,
            faults,
        }
    }

    /// Tells it what the player has been doing.
    pub fn follow(&mut self, earlier: &'a Faults, under_way: [Option<usize>; 2]) {
        (self.earlier, self.under_way) = (Some(earlier), under_way);
    }

    pub fn calls_made(&self) -> u32 {
        self.calls_made.get()
    }

    pub fn take_faults(&self) -> Faults {
        self.faults.take()
    }

    /// A feature that scripts have added: first each evaluator's, then whether each goal is running.
    fn script_feature(&self, feature: usize) -> Option<f64> {
        let evaluators = &self.scripts.evaluators;
        let Some(evaluator) = evaluators.get(feature) else {
            let is_it =
                |behavior| self.catalog.script_goal(behavior) == Some(feature - evaluators.len());
            return Some(f64::from(self.under_way.into_iter().flatten().any(is_it)));
        };
        self.call(evaluator, |_, function, _| match function.call(())? {
            Value::Nil => Ok(None),
            Value::Boolean(holds) => Ok(Some(f64::from(holds))),
            Value::Integer(whole) => Ok(Some(whole as f64)),
            Value::Number(number) if number.is_finite() => Ok(Some(number)),
            _ => refuse("an evaluator must return a finite number, a boolean or nil"),
        })?
    }

    fn bars(&self, function: &Function) -> bool {
        let step = self.situation.world.step;
        self.faults.borrow().bar(function, step)
            || self.earlier.is_some_and(|faults| faults.bar(function, step))
    }

    /// Has `work` call a function. `None` if that goes wrong, or may not be tried now.
    fn call<T>(
        &self,
        function: &Function,
        work: impl Fn(&Lua, mlua::Function, &Call) -> mlua::Result<T>,
    ) -> Option<T> {
        let (budget, made) = (&self.situation.tuning.script, self.calls_made.get());
        // Only the first call too many is at fault.
        if self.bars(function) || made > budget.calls {
            return None;
        }
        self.calls_made.set(made + u32::from(self.is_limited));
        let (source, code) = &self.scripts.files[function.file];
        let result = if made == budget.calls {
            Err(Fault::new(
                None,
                format!("this makes more than {made} calls of scripts in a cycle"),
            ))
        } else {
            sandbox::run(budget, |lua, globals| {
                let call = Call::new(&self.situation, self.catalog);
                api::run_with(lua, globals, code, Some(&call), || {
                    let table: mlua::Table = globals.get(function.table)?;
                    work(lua, table.get(&*function.key)?, &call)
                })
            })
        };
        let rest = |mut fault: Fault| {
            fault.line = fault.line.or(function.line);
            self.faults.borrow_mut().0.push(Resting {
                function: [function.table, function.name],
                until: self.situation.world.step + budget.rest_steps,
                error: fault.in_file(source),
            });
        };
        result.map_err(rest).ok()
    }
}

impl Features for &Context<'_> {
    fn value(&mut self, feature: usize) -> Option<f64> {
        match feature.checked_sub(self.catalog.native_features().len()) {
            None => self.catalog.native_value(feature, &self.situation),
            Some(scripted) => self.script_feature(scripted),
        }
    }
}

impl ScriptGoals for Context<'_> {
    fn plans(&self, goal: usize, memory: &Memory) -> Option<(Vec<Plan>, Memory)> {
        self.call(&self.scripts.goals[goal], |lua, function, call| {
            let memory = memory.to_table(lua)?;
            Ok((goal::plans(function.call(&memory)?, call)?, Memory::of(&memory)?))
        })
    }

    fn is_resting(&self, goal: usize) -> bool {
        self.bars(&self.scripts.goals[goal])
    }
}
