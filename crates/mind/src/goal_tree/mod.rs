//! A tree of goals that carries a multi-step plan from one cycle to the next.
//!
//! A composite goal lists its subgoals when it is activated; an atomic goal lists none, and acts
//! when it is processed. Subgoals are decomposed only when their turn comes. The tree is stored as
//! a stack, the goal at work on top, so a steady cycle allocates nothing.

mod agenda;
mod subgoals;
#[cfg(test)]
mod tests;

pub use agenda::Agenda;
pub use subgoals::{MAX_UNORDERED, MAX_WAYS, Subgoals};

/// How a goal stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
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

    /// Begins the goal, or plans it again. A composite goal lists its subgoals.
    fn activate(&mut self, context: &mut C, subgoals: &mut Subgoals<Self>) -> Status;

    /// Called once a cycle while the goal is active, parents first.
    ///
    /// An atomic goal acts and stays `Active`; any other answer says that it has not acted, and the
    /// tree moves on within the cycle. A composite goal checks its plan: `Inactive` asks for a new one.
    fn process(&mut self, context: &mut C) -> Status;

    /// Called when all of a composite goal's subgoals are completed. `Inactive` asks for a new plan.
    fn conclude(&mut self) -> Status {
        Status::Completed
    }

    /// Of the subgoals that may come next, the most urgent does, and of equals the first.
    fn urgency(&self, _context: &C) -> f64 {
        0.0
    }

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
    /// Its bit among its siblings, and the bits of those that it waits for.
    step: u32,
    after: u32,
    /// The bit of the decomposition that it has chosen, if it has several, and of those that failed.
    way: u8,
    failed_ways: u8,
    plans_this_cycle: u8,
    processed_this_cycle: bool,
}

/// One goal of a tree's outline.
#[derive(Debug)]
pub struct Line<'a, G> {
    pub goal: &'a G,
    pub depth: u8,
    pub status: Status,
}

/// A root goal with its plan.
#[derive(Clone, Debug)]
pub struct GoalTree<G> {
    stack: Vec<Node<G>>,
    subgoals: Subgoals<G>,
}

impl<G> Default for GoalTree<G> {
    fn default() -> Self {
        Self::with_room(0)
    }
}

impl<G> GoalTree<G> {
    /// An empty tree that holds so many goals before it allocates again.
    pub fn with_room(goals: usize) -> Self {
        Self { stack: Vec::with_capacity(goals), subgoals: Subgoals::with_room(goals) }
    }

    /// Every goal, each before its subgoals and those in their turn.
    pub fn outline(&self) -> Vec<Line<'_, G>> {
        let mut lines = Vec::new();
        let mut ancestors = Vec::new();
        for node in &self.stack {
            // Of two siblings the upper comes first, so a goal goes straight after its parent.
            ancestors.truncate(node.depth.into());
            let place = ancestors.last().map_or(0, |parent| parent + 1);
            ancestors.push(place);
            lines.insert(place, Line { goal: &node.goal, depth: node.depth, status: node.status });
        }
        lines
    }

    /// Terminates every goal, and starts on a new root if one is given.
    pub fn replace<C>(&mut self, root: Option<G>, context: &mut C)
    where
        G: Goal<C>,
    {
        self.truncate(0, context);
        self.stack.extend(root.map(|goal| Node::new(goal, 0)));
    }

    /// Runs the root for one cycle. A root that ends is removed.
    pub fn process<C>(&mut self, context: &mut C) -> Status
    where
        G: Goal<C>,
    {
        if self.is_empty() {
            return Status::Inactive;
        }
        for node in &mut self.stack {
            (node.plans_this_cycle, node.processed_this_cycle) = (0, false);
        }
        loop {
            // Ancestors that are still to check their plan come first, then the goal on top.
            let top = self.stack.len() - 1;
            let is_due =
                |node: &Node<G>| node.status == Status::Active && !node.processed_this_cycle;
            let index = (0..top).find(|index| is_due(&self.stack[*index])).unwrap_or(top);
            let node = &mut self.stack[index];
            let status = match node.status {
                Status::Inactive => {
                    self.bring_forward(context);
                    self.activate(index, context)
                }
                Status::Active if node.composite && index == top => {
                    node.failed_ways = 0;
                    node.goal.conclude()
                }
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
        for index in (0..self.stack.len()).rev() {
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

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// Puts on top the most urgent of the sibling goals there that wait for no other.
    fn bring_forward<C>(&mut self, context: &C)
    where
        G: Goal<C>,
    {
        let depth = self.stack[self.stack.len() - 1].depth;
        let Some(parent) = self.stack.iter().rposition(|node| node.depth < depth) else { return };
        let siblings = &mut self.stack[parent + 1..];
        let pending = siblings.iter().fold(0, |pending, node| pending | node.step);
        let ready = (0..siblings.len())
            .filter(|&place| siblings[place].step != 0 && siblings[place].after & pending == 0);
        let urgency = |place: &usize| siblings[*place].goal.urgency(context);
        if let Some(next) = ready.max_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
            siblings[next..].rotate_left(1);
        }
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
        self.subgoals.begin(node.failed_ways);
        let status = node.goal.activate(context, &mut self.subgoals);
        node.status = Status::Active;
        node.way = self.subgoals.chosen.map_or(0, |(way, _)| way);
        if self.subgoals.offered > 0 && node.way == 0 {
            return Status::Failed;
        }
        node.composite = node.way != 0 || !self.subgoals.steps.is_empty();
        node.processed_this_cycle = node.composite;
        let depth = node.depth + 1;
        for (step, (goal, after)) in self.subgoals.steps.drain(..).enumerate().rev() {
            self.stack.push(Node { step: subgoals::bit(step), after, ..Node::new(goal, depth) });
        }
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
                    // Falling back ends by itself, as no decomposition is tried twice.
                    let node = &mut self.stack[parent];
                    node.failed_ways |= node.way;
                    if node.way != 0 {
                        node.plans_this_cycle = node.plans_this_cycle.saturating_sub(1);
                    }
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
            step: 0,
            after: 0,
            way: 0,
            failed_ways: 0,
            plans_this_cycle: 0,
            processed_this_cycle: false,
        }
    }
}
