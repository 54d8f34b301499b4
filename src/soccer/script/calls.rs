//! One decision's calls of scripts, and what a player does about those that go wrong.

use std::cell::{Cell, RefCell};

use mlua::{Lua, Value};

use super::api::{self, Match};
use super::sandbox::{self, Fault, refuse};
use super::{Function, Scripts};
use crate::files::FileError;
use crate::mind::network::Vocabulary;
use crate::soccer::{Playbook, Situation, Task};

/// The functions that have gone wrong for one player.
#[derive(Clone, Debug, Default)]
pub struct Faults(Vec<Benched>);

#[derive(Clone, Debug)]
struct Benched {
    /// The function's table and name.
    function: [&'static str; 2],
    /// It is not called before this step.
    until: u32,
    error: FileError,
}

impl Faults {
    /// The last error of each function that has had one.
    pub fn errors(&self) -> impl Iterator<Item = &FileError> {
        self.0.iter().map(|benched| &benched.error)
    }

    /// Takes in a decision's faults, and logs each function's first.
    pub fn add(&mut self, new: Self, unum: u8) {
        for benched in new.0 {
            match self.0.iter_mut().find(|known| known.function == benched.function) {
                Some(known) => *known = benched,
                None => {
                    let [_, name] = benched.function;
                    tracing::warn!(
                        unum,
                        "{} (`{name}` fails, and the player plays on)",
                        benched.error
                    );
                    self.0.push(benched);
                }
            }
        }
    }

    fn bar(&self, function: &Function, step: u32) -> bool {
        self.0.iter().any(|it| it.function == [function.table, function.name] && step < it.until)
    }
}

/// A situation's way to the team's scripts.
pub struct Calls<'a> {
    scripts: &'a Scripts,
    pub vocabulary: &'a Vocabulary,
    earlier: Option<&'a Faults>,
    /// The behaviors that the body is at work on, or has suspended.
    under_way: [Option<usize>; 2],
    made: Cell<u32>,
    /// Whether `made` counts toward the limit of a cycle.
    is_limited: bool,
    faults: RefCell<Faults>,
}

impl<'a> Calls<'a> {
    pub fn new(playbook: &'a Playbook) -> Self {
        Self {
            scripts: &playbook.scripts,
            vocabulary: &playbook.vocabulary,
            earlier: None,
            under_way: [None; 2],
            made: Cell::new(0),
            is_limited: true,
            faults: RefCell::default(),
        }
    }

    /// Tells it what the player has been doing.
    pub fn follow(&mut self, earlier: &'a Faults, under_way: [Option<usize>; 2]) {
        (self.earlier, self.under_way) = (Some(earlier), under_way);
    }

    /// An explanation asks every evaluator, and some more than once.
    pub fn lift_limit(&mut self) {
        self.is_limited = false;
    }

    pub fn take_faults(&self) -> Faults {
        self.faults.take()
    }
}

impl Situation<'_> {
    /// A feature that scripts have added, by its place among those.
    pub fn script_feature(&self, feature: usize) -> Option<f64> {
        let evaluators = &self.scripts.scripts.evaluators;
        let Some(evaluator) = evaluators.get(feature) else {
            let behavior = Task::native_count() + feature - evaluators.len();
            return Some(f64::from(self.scripts.under_way.contains(&Some(behavior))));
        };
        self.call(evaluator, |_, function, _| match function.call(())? {
            Value::Nil => Ok(None),
            Value::Boolean(holds) => Ok(Some(f64::from(holds))),
            Value::Integer(whole) => Ok(Some(whole as f64)),
            Value::Number(number) if number.is_finite() => Ok(Some(number)),
            _ => refuse("an evaluator must return a finite number, a boolean or nil"),
        })?
    }

    /// Whether a behavior is a script's goal that has gone wrong a short while ago.
    pub fn is_benched(&self, behavior: usize) -> bool {
        let goal = behavior.checked_sub(Task::native_count());
        goal.is_some_and(|goal| self.bars(self.script_goal(goal)))
    }

    pub(super) fn script_goal(&self, goal: usize) -> &Function {
        &self.scripts.scripts.goals[goal]
    }

    fn bars(&self, function: &Function) -> bool {
        let (calls, step) = (&self.scripts, self.world.step);
        calls.faults.borrow().bar(function, step)
            || calls.earlier.is_some_and(|faults| faults.bar(function, step))
    }

    /// Has `work` call a function. `None` if that goes wrong, or may not be tried now.
    pub(super) fn call<T>(
        &self,
        function: &Function,
        work: impl FnOnce(&Lua, mlua::Function, &Match) -> mlua::Result<T>,
    ) -> Option<T> {
        let (calls, budget) = (&self.scripts, &self.tuning.script);
        // Only the first call too many is at fault.
        if self.bars(function) || calls.made.get() > budget.calls {
            return None;
        }
        let (source, code) = &calls.scripts.files[function.file];
        let result =
            if calls.made.replace(calls.made.get() + u32::from(calls.is_limited)) == budget.calls {
                Err(Fault::new(
                    None,
                    format!("this makes more than {} calls of scripts in a cycle", budget.calls),
                ))
            } else {
                let game = Match::new(self);
                sandbox::run(budget, |lua, globals| {
                    api::run_with(lua, globals, code, Some(&game), || {
                        work(
                            lua,
                            globals.get::<mlua::Table>(function.table)?.get(&*function.key)?,
                            &game,
                        )
                    })
                })
            };
        let bench = |mut fault: Fault| {
            fault.line = fault.line.or(function.line);
            calls.faults.borrow_mut().0.push(Benched {
                function: [function.table, function.name],
                until: self.world.step + budget.rest_steps,
                error: fault.in_file(source),
            });
        };
        result.map_err(bench).ok()
    }
}
