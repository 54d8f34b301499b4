//! What the paper proves, tried on seeded random networks whose modules form cycles.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use reasm_base::files::Source;

use super::flow::{Flow, FlowObserver};
use super::reasm::Reasm;
use super::truth::{Known, Situation};
use super::{Activation, Network, Vocabulary};

const ATOMS: [&str; 7] = ["p", "q", "r", "s", "t", "u", "v"];
const RESOURCES: [&str; 3] = ["body", "neck", "voice"];
const GOALS: usize = 3;
const NETWORKS: u64 = 300;

struct Case {
    random: Pcg64,
    /// The file up to its first module.
    head: String,
    modules: Vec<String>,
}

impl Case {
    fn new(seed: u64, settings: &str) -> Self {
        Self::sized(seed, settings, 2..12)
    }

    fn sized(seed: u64, settings: &str, modules: Range<usize>) -> Self {
        let mut case =
            Self { random: Pcg64::seed_from_u64(seed), head: String::new(), modules: Vec::new() };
        let [gamma, delta, beta] =
            [0.95, 0.95, 0.8].map(|most| case.random.random_range(0.01..most));
        let transfer = ["linear", "signed", "capped_sigmoid"].choose(&mut case.random).unwrap();
        let transfer = if settings.contains("transfer") {
            String::new()
        } else {
            format!("transfer = '{transfer}'")
        };
        case.head = format!(
            "[parameters]\ngamma = {gamma}\ndelta = {delta}\nbeta = {beta}\n{transfer}\n{settings}\n"
        );
        for goal in 0..GOALS {
            let (condition, relevance) =
                (case.literals(2).join(" & "), case.literals(2).join(" | "));
            let importance: f64 = case.random.random();
            case.head += &format!("[[goal]]\nname = '{goal}'\ncondition = '{condition}'\n");
            case.head += &format!("relevance = '{relevance}'\nimportance = {importance}\n");
        }
        for module in 0..case.random.random_range(modules) {
            let (when, effects) = (case.literals(2).join(" & "), case.literals(3));
            let count = case.random.random_range(1..=2);
            let uses: Vec<_> = RESOURCES.sample(&mut case.random, count).collect();
            let mut text = format!(
                "[[module]]\nname = '{module}'\nbehavior = 'act'\nwhen = '{when}'\nuses = {uses:?}\n"
            );
            effects.iter().for_each(|effect| {
                text += &format!("effects.'{effect}' = {}\n", case.random.random::<f64>())
            });
            case.modules.push(text);
        }
        case
    }

    fn literals(&mut self, most: usize) -> Vec<String> {
        let count = self.random.random_range(1..=most);
        let atoms = ATOMS.sample(&mut self.random, count);
        atoms
            .map(|atom| format!("{}{atom}", if self.random.random_bool(0.3) { "!" } else { "" }))
            .collect()
    }

    fn network(&self) -> Network {
        let vocabulary = Vocabulary {
            features: ATOMS.into(),
            behaviors: vec!["act"],
            resources: RESOURCES.into(),
        };
        Network::parse(
            &Source::new("random", &(self.head.clone() + &self.modules.concat())),
            &vocabulary,
        )
        .unwrap()
    }

    /// Truth values of which some are 0 or 1.
    fn situation(&mut self) -> [f64; ATOMS.len()] {
        ATOMS.map(|_| self.random.random_range(-0.5..1.5))
    }
}

/// Whether a chain of activating links leads from some module back to it.
fn has_cycle(network: &Network) -> bool {
    let next = |module: usize| {
        let links = network.modules[module]
            .preconditions
            .iter()
            .flat_map(|&literal| network.achievers(literal));
        links.map(|link| link.module).filter(move |&other| other != module)
    };
    let mut reached = BTreeSet::from_iter(0..network.modules.len());
    for _ in 0..network.modules.len() {
        reached = reached.into_iter().flat_map(next).collect();
    }
    !reached.is_empty()
}

#[test]
fn activation_stays_bounded_and_converges_whatever_came_before() {
    let mut cyclic = 0;
    for seed in 0..NETWORKS {
        let mut case = Case::new(seed, "theta = 0");
        let network = case.network();
        cyclic += u64::from(has_cycle(&network));
        let (parameters, modules) = (network.parameters, 0..network.modules.len());
        let bound = GOALS as f64 * parameters.gamma.max(parameters.delta) / (1.0 - parameters.beta);

        let (mut stirred, mut fresh) = (Activation::new(&network), Activation::new(&network));
        for _ in 0..30 {
            stirred.decide(&network, &mut &case.situation()[..]);
            assert!(
                modules.clone().all(|module| stirred.activation(module).abs() <= bound),
                "seed {seed}"
            );
        }
        let situation = case.situation();
        for _ in 0..500 {
            stirred.decide(&network, &mut &situation[..]);
            fresh.decide(&network, &mut &situation[..]);
        }
        for module in modules {
            let from_goals: f64 =
                (0..GOALS).flat_map(|goal| fresh.activation_from(module, goal)).sum();
            let stable = from_goals / (1.0 - parameters.beta);
            assert!(
                [&stirred, &fresh]
                    .iter()
                    .all(|state| (state.activation(module) - stable).abs() < 1e-9),
                "seed {seed}"
            );
        }
    }
    assert!(cyclic > NETWORKS / 3, "only {cyclic} networks have a cycle");
}

#[test]
fn only_the_plain_sigmoid_makes_activation_out_of_nothing() {
    let is_active = |seed, transfer| {
        let mut case =
            Case::new(seed, &format!("transfer = '{transfer}'\ngoal_weight = 'minimum'"));
        let mut network = case.network();
        network.goals.iter_mut().for_each(|goal| goal.importance = 0.0);
        let mut state = Activation::new(&network);
        state.decide(&network, &mut &case.situation()[..]);
        (0..network.modules.len()).any(|module| state.activation(module) != 0.0)
    };
    let active = ["linear", "signed", "capped_sigmoid", "sigmoid"]
        .map(|transfer| (0..20).any(|seed| is_active(seed, transfer)));
    assert_eq!(active, [false, false, false, true]);
}

#[test]
fn the_order_of_the_modules_changes_nothing_but_ties() {
    for seed in 0..NETWORKS {
        let mut case = Case::new(seed, "");
        let written = case.network();
        case.modules.shuffle(&mut case.random);
        let shuffled = case.network();
        let mut states = [&written, &shuffled].map(|network| (network, Activation::new(network)));
        for _ in 0..20 {
            let situation = case.situation();
            let [a, b] = states.each_mut().map(|(network, state)| {
                state.decide(network, &mut &situation[..]);
                let figures = network.modules.iter().enumerate().map(|(index, module)| {
                    (module.name.clone(), (state.activation(index), state.utility(index)))
                });
                let mut chosen = Vec::from_iter(state.chosen().iter().map(|&it| state.utility(it)));
                chosen.retain(|&utility| utility > 0.0);
                (BTreeMap::from_iter(figures), chosen, state.threshold())
            });
            assert_eq!(a, b, "seed {seed}");
        }
    }
}

#[test]
fn the_chosen_modules_are_executable_share_nothing_and_beat_every_other_set() {
    for (seed, settings) in (0..NETWORKS).zip(["", "algorithm = 'masm'"].into_iter().cycle()) {
        let mut case = Case::new(seed, settings);
        let network = case.network();
        let mut state = Activation::new(&network);
        for _ in 0..5 {
            state.decide(&network, &mut &case.situation()[..]);
            let worth = |set: &[usize]| {
                let all = set.iter().try_fold(0, |taken, &module| {
                    let uses = network.modules[module].uses;
                    (state.executability(module) > 0.0 && taken & uses == 0).then_some(taken | uses)
                });
                all.map(|_| set.iter().map(|&module| state.utility(module).max(0.0)).sum::<f64>())
            };
            let count = network.modules.len();
            let sets =
                (0..1u32 << count).filter(|bits| bits.count_ones() as usize <= RESOURCES.len());
            let sets = sets.map(|bits| {
                (0..count).filter(|module| bits >> module & 1 == 1).collect::<Vec<_>>()
            });
            let best = sets.filter_map(|set| worth(&set)).fold(0.0, f64::max);
            assert!((worth(state.chosen()).unwrap() - best).abs() < 1e-12, "seed {seed}");
        }
    }
}

#[test]
fn a_step_allocates_nothing() {
    for (seed, settings) in (0..20).zip(["", "algorithm = 'masm'"].into_iter().cycle()) {
        let mut case = Case::new(seed, settings);
        let (network, situation) = (case.network(), case.situation());
        let mut state = Activation::new(&network);
        let allocations =
            allocation_counter::measure(|| _ = state.decide(&network, &mut &situation[..]));
        assert_eq!(allocations.count_total, 0);
    }
}

/// Counts the links that carry something.
impl FlowObserver for usize {
    fn flow(&mut self, _: Flow) {
        *self += 1;
    }
}

#[test]
fn leaving_settled_goals_alone_changes_no_activation() {
    for seed in 0..50 {
        let mut case = Case::new(seed, "");
        let (network, mut values) = (case.network(), case.situation());
        let (mut sparing, mut thorough) = (Activation::new(&network), Activation::new(&network));
        for step in 0..200 {
            // One feature changes now and then, so that goals settle in between.
            if step % 8 == 0 {
                let feature = step / 8 % values.len();
                values[feature] = case.situation()[feature];
            }
            sparing.decide(&network, &mut &values[..]);
            thorough.decide_before(&mut 0_usize, &network, &mut &values[..]);
            for module in 0..network.modules.len() {
                assert_eq!(sparing.activation(module), thorough.activation(module), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_dense_network_spreads_as_the_equations_say_with_work_in_proportion_to_its_effects() {
    const ROUNDS: usize = 4;
    let (mut pooled_links, mut plain_links) = (0, 0);
    for seed in 0..10 {
        let mut case = Case::sized(seed, "", 1000..1001);
        let (network, values) = (case.network(), case.situation());
        let spread = |mut reasm: Reasm| {
            let (features, known) = (&mut &values[..], &mut Known::new(&network));
            let mut situation = Situation { network: &network, features, known };
            let (mut activations, mut links) = (vec![0.0; network.modules.len()], 0_usize);
            reasm.perceive(&mut situation, &vec![1.0; activations.len()], &[1.0; GOALS]);
            (0..ROUNDS).for_each(|_| reasm.spread(&mut situation, &mut activations, &mut links));
            (reasm.by_goal, links)
        };
        let (pooled, few_links) = spread(Reasm::new(&network));
        let (plain, all_links) = spread(Reasm::new(&network).without_pools());
        assert_eq!(pooled, plain, "seed {seed}");
        // A goal and four senders at most reach each effect.
        let most = 5 * ROUNDS * GOALS * network.effects.len();
        assert!(few_links <= most, "seed {seed}: {few_links}");
        (pooled_links, plain_links) = (pooled_links + few_links, plain_links + all_links);
    }
    assert!(plain_links > 3 * pooled_links, "{pooled_links} links of {plain_links}");
}

#[test]
fn masm_refuses_a_network_whose_links_it_could_not_visit_in_time() {
    let mut network = Case::sized(1, "", 1000..1001).network();
    let source = Source::new("dense.toml", "");
    assert_eq!(network.check_density(&source), Ok(()));
    network.parameters = Case::new(1, "algorithm = 'masm'").network().parameters;
    assert!(network.check_density(&source).unwrap_err().message().contains("at most 100000"));
}
