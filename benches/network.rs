//! The time of one step of a network, with its features worked out beforehand: `cargo bench --bench network`.

use std::hint::black_box;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use reasm::network::{Activation, Network, Source, Vocabulary};

const FEATURES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
const REPEATS: usize = 15;

/// Microseconds per step. Each batch counts with its fastest repeat, which leaves other processes out.
fn step_us(network: &Network, situations: &[Vec<f64>], batch: usize) -> f64 {
    let mut fastest = vec![f64::INFINITY; situations.len().div_ceil(batch)];
    for _ in 0..REPEATS {
        let mut activation = Activation::new(network);
        let allocations = allocation_counter::measure(|| {
            for (situations, fastest) in situations.chunks(batch).zip(&mut fastest) {
                let start = Instant::now();
                for features in situations {
                    black_box(activation.decide(network, &mut &features[..]));
                }
                *fastest = fastest.min(start.elapsed().as_secs_f64());
            }
        });
        assert_eq!(allocations.count_total, 0, "a step has allocated");
    }
    fastest.iter().sum::<f64>() * 1e6 / situations.len() as f64
}

/// A network of eight goals and two random preconditions for each module, and its number of links.
fn random_network(modules: usize, random: &mut Pcg64) -> (Network, usize) {
    let mut text = "[parameters]\ntheta = 0\n[propositions]\n".to_owned();
    text.extend(
        (0..modules).map(|atom| format!("p{atom} = '{}'\n", FEATURES[atom % FEATURES.len()])),
    );
    text.extend(
        FEATURES
            .map(|goal| format!("[[goal]]\nname = '{goal}'\ncondition = 'reached_{goal}{goal}'\n")),
    );
    let mut links = 0;
    for module in 0..modules {
        // Each proposition is the effect of one module, so a precondition is one link.
        let first = (module + random.random_range(1..modules / 2)) % modules;
        let second = (module + random.random_range(modules / 2..modules)) % modules;
        let goal = FEATURES[module % FEATURES.len()];
        text += &format!(
            "[[module]]\nname = '{module}'\nbehavior = 'act'\nwhen = 'p{first} & !p{second}'\n"
        );
        text += &format!(
            "effects = {{ p{module} = 0.9, reached_{goal}{goal} = {} }}\n",
            random.random::<f64>()
        );
        links += 3;
    }
    let vocabulary =
        Vocabulary { features: FEATURES.into(), behaviors: vec!["act"], resources: vec![] };
    (Network::parse(&Source::new("random", &text), &vocabulary).unwrap(), links)
}

fn main() {
    let (network, trace) = reasm::bench::feature_trace().unwrap();
    println!(
        "default network, {} modules: {:.2} µs a step",
        network.modules.len(),
        step_us(&network, &trace, 50)
    );

    let mut random = Pcg64::seed_from_u64(1);
    let situations: Vec<Vec<f64>> =
        (0..30).map(|_| FEATURES.map(|_| random.random()).into()).collect();
    for modules in [100, 1_000, 10_000] {
        let (network, links) = random_network(modules, &mut random);
        let us = step_us(&network, &situations, 1);
        println!(
            "{modules:>6} modules, {links:>6} links: {us:8.1} µs a step, {:.1} ns a link",
            us * 1e3 / links as f64
        );
    }
    println!("no step allocated");
}
