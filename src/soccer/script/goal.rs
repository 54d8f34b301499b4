//! A goal of the tree whose plans a script makes.

use mlua::{MultiValue, Value};

use super::api::{Match, Step};
use super::plain::Memory;
use super::sandbox::refuse;
use crate::mind::goal_tree::{MAX_UNORDERED, MAX_WAYS, Status, Subgoals};
use crate::soccer::{Situation, Task};

pub(super) const MAX_STEPS: usize = MAX_UNORDERED;

#[derive(Clone, Debug)]
pub struct ScriptGoal {
    /// Its place among the scripts' goals.
    pub index: usize,
    memory: Memory,
    /// Whether its plan ends with `again()`.
    again: bool,
}

/// A goal's function returns its plans, the best first. `false` or `nil` holds the place of one
/// that cannot be used now, and `true` is a plan with nothing left to do.
type Plans = Vec<Option<Vec<Step>>>;

impl ScriptGoal {
    pub fn new(index: usize) -> Self {
        Self { index, memory: Memory::default(), again: false }
    }

    pub fn activate(&mut self, situation: &Situation, subgoals: &mut Subgoals<Task>) -> Status {
        let answer = situation.call(situation.script_goal(self.index), |lua, function, game| {
            let memory = self.memory.to_table(lua)?;
            Ok((plans(function.call(&memory)?, game)?, Memory::of(&memory)?))
        });
        let Some((plans, memory)) = answer.filter(|(plans, _)| !plans.is_empty()) else {
            return Status::Failed;
        };
        (self.memory, self.again) = (memory, false);
        for plan in plans {
            subgoals.offer(plan.is_some().then_some(0.0), |subgoals| {
                for step in plan.into_iter().flatten() {
                    match step {
                        Step::Goal(task) => subgoals.push(task),
                        Step::AnyOrder(tasks) => subgoals.any_order(tasks),
                        Step::Again => self.again = true,
                    }
                }
            });
        }
        Status::Active
    }

    pub fn conclude(&self) -> Status {
        if self.again { Status::Inactive } else { Status::Completed }
    }
}

fn plans(returned: MultiValue, game: &Match) -> mlua::Result<Plans> {
    if returned.len() > MAX_WAYS {
        return refuse(format!("a goal offers at most {MAX_WAYS} plans"));
    }
    let plan = |value: &Value| match value {
        Value::Nil | Value::Boolean(false) => Ok(None),
        Value::Boolean(true) => Ok(Some(Vec::new())),
        Value::Table(list) => steps(list, game).map(Some),
        single => game.step(single).map(|step| Some(vec![step])),
    };
    returned.iter().map(plan).collect()
}

fn steps(list: &mlua::Table, game: &Match) -> mlua::Result<Vec<Step>> {
    let (mut steps, mut goals) = (Vec::new(), 0);
    for handle in list.sequence_values() {
        let step = game.step(&handle?)?;
        goals += if let Step::AnyOrder(tasks) = &step { tasks.len().max(1) } else { 1 };
        if goals > MAX_STEPS {
            return refuse(too_many_steps());
        }
        if matches!(steps.last(), Some(Step::Again)) {
            return refuse("again() must be the last step of its plan");
        }
        steps.push(step);
    }
    if list.pairs::<Value, Value>().count() != steps.len() {
        return refuse("a plan is a list of steps, with no nil in it");
    }
    Ok(steps)
}

pub(super) fn too_many_steps() -> String {
    format!("a plan has at most {MAX_STEPS} steps")
}
