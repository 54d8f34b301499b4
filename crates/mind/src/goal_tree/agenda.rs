//! What becomes of the goal at work when another job is chosen.

use super::{Goal, GoalTree, Line, Status};

/// Works on one job at a time, and keeps the one that it was interrupted in.
#[derive(Clone, Debug)]
pub struct Agenda<Job, G> {
    running: Slot<Job, G>,
    suspended: Slot<Job, G>,
    /// Where a new job takes its first step.
    trial: Slot<Job, G>,
}

#[derive(Clone, Debug)]
struct Slot<Job, G> {
    /// Counts only while the tree has a root.
    job: Option<Job>,
    tree: GoalTree<G>,
}

impl<Job: Copy, G> Slot<Job, G> {
    fn job(&self) -> Option<Job> {
        self.job.filter(|_| !self.tree.is_empty())
    }
}

impl<Job, G> Agenda<Job, G> {
    /// An empty agenda, each of whose trees holds so many goals before it allocates again.
    pub fn with_room(goals: usize) -> Self {
        let empty = || Slot { job: None, tree: GoalTree::with_room(goals) };
        Self { running: empty(), suspended: empty(), trial: empty() }
    }
}

impl<Job: Copy + PartialEq, G> Agenda<Job, G> {
    /// The job at work and the suspended one.
    pub fn jobs(&self) -> [Option<Job>; 2] {
        [self.running.job(), self.suspended.job()]
    }

    pub fn holds(&self, job: Job) -> bool {
        self.jobs().contains(&Some(job))
    }

    /// The goals at work and then the suspended ones, each with whether it is suspended.
    pub fn outline(&self) -> impl Iterator<Item = (Line<'_, G>, bool)> {
        [(&self.running, false), (&self.suspended, true)].into_iter().flat_map(|(slot, waits)| {
            slot.tree.outline().into_iter().map(move |line| (line, waits))
        })
    }

    /// Works on a job for a cycle. One that is under way carries on, even if it was suspended, and
    /// another starts from the root that `goal` gives.
    ///
    /// A new job that `interrupts` suspends the one at work, or takes the place of an earlier
    /// interruption. Any other terminates both.
    pub fn work<C>(
        &mut self,
        job: Job,
        interrupts: bool,
        goal: impl FnOnce() -> G,
        context: &mut C,
    ) -> Status
    where
        G: Goal<C>,
    {
        if self.suspended.job() == Some(job) {
            self.running.tree.replace(None, context);
            std::mem::swap(&mut self.running, &mut self.suspended);
        } else if self.running.job() != Some(job) {
            self.make_room(interrupts, context);
            self.running.job = Some(job);
            self.running.tree.replace(Some(goal()), context);
        }
        self.running.tree.process(context)
    }

    /// Starts a job that may well decline. Only if it acts does it displace the others, as in
    /// [`work`](Self::work); an interrupted one is first sent `notice`.
    pub fn try_out<C>(
        &mut self,
        job: Job,
        notice: Option<&G::Message>,
        goal: G,
        context: &mut C,
    ) -> Status
    where
        G: Goal<C>,
    {
        self.trial.job = Some(job);
        self.trial.tree.replace(Some(goal), context);
        let status = self.trial.tree.process(context);
        if status == Status::Active {
            notice.inspect(|notice| self.send(context, notice));
            self.make_room(notice.is_some(), context);
            self.running.tree.replace(None, context);
            std::mem::swap(&mut self.running, &mut self.trial);
        }
        status
    }

    fn make_room<C>(&mut self, interrupts: bool, context: &mut C)
    where
        G: Goal<C>,
    {
        if !interrupts {
            self.clear(context);
        } else if self.suspended.job().is_none() {
            std::mem::swap(&mut self.running, &mut self.suspended);
        }
    }

    pub fn clear<C>(&mut self, context: &mut C)
    where
        G: Goal<C>,
    {
        self.running.tree.replace(None, context);
        self.suspended.tree.replace(None, context);
    }

    /// Tells both jobs, as the suspended one's plan may no longer hold either.
    pub fn send<C>(&mut self, context: &mut C, message: &G::Message)
    where
        G: Goal<C>,
    {
        self.running.tree.send(context, message);
        self.suspended.tree.send(context, message);
    }
}
