//! The controller that gives idle behaviors what nothing else claims.

use rand::{Rng, RngExt};

use super::{Habit, Habits, Pastime};

/// The agent's side. Habits are given by their place in the list, and resources as bits.
pub trait Behaviors {
    /// The resources that it cannot act without.
    fn needs(&self, pastime: Pastime) -> u32;

    fn precondition_holds(&mut self, habit: &Habit) -> bool;

    fn begin(&mut self, habit: usize, dice: &mut impl Rng);

    /// Acts for a step on some of the `free` resources and says which, or `None` when it is done.
    fn act(&mut self, habit: usize, free: u32, dice: &mut impl Rng) -> Option<u32>;
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    running: bool,
    ready_at: u64,
    /// The resources that it used in the last step.
    used: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Controller {
    states: Vec<State>,
    step: u64,
    next_sample: u64,
}

impl Controller {
    /// Runs one step, after everything else has claimed its resources. Earlier habits come first.
    ///
    /// A behavior whose resource is claimed does nothing in that very step. It carries on when the
    /// resource is free again, if its precondition still holds.
    pub fn step(
        &mut self,
        habits: &Habits,
        mut free: u32,
        behaviors: &mut impl Behaviors,
        dice: &mut impl Rng,
    ) {
        self.states.resize(habits.list.len(), State::default());
        let sampling = self.step >= self.next_sample;
        if sampling {
            self.next_sample = self.step + u64::from(habits.sample_steps);
        }
        for (index, (habit, state)) in habits.list.iter().zip(&mut self.states).enumerate() {
            state.used = 0;
            let is_due = state.running || (sampling && self.step >= state.ready_at);
            if !is_due || behaviors.needs(habit.pastime) & !free != 0 {
                continue;
            }
            let holds = behaviors.precondition_holds(habit);
            if !state.running {
                if !holds || !dice.random_bool(habit.probability) {
                    continue;
                }
                behaviors.begin(index, dice);
            }
            let used = if holds { behaviors.act(index, free, dice) } else { None };
            (state.running, state.used) = (used.is_some(), used.unwrap_or(0));
            state.ready_at = self.step + u64::from(habit.cooldown_steps);
            free &= !state.used;
        }
        self.step += 1;
    }

    /// The habit that used a resource in the last step.
    pub fn user_of(&self, resource: usize) -> Option<usize> {
        self.states.iter().position(|state| state.used >> resource & 1 == 1)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;

    const SAMPLE_STEPS: u32 = 10;
    const LEGS: u32 = 1;

    /// Behaviors that take the legs for three steps.
    #[derive(Default)]
    struct Fidgets {
        step: u32,
        forbidden: bool,
        steps_left: u32,
        begun: Vec<u32>,
        acted: Vec<(u32, usize)>,
    }

    impl Behaviors for Fidgets {
        fn needs(&self, _: Pastime) -> u32 {
            LEGS
        }

        fn precondition_holds(&mut self, _: &Habit) -> bool {
            !self.forbidden
        }

        fn begin(&mut self, _: usize, _: &mut impl Rng) {
            self.steps_left = 3;
            self.begun.push(self.step);
        }

        fn act(&mut self, behavior: usize, _: u32, _: &mut impl Rng) -> Option<u32> {
            self.steps_left = self.steps_left.checked_sub(1)?;
            self.acted.push((self.step, behavior));
            Some(LEGS)
        }
    }

    /// `free` is asked before each step, and may forbid the behaviors.
    fn run(list: &[Habit], steps: u32, mut free: impl FnMut(&mut Fidgets) -> u32) -> Fidgets {
        let (mut controller, mut fidgets) = (Controller::default(), Fidgets::default());
        let mut dice = Pcg32::seed_from_u64(1);
        let habits = Habits { sample_steps: SAMPLE_STEPS, list: list.into(), ..Habits::default() };
        for step in 0..steps {
            fidgets.step = step;
            let free = free(&mut fidgets);
            controller.step(&habits, free, &mut fidgets, &mut dice);
        }
        fidgets
    }

    fn habit(probability: f64, cooldown_steps: u32) -> Habit {
        let (name, when) = Default::default();
        Habit { name, pastime: Pastime::LookAt, when, probability, cooldown_steps }
    }

    #[test]
    fn a_behavior_begins_at_a_sample_by_precondition_probability_and_cooldown() {
        assert_eq!(run(&[habit(1.0, 0)], 35, |_| LEGS).begun, [0, 10, 20, 30]);
        assert_eq!(run(&[habit(1.0, 8)], 45, |_| LEGS).begun, [0, 20, 40]);
        let late = |fidgets: &mut Fidgets| {
            fidgets.forbidden = fidgets.step < 12 || fidgets.step > 20;
            LEGS
        };
        assert_eq!(run(&[habit(1.0, 0)], 45, late).acted, [(20, 0)]);
        let begun = run(&[habit(0.3, 0)], 10_000, |_| LEGS).begun.len();
        assert!((250..350).contains(&begun), "{begun} of 1000 samples");
    }

    #[test]
    fn a_claim_pre_empts_it_in_the_same_step_and_it_carries_on_afterwards() {
        let free = |fidgets: &mut Fidgets| if (1..4).contains(&fidgets.step) { 0 } else { LEGS };
        assert_eq!(run(&[habit(1.0, 0)], 10, free).acted, [(0, 0), (4, 0), (5, 0)]);
        assert_eq!(run(&[habit(1.0, 0)], 100, |_| !LEGS).begun, [0; 0]);
    }

    #[test]
    fn two_behaviors_never_share_a_resource() {
        assert_eq!(
            run(&[habit(1.0, 0), habit(1.0, 0)], 10, |_| LEGS).acted,
            [(0, 0), (1, 0), (2, 0)]
        );
    }
}
