//! Every kick that the searches weigh, for explaining a decision.

use std::cell::RefCell;

use super::{Kick, Situation};

type Search = fn(&Situation) -> Option<Kick>;

const SEARCHES: [(&str, Search); 4] = [
    ("shot", |situation| situation.shot()),
    ("pass", |situation| situation.pass()),
    ("dribble", |situation| situation.dribble()),
    ("clear", |situation| situation.clearance()),
];

/// `None` in play.
pub(super) type Notebook = Option<RefCell<Vec<(Kick, bool)>>>;

pub struct Weighed {
    pub search: &'static str,
    pub kick: Kick,
    /// False if it was dropped for its chance of success, before it had a gain and a risk.
    pub valued: bool,
    pub best: bool,
}

impl Situation<'_> {
    /// Runs the searches, of which none may have run yet.
    pub fn weigh_all(mut self) -> Vec<Weighed> {
        self.notebook = Some(RefCell::default());
        let mut all = Vec::new();
        for (search, run) in SEARCHES {
            let mut best = run(&self);
            for (kick, valued) in self.notebook.iter().flat_map(RefCell::take) {
                let best = best.take_if(|best| valued && best.velocity == kick.velocity).is_some();
                all.push(Weighed { search, kick, valued, best });
            }
        }
        all
    }

    pub(super) fn note(&self, valued: bool, kick: impl FnOnce() -> Kick) {
        if let Some(notebook) = &self.notebook {
            notebook.borrow_mut().push((kick(), valued));
        }
    }
}
