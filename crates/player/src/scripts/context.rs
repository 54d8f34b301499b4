//! What one decision reads: the situation, with the team's extensions and scripts on top of it.

use std::cell::{Cell, RefCell};

use mlua::{Lua, Value};
use reasm_base::files::FileError;
use reasm_mind::network::Features;

use super::signs::Gestures;
use super::{Call, Fault, Function, NOTES, Scripts, api, goal, refuse, sandbox};
use crate::behaviors::{Catalog, Memory, Plan, ScriptGoals};
use crate::situation::Situation;
use crate::skills::Actions;

/// What one player keeps of its scripts from cycle to cycle.
#[derive(Clone, Debug, Default)]
pub struct Recall {
    /// The functions that have gone wrong.
    faults: Vec<Resting>,
    /// For each script, as far as any has been written in.
    notes: Vec<Memory>,
}

#[derive(Clone, Debug)]
struct Resting {
    /// The function's table and name.
    function: [&'static str; 2],
    /// It is not called before this step.
    until: u32,
    error: FileError,
}

impl Recall {
    /// The last error of each function that has had one.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.faults.iter().map(|resting| &resting.error)
    }

    /// Takes in what a decision has left, and logs each function's first fault.
    pub fn add(&mut self, new: Self, unum: u8) {
        if !new.notes.is_empty() {
            self.notes = new.notes;
        }
        for resting in new.faults {
            match self.faults.iter_mut().find(|known| known.function == resting.function) {
                Some(known) => *known = resting,
                None => {
                    let [_, name] = resting.function;
                    let error = &resting.error;
                    tracing::warn!(unum, "{error} (`{name}` fails, and the player plays on)");
                    self.faults.push(resting);
                }
            }
        }
    }

    fn bar(&self, function: &Function, step: u32) -> bool {
        self.faults
            .iter()
            .any(|it| it.function == [function.table, function.name] && step < it.until)
    }
}

pub struct Context<'a> {
    pub situation: Situation<'a>,
    catalog: &'a Catalog,
    scripts: &'a Scripts,
    earlier: Option<&'a Recall>,
    /// The behaviors that the body is at work on, or has suspended.
    under_way: [Option<usize>; 2],
    calls_made: Cell<u32>,
    /// Whether a cycle's calls are counted and limited. An explanation turns that off, as it asks
    /// every evaluator, and some more than once.
    pub is_limited: bool,
    /// What its calls have left. They all see the earlier notes, so their order does not matter.
    left: RefCell<Recall>,
    gestures: Cell<Gestures>,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(situation: Situation<'a>, catalog: &'a Catalog, scripts: &'a Scripts) -> Self {
        let (earlier, under_way, calls_made, left, gestures) = Default::default();
        Self {
            situation,
            catalog,
            scripts,
            earlier,
            under_way,
            calls_made,
            is_limited: true,
            left,
            gestures,
        }
    }

    /// Tells it what the player has been doing.
    pub fn follow(&mut self, earlier: &'a Recall, under_way: [Option<usize>; 2]) {
        (self.earlier, self.under_way) = (Some(earlier), under_way);
    }

    pub fn calls_made(&self) -> u32 {
        self.calls_made.get()
    }

    /// Calls each script's `each_cycle`, and adds what all calls have said and pointed at.
    #[inline]
    pub fn end_cycle(&self, actions: &mut Actions) {
        for function in &self.scripts.each_cycle {
            self.call(function, |_, function, _| function.call::<()>(()));
        }
        self.gestures.take().add_to(actions, self.situation.world);
    }

    pub fn take_recall(&self) -> Recall {
        self.left.take()
    }

    fn earlier_notes(&self) -> &[Memory] {
        self.earlier.map_or(&[], |earlier| &earlier.notes)
    }

    fn keep_notes(&self, file: usize, before: &Memory, after: Memory) {
        if after != *before {
            let notes = &mut self.left.borrow_mut().notes;
            if notes.is_empty() {
                notes.extend_from_slice(self.earlier_notes());
                notes.resize(self.scripts.files.len(), Memory::default());
            }
            notes[file].follow(before, after);
        }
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
        self.left.borrow().bar(function, step)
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
        let blank = Memory::default();
        let before = self.earlier_notes().get(function.file).unwrap_or(&blank);
        let result = if made == budget.calls {
            Err(Fault::new(
                None,
                format!("this makes more than {made} calls of scripts in a cycle"),
            ))
        } else {
            sandbox::run(budget, |lua, globals| {
                let call = Call::new(&self.situation, self.catalog);
                let notes = before.to_table(lua)?;
                globals.raw_set(NOTES, &notes)?;
                let answer = api::run_with(lua, globals, code, Some(&call), || {
                    let table = if function.table.is_empty() {
                        globals.clone()
                    } else {
                        globals.get(function.table)?
                    };
                    work(lua, table.get(&*function.key)?, &call)
                })?;
                Ok((answer, Memory::of(&notes)?, call.gestures.get()))
            })
        };
        let rest = |mut fault: Fault| {
            fault.line = fault.line.or(function.line);
            self.left.borrow_mut().faults.push(Resting {
                function: [function.table, function.name],
                until: self.situation.world.step + budget.rest_steps,
                error: fault.in_file(source),
            });
        };
        let (answer, notes, gestures) = result.map_err(rest).ok()?;
        self.keep_notes(function.file, before, notes);
        self.gestures.set(gestures.or(self.gestures.get()));
        Some(answer)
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
