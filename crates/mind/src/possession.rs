//! An outside controller's hold on an agent, and the orders that it has queued.

use std::collections::VecDeque;

/// Orders are carried out in turn, in place of the agent's own choices. When they have run out, a
/// possessed agent waits for more, and any other goes back to its own choices.
#[derive(Clone, Debug)]
pub struct Possession<Order> {
    possessed: bool,
    queue: VecDeque<Order>,
    /// The orders that have left the queue.
    finished: u64,
}

impl<Order> Default for Possession<Order> {
    fn default() -> Self {
        Self { possessed: false, queue: VecDeque::new(), finished: 0 }
    }
}

impl<Order> Possession<Order> {
    pub fn is_possessed(&self) -> bool {
        self.possessed
    }

    /// The order under way, and then those that wait.
    pub fn orders(&self) -> impl ExactSizeIterator<Item = &Order> {
        self.queue.iter()
    }

    /// The order under way, with a number that no other has.
    pub fn current(&self) -> Option<(u64, &Order)> {
        Some((self.finished, self.queue.front()?))
    }

    pub fn possess(&mut self) {
        self.possessed = true;
    }

    pub fn queue(&mut self, order: Order) {
        self.queue.push_back(order);
    }

    /// Drops the order under way, whether it was carried out or has failed.
    pub fn finish(&mut self) {
        self.finished += u64::from(self.queue.pop_front().is_some());
    }

    pub fn clear(&mut self) {
        self.finished += self.queue.drain(..).len() as u64;
    }

    pub fn hand_back(&mut self) {
        self.clear();
        self.possessed = false;
    }
}
