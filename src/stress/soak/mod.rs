//! Whole matches between our teams under random rules: no panic, no NaN, and none stuck.

mod draw;

use std::collections::BTreeMap;
use std::ops::Range;

use draw::Draw;
use rayon::prelude::*;
use reasm_arena::{Game, Lineup};
use reasm_rules::protocol::{PlayMode, RefereeCall};

use super::step_soundly;
use crate::team::Team;

/// Longer than any pause, restart or kick of a shoot-out may last under the rules drawn.
const LONGEST_STOPPAGE: u32 = 400;
/// The clock may stand for several stoppages in a row, but not for ever.
const LONGEST_STANDSTILL: u32 = 1000;
/// Several times the longest match that can be drawn.
const MOST_STEPS: u64 = 50_000;

/// How often each thing happened, by name: `steps`, and each of the referee's calls.
type Counts = BTreeMap<String, u64>;

fn play(seed: u64, draw: &Draw) -> Counts {
    let teams = draw.sides.each_ref().map(|side| Team::shipped(side.team).unwrap());
    let lineups = [0, 1].map(|side| Lineup {
        seats: draw.sides[side].seats,
        coach: draw.sides[side].coach,
        ..teams[side].lineup()
    });
    let rules = draw.rules();
    let mut game = Game::new(lineups, &rules, seed).unwrap();
    let (mut counts, mut steps, mut stopped_for) = (Counts::new(), 0, 0);
    while !game.is_over() {
        let mode = game.field().mode;
        step_soundly(&mut game);
        let field = game.field();
        steps += 1;
        stopped_for =
            if field.mode == mode && mode != PlayMode::PlayOn { stopped_for + 1 } else { 0 };
        assert!(
            stopped_for < LONGEST_STOPPAGE
                && field.clock.stoppage < LONGEST_STANDSTILL
                && steps < MOST_STEPS,
            "stuck in {mode} at {:?}",
            field.clock
        );
        for call in game.calls() {
            *counts.entry(kind_of(call, mode)).or_default() += 1;
        }
    }
    counts.extend([("matches".into(), 1), ("steps".into(), steps)]);
    counts.insert("matches of full length".into(), u64::from(rules.server.half_time == 300));
    counts
}

/// A call's name without its side and numbers. A drop ball also tells what it ended.
fn kind_of(call: &RefereeCall, during: PlayMode) -> String {
    let plain = |name: &str| {
        let words = name.split('_').filter(|word| word.len() > 1 && word.parse::<u32>().is_err());
        Vec::from_iter(words).join("_")
    };
    match call {
        RefereeCall::Mode(PlayMode::DropBall) => format!("drop_ball in {}", plain(during.name())),
        _ => plain(&call.to_string()),
    }
}

/// Plays every seed, whichever fail.
fn soak(seeds: Range<u64>) -> Counts {
    let outcome = |seed| {
        let draw = Draw::new(seed);
        std::panic::catch_unwind(|| play(seed, &draw)).map_err(|_| {
            eprintln!("seed {seed}: --set {}\n{:?}\n", draw.settings.join(" --set "), draw.sides);
            seed
        })
    };
    let (mut totals, mut failed) = (Counts::new(), Vec::new());
    for outcome in seeds.into_par_iter().map(outcome).collect::<Vec<_>>() {
        for (name, count) in outcome.map_err(|seed| failed.push(seed)).unwrap_or_default() {
            *totals.entry(name).or_default() += count;
        }
    }
    println!("{totals:#?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    totals
}

#[test]
fn a_few_matches_under_random_rules_end_soundly() {
    let mut missing = vec!["goal", "half_time", "penalty_setup"];
    for first in (0..40).step_by(4) {
        let totals = soak(first..first + 4);
        missing.retain(|call| !totals.contains_key(*call));
        if missing.is_empty() {
            return;
        }
    }
    panic!("no match came to {missing:?}");
}

#[test]
#[ignore = "takes minutes, even optimised"]
fn a_thousand_matches_under_random_rules_end_soundly() {
    let seeds = std::env::var("REASM_SOAK_SEEDS").unwrap_or("0..1000".into());
    let (first, end) = seeds.split_once("..").expect("REASM_SOAK_SEEDS is FIRST..END");
    soak(first.parse().unwrap()..end.parse().unwrap());
}
