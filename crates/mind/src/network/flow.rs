//! Following activation as it spreads.

/// What one link carried in the last round of spreading.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub goal: usize,
    /// The module that passed it on; `None` for the goal itself.
    pub sender: Option<usize>,
    /// The effect of the receiving module at which the link ends.
    pub effect: usize,
    pub activation: f64,
}

/// Told of the spreading. In play it is `()`, which compiles to nothing.
pub trait FlowObserver {
    /// Whether it must be told of each goal in each decision, even if nothing has changed for it.
    const NEEDS_ALL: bool = true;

    /// A goal's activation is about to be spread for one more round.
    fn begin(&mut self, _goal: usize, _weight: f64) {}

    fn flow(&mut self, _flow: Flow) {}
}

impl FlowObserver for () {
    const NEEDS_ALL: bool = false;
}
