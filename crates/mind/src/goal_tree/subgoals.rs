//! How a composite goal is decomposed.

/// A goal chooses among at most so many decompositions.
pub const MAX_WAYS: usize = u8::BITS as usize;
/// Only the first so many steps of a plan can be taken out of order.
pub const MAX_UNORDERED: usize = u32::BITS as usize;

/// The plan that a goal makes when it is activated.
///
/// A goal with one decomposition just lists its steps, and is planned again when one fails. A goal
/// with several [`offers`](Self::offer) each, and falls back on the next best when one fails.
#[derive(Clone, Debug)]
pub struct Subgoals<G> {
    /// Each step, with a bit for each earlier one that it has to wait for.
    pub(super) steps: Vec<(G, u32)>,
    /// The bit and the merit of the decomposition that `steps` holds.
    pub(super) chosen: Option<(u8, f64)>,
    pub(super) offered: usize,
    failed: u8,
}

impl<G> Subgoals<G> {
    pub(super) fn with_room(goals: usize) -> Self {
        Self { steps: Vec::with_capacity(goals), chosen: None, offered: 0, failed: 0 }
    }

    /// Readies the list for a goal whose `failed` decompositions are not to be tried again.
    pub(super) fn begin(&mut self, failed: u8) {
        (self.chosen, self.offered, self.failed) = (None, 0, failed);
    }

    /// Adds a step that waits for all before it.
    pub fn push(&mut self, goal: G) {
        self.any_order([goal]);
    }

    pub fn extend(&mut self, goals: impl IntoIterator<Item = G>) {
        goals.into_iter().for_each(|goal| self.push(goal));
    }

    /// Adds steps that wait for all before them, but not for each other. The most urgent goes first.
    pub fn any_order(&mut self, goals: impl IntoIterator<Item = G>) {
        let earlier = bit(self.steps.len()).wrapping_sub(1);
        self.steps.extend(goals.into_iter().map(|goal| (goal, earlier)));
    }

    /// Offers a decomposition, which has no merit if it cannot be used now. The first of the
    /// highest merit is taken. Offers are told apart by their order, so a goal always makes them all.
    pub fn offer(&mut self, merit: Option<f64>, steps: impl FnOnce(&mut Self)) {
        assert!(self.offered < MAX_WAYS, "a goal has at most {MAX_WAYS} decompositions");
        let way = 1 << self.offered;
        self.offered += 1;
        if let Some(merit) = merit
            && self.failed & way == 0
            && self.chosen.is_none_or(|(_, best)| merit > best)
        {
            self.chosen = Some((way, merit));
            self.steps.clear();
            steps(self);
        }
    }
}

/// The bit of a plan's step; none for one too far down to be taken out of order.
pub(super) fn bit(step: usize) -> u32 {
    if step < MAX_UNORDERED { 1 << step } else { 0 }
}
