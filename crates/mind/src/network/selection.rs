//! Choosing the modules that run together: the set with disjoint resources and the highest summed utility.

use super::Module;

/// The search over sets grows with the number of ways to share the resources out.
pub const MAX_RESOURCES: usize = 8;
/// The bit of the vocabulary's first resource.
pub const MAIN_RESOURCE: u32 = 1;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    module: usize,
    uses: u32,
    utility: f64,
}

type Set = arrayvec::ArrayVec<usize, MAX_RESOURCES>;

#[derive(Clone, Debug)]
pub struct Selection {
    /// The best module for each combination of resources.
    candidates: Vec<Candidate>,
    pub chosen: Set,
}

impl Selection {
    pub fn new(modules: &[Module]) -> Self {
        Self {
            candidates: Vec::with_capacity(modules.len().min(1 << MAX_RESOURCES)),
            chosen: Set::new(),
        }
    }

    /// Chooses among the `executable` modules. Of equals, the first in the file wins.
    pub fn choose(&mut self, modules: &[Module], executable: &[usize], utilities: &[f64]) {
        self.candidates.clear();
        for &module in executable {
            let new = Candidate { module, uses: modules[module].uses, utility: utilities[module] };
            match self.candidates.iter_mut().find(|candidate| candidate.uses == new.uses) {
                Some(candidate) if new.utility > candidate.utility => *candidate = new,
                Some(_) => {}
                None => self.candidates.push(new),
            }
        }
        if self.candidates.iter().all(|candidate| candidate.uses.is_power_of_two()) {
            // No two compete, so there is nothing to search.
            self.candidates.sort_unstable_by_key(|candidate| candidate.uses);
            self.chosen.clear();
            self.chosen
                .extend(self.candidates.iter().filter(|it| it.utility >= 0.0).map(|it| it.module));
        } else {
            let wanted = self.candidates.iter().fold(0, |all, candidate| all | candidate.uses);
            self.chosen = self.best_set(wanted).1;
            self.chosen.reverse();
        }

        // An inhibited module lowers any sum, but the agent has to act.
        let taken = self.chosen.iter().fold(0, |taken, &module| taken | modules[module].uses);
        let fitting = self
            .candidates
            .iter()
            .filter(|last| last.uses & MAIN_RESOURCE != 0 && last.uses & taken == 0);
        if let Some(least_inhibited) = fitting.min_by(|a, b| b.utility.total_cmp(&a.utility)) {
            self.chosen.insert(0, least_inhibited.module);
        }
    }

    /// The best sum within the `free` resources, and its modules from the last resource to the first.
    fn best_set(&self, free: u32) -> (f64, Set) {
        if free == 0 {
            return (0.0, Set::new());
        }
        let first = 1 << free.trailing_zeros();
        let mut best = None;
        for candidate in &self.candidates {
            if candidate.uses & first != 0
                && candidate.uses & !free == 0
                && candidate.utility >= 0.0
            {
                let (rest, mut set) = self.best_set(free & !candidate.uses);
                if best.as_ref().is_none_or(|(sum, _)| rest + candidate.utility > *sum) {
                    set.push(candidate.module);
                    best = Some((rest + candidate.utility, set));
                }
            }
        }
        // Leaving a resource idle cannot help while some module needs nothing else.
        let has_its_own = self
            .candidates
            .iter()
            .any(|candidate| candidate.uses == first && candidate.utility >= 0.0);
        match best {
            Some(best) if has_its_own => best,
            _ => {
                let without = self.best_set(free & !first);
                best.filter(|(sum, _)| *sum >= without.0).unwrap_or(without)
            }
        }
    }
}
