//! A tree of goals that carries a multi-step plan from one cycle to the next.
//!
//! A composite goal lists its subgoals when it is activated; an atomic goal lists none, and acts
//! when it is processed. Subgoals are decomposed only when their turn comes. The tree is stored as
//! a stack, the goal at work on top, so a steady cycle allocates nothing.

/// How a goal stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Waiting for its turn, or to be planned again.
    Inactive,
    Active,
    Completed,
    Failed,
}

/// A step of a plan, run in some context `C`.
pub trait Goal<C>: Sized {
    type Message;

    /// Begins the goal, or plans it again. A composite goal lists its subgoals in order.
    fn activate(&mut self, context: &mut C, subgoals: &mut Vec<Self>) -> Status;

    /// Called once a cycle while the goal is active, parents first.
    ///
    /// An atomic goal acts and stays `Active`; any other answer says that it has not acted, and the
    /// tree moves on within the cycle. A composite goal checks its plan: `Inactive` asks for a new one.
    fn process(&mut self, context: &mut C) -> Status;

    /// Called once for each activation, however the goal ends.
    fn terminate(&mut self, _context: &mut C) {}

    /// Answers with the goal's new status, or with `None` to leave the message to its parent.
    fn handle_message(&mut self, _context: &mut C, _message: &Self::Message) -> Option<Status> {
        None
    }
}

/// How often one goal may be planned within a cycle before it counts as failed.
const PLANS_PER_CYCLE: u8 = 2;

#[derive(Clone, Debug)]
struct Node<G> {
    goal: G,
    status: Status,
    /// 0 for a root. A node's descendants lie directly above it.
    depth: u8,
    composite: bool,
    plans_this_cycle: u8,
    processed_this_cycle: bool,
}

/// A root goal with its plan, above any that it has interrupted.
#[derive(Clone, Debug)]
pub struct GoalTree<G> {
    stack: Vec<Node<G>>,
    subgoals: Vec<G>,
}

impl<G> Default for GoalTree<G> {
    fn default() -> Self {
        Self { stack: Vec::new(), subgoals: Vec::new() }
    }
}

impl<G> GoalTree<G> {
    /// The root goal at work.
    pub fn root(&self) -> Option<&G> {
        self.root_index().map(|index| &self.stack[index].goal)
    }

    /// Suspends the goal at work, if there is one, for a new root.
    pub fn push(&mut self, goal: G) {
        self.stack.push(Node::new(goal, 0));
    }

    /// Terminates the root at work, which lets a suspended one resume.
    pub fn pop<C>(&mut self, context: &mut C)
    where
        G: Goal<C>,
    {
        if let Some(root) = self.root_index() {
            self.truncate(root, context);
        }
    }

    /// Terminates every goal, suspended ones too.
    pub fn clear<C>(&mut self, context: &mut C)
    where
        G: Goal<C>,
    {
        self.truncate(0, context);
    }

    /// Runs the root at work for one cycle. A root that ends is removed.
    pub fn process<C>(&mut self, context: &mut C) -> Status
    where
        G: Goal<C>,
    {
        let Some(root) = self.root_index() else { return Status::Inactive };
        for node in &mut self.stack[root..] {
            (node.plans_this_cycle, node.processed_this_cycle) = (0, false);
        }
        loop {
            // Ancestors that are still to check their plan come first, then the goal on top.
            let top = self.stack.len() - 1;
            let is_due =
                |node: &Node<G>| node.status == Status::Active && !node.processed_this_cycle;
            let index = (root..top).find(|index| is_due(&self.stack[*index])).unwrap_or(top);
            let node = &mut self.stack[index];
            let status = match node.status {
                Status::Inactive => self.activate(index, context),
                Status::Active if node.composite && index == top => Status::Completed,
                Status::Active => {
                    node.processed_this_cycle = true;
                    match node.goal.process(context) {
                        Status::Active if !node.composite => return Status::Active,
                        status => status,
                    }
                }
                ended => ended,
            };
            if let Some(outcome) = self.settle(index, status, context) {
                return outcome;
            }
        }
    }

    /// Offers a message to the goal at work, then to its ancestors. Returns whether one took it.
    pub fn send<C>(&mut self, context: &mut C, message: &G::Message) -> bool
    where
        G: Goal<C>,
    {
        let Some(root) = self.root_index() else { return false };
        for index in (root..self.stack.len()).rev() {
            let node = &mut self.stack[index];
            if node.status == Status::Active
                && let Some(status) = node.goal.handle_message(context, message)
            {
                self.settle(index, status, context);
                return true;
            }
        }
        false
    }

    fn root_index(&self) -> Option<usize> {
        self.stack.iter().rposition(|node| node.depth == 0)
    }

    fn activate<C>(&mut self, index: usize, context: &mut C) -> Status
    where
        G: Goal<C>,
    {
        let node = &mut self.stack[index];
        if node.plans_this_cycle == PLANS_PER_CYCLE || node.depth == u8::MAX {
            return Status::Failed;
        }
        node.plans_this_cycle += 1;
        let status = node.goal.activate(context, &mut self.subgoals);
        node.status = Status::Active;
        node.composite = !self.subgoals.is_empty();
        node.processed_this_cycle = node.composite;
        let depth = node.depth + 1;
        self.stack.extend(self.subgoals.drain(..).rev().map(|goal| Node::new(goal, depth)));
        status
    }

    /// Acts on a goal's new status. Returns the outcome if the root has ended.
    fn settle<C>(&mut self, index: usize, status: Status, context: &mut C) -> Option<Status>
    where
        G: Goal<C>,
    {
        let depth = self.stack[index].depth;
        match status {
            Status::Active => {}
            Status::Inactive => self.reset(index, context),
            Status::Completed | Status::Failed => {
                self.truncate(index, context);
                if depth == 0 {
                    return Some(status);
                }
                if status == Status::Failed
                    && let Some(parent) = self.stack.iter().rposition(|node| node.depth < depth)
                {
                    self.reset(parent, context);
                }
            }
        }
        None
    }

    /// Drops a goal's plan, so that it makes a new one.
    fn reset<C>(&mut self, index: usize, context: &mut C)
    where
        G: Goal<C>,
    {
        self.truncate(index + 1, context);
        let node = &mut self.stack[index];
        node.goal.terminate(context);
        node.status = Status::Inactive;
    }

    fn truncate<C>(&mut self, length: usize, context: &mut C)
    where
        G: Goal<C>,
    {
        for mut node in self.stack.drain(length..).rev() {
            if node.status == Status::Active {
                node.goal.terminate(context);
            }
        }
    }
}

impl<G> Node<G> {
    fn new(goal: G, depth: u8) -> Self {
        Self {
            goal,
            status: Status::Inactive,
            depth,
            composite: false,
            plans_this_cycle: 0,
            processed_this_cycle: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fetching a thing from behind a door, which may turn out to be locked.
    #[derive(Debug)]
    enum Errand {
        Fetch,
        Walk(u32),
        OpenDoor,
        Unlock,
    }

    #[derive(Default)]
    struct House {
        locked: bool,
        known_locked: bool,
        key_lost: bool,
        events: Vec<String>,
    }

    impl Goal<House> for Errand {
        type Message = &'static str;

        fn activate(&mut self, house: &mut House, subgoals: &mut Vec<Self>) -> Status {
            if let Self::Fetch = self {
                house.events.push("plan".into());
                subgoals.extend(house.known_locked.then_some(Self::Unlock));
                subgoals.extend([Self::OpenDoor, Self::Walk(2)]);
            }
            Status::Active
        }

        fn process(&mut self, house: &mut House) -> Status {
            match self {
                Self::Fetch => {}
                Self::Walk(0) => return Status::Completed,
                Self::Walk(steps) => {
                    house.events.push(format!("step {steps}"));
                    *steps -= 1;
                }
                Self::OpenDoor if house.locked => {
                    house.known_locked = true;
                    return Status::Failed;
                }
                Self::Unlock if house.key_lost => return Status::Failed,
                Self::Unlock if house.locked => {
                    house.events.push("unlock".into());
                    house.locked = false;
                }
                Self::OpenDoor | Self::Unlock => return Status::Completed,
            }
            Status::Active
        }

        fn terminate(&mut self, house: &mut House) {
            if matches!(self, Self::Fetch | Self::Walk(_)) {
                house.events.push(format!("end {self:?}"));
            }
        }

        fn handle_message(&mut self, _: &mut House, message: &&'static str) -> Option<Status> {
            match (self, *message) {
                (Self::Walk(_), "stumble") => Some(Status::Active),
                (Self::Fetch, "stumble" | "start over") => Some(Status::Inactive),
                _ => None,
            }
        }
    }

    fn fetching() -> GoalTree<Errand> {
        let mut tree = GoalTree::default();
        tree.push(Errand::Fetch);
        tree
    }

    #[test]
    fn subgoals_run_in_order_with_one_action_a_cycle() {
        let (mut tree, mut house) = (fetching(), House::default());
        let statuses = [(); 4].map(|()| tree.process(&mut house));
        assert_eq!(statuses, [Status::Active, Status::Active, Status::Completed, Status::Inactive]);
        assert_eq!(house.events, ["plan", "step 2", "step 1", "end Walk(0)", "end Fetch"]);
    }

    #[test]
    fn a_failed_subgoal_brings_a_new_plan_within_the_cycle() {
        let (mut tree, mut house) = (fetching(), House { locked: true, ..House::default() });
        assert_eq!(tree.process(&mut house), Status::Active);
        assert_eq!(house.events, ["plan", "end Fetch", "plan", "unlock"]);
    }

    #[test]
    fn a_goal_whose_plans_keep_failing_fails() {
        let (mut tree, mut house) =
            (fetching(), House { locked: true, key_lost: true, ..House::default() });
        assert_eq!(tree.process(&mut house), Status::Failed);
        assert!(tree.root().is_none());
    }

    #[test]
    fn an_interrupted_goal_carries_on_where_it_was() {
        let (mut tree, mut house) = (fetching(), House::default());
        tree.process(&mut house);
        tree.push(Errand::Walk(9));
        tree.process(&mut house);
        tree.pop(&mut house);
        tree.process(&mut house);
        assert_eq!(house.events, ["plan", "step 2", "step 9", "end Walk(8)", "step 1"]);
    }

    #[test]
    fn a_message_goes_to_the_goal_at_work_and_then_up() {
        let (mut tree, mut house) = (fetching(), House::default());
        tree.process(&mut house);
        assert!(tree.send(&mut house, &"stumble"));
        assert!(!tree.send(&mut house, &"rain"));
        assert_eq!(house.events, ["plan", "step 2"]);
        assert!(tree.send(&mut house, &"start over"));
        tree.process(&mut house);
        assert_eq!(house.events[2..], ["end Walk(1)", "end Fetch", "plan", "step 2"]);
    }
}
