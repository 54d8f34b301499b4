//! Reading the plans that a goal's function returns.

use mlua::{MultiValue, Value};
use reasm_mind::goal_tree::MAX_WAYS;

use super::{Call, MAX_STEPS, refuse, too_many_steps};
use crate::behaviors::{Plan, Step};

/// A goal's function returns its plans, the best first. `false` or `nil` holds the place of one
/// that cannot be used now, and `true` is a plan with nothing left to do.
pub fn plans(returned: MultiValue, call: &Call) -> mlua::Result<Vec<Plan>> {
    if returned.len() > MAX_WAYS {
        return refuse(format!("a goal offers at most {MAX_WAYS} plans"));
    }
    let plan = |value: &Value| match value {
        Value::Nil | Value::Boolean(false) => Ok(None),
        Value::Boolean(true) => Ok(Some(Vec::new())),
        Value::Table(list) => steps(list, call).map(Some),
        single => call.step(single).map(|step| Some(vec![step])),
    };
    returned.iter().map(plan).collect()
}

fn steps(list: &mlua::Table, call: &Call) -> mlua::Result<Vec<Step>> {
    let (mut steps, mut goals) = (Vec::new(), 0);
    for handle in list.sequence_values() {
        let step = call.step(&handle?)?;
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
