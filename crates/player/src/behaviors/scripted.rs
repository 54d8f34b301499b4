//! Running a goal whose plans a script makes.

use reasm_mind::goal_tree::{Status, Subgoals};

use super::{Memory, ScriptGoal, Task};

/// What a plan is made of.
#[derive(Clone, Debug)]
pub enum Step {
    Goal(Task),
    AnyOrder(Vec<Task>),
    /// Call the goal's function again.
    Again,
}

/// `None` holds the place of a plan that cannot be used now.
pub type Plan = Option<Vec<Step>>;

/// The goals that a team's scripts define, each known by its place among them.
pub trait ScriptGoals {
    /// The goal's plans, the best first, and its new memory. `None` if the script has gone wrong.
    fn plans(&self, goal: usize, memory: &Memory) -> Option<(Vec<Plan>, Memory)>;

    /// Whether the goal is left alone, as it went wrong a short while ago.
    fn is_resting(&self, goal: usize) -> bool;
}

pub fn activate(
    goal: &mut ScriptGoal,
    scripts: &dyn ScriptGoals,
    subgoals: &mut Subgoals<Task>,
) -> Status {
    let answer = scripts.plans(goal.index, &goal.memory);
    let Some((plans, memory)) = answer.filter(|(plans, _)| !plans.is_empty()) else {
        return Status::Failed;
    };
    (goal.memory, goal.again) = (memory, false);
    for plan in plans {
        subgoals.offer(plan.is_some().then_some(0.0), |subgoals| {
            for step in plan.into_iter().flatten() {
                match step {
                    Step::Goal(task) => subgoals.push(task),
                    Step::AnyOrder(tasks) => subgoals.any_order(tasks),
                    Step::Again => goal.again = true,
                }
            }
        });
    }
    Status::Active
}
