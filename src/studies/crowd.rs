//! The steering paper's two experiments: each aggregation in the same room, on the same seeds.

use reasm_base::files::{Document, FileError, Source, set_value};
use reasm_mind::steering::{Aggregation, Profile};

use super::findings::{Curves, Findings, Ranking};
use super::room::{COLLECTION_LIMIT_S, ESCAPE_LIMIT_S, ESCAPERS, ITEMS};
use super::{Journal, Row, room};

/// The paper's number of trials.
pub const TRIALS: u32 = 25;
/// The paper follows an escape until so many are out.
const FOLLOWED: usize = 90;
/// The side that the others are compared with: Fray's context steering.
pub const BASELINE: &str = "max";

/// A figure of one trial, from the times of its escapes or finds.
type Measure = (&'static str, fn(&[f64]) -> f64);

pub struct Task {
    play: fn(&Profile, u64) -> Vec<f64>,
    /// The first one ranks.
    measures: [Measure; 2],
    counted: &'static str,
    count: usize,
    limit_s: f64,
    paper: &'static str,
}

pub const ESCAPE: Task = Task {
    play: room::escape,
    measures: [
        ("seconds until 90 are out", |times| nth(times, FOLLOWED, ESCAPE_LIMIT_S)),
        ("agents stuck", |times| (ESCAPERS - times.len()) as f64),
    ],
    counted: "agents out",
    count: FOLLOWED,
    limit_s: ESCAPE_LIMIT_S,
    paper: "dempster_shafer first, sum and max close behind; sum deadlocks most",
};

pub const COLLECTION: Task = Task {
    play: room::collection,
    measures: [
        ("seconds for 200 items", |times| nth(times, ITEMS, COLLECTION_LIMIT_S)),
        ("median seconds between items", |times| {
            let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
            gaps.sort_by(f64::total_cmp);
            nth(&gaps, gaps.len() / 2 + 1, COLLECTION_LIMIT_S)
        }),
    ],
    counted: "items collected",
    count: ITEMS,
    limit_s: COLLECTION_LIMIT_S,
    paper: "dempster_shafer first, sum and max close behind; median last",
};

/// A trial that never got so far counts as the time limit.
fn nth(times: &[f64], count: usize, limit_s: f64) -> f64 {
    times.get(count - 1).copied().unwrap_or(limit_s)
}

/// Each aggregation and the classic sum of vectors: the name, and the key that it is the value of.
pub fn variants() -> impl Iterator<Item = (&'static str, &'static str)> {
    Aggregation::NAMES
        .into_iter()
        .map(|(name, _)| (name, "aggregation"))
        .chain([("vector_sum", "decision")])
}

fn profile((name, key): (&str, &str)) -> Result<Profile, FileError> {
    let mut source = Source::new("room.toml", include_str!("room.toml"));
    set_value(&mut source, &[key], name)?;
    let mut profile = Profile::default();
    profile.overlay(&Document::parse(&source)?.top().table(Profile::KEYS)?, &room::THINGS)?;
    Ok(profile)
}

impl Task {
    pub fn run(&self, seeds: &[u64], journal: &Journal) -> anyhow::Result<Findings> {
        let mut trials = Vec::new();
        for variant in variants() {
            let profile = profile(variant)?;
            let play = |seed| Ok((self.play)(&profile, seed));
            trials.push((variant.0, journal.trials((self.counted, variant), seeds, play)?));
        }
        let mut rows = Vec::new();
        for (measure, figure) in self.measures {
            for (name, own) in &trials[1..] {
                let pairs = trials[0].1.iter().zip(own).map(|(a, b)| [figure(a), figure(b)]);
                rows.push(Row { variant: Some(name), ..Row::of(measure, pairs) });
            }
        }
        let mean = |trials: &[Vec<f64>], count| {
            trials.iter().map(|it| nth(it, count, self.limit_s)).sum::<f64>() / trials.len() as f64
        };
        let lines = (trials.iter())
            .map(|(name, own)| (*name, (1..=self.count).map(|count| mean(own, count)).collect()));
        let scores = trials.iter().map(|(name, own)| (*name, -mean(own, self.count)));
        Ok(Findings {
            rows,
            ranking: Some(Ranking::by(scores, Some(self.paper))),
            curves: Some(Curves { counted: self.counted, seconds: lines.collect() }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_that_steers_by_maps_gets_round_the_walls_and_out() {
        let times = room::escape(&profile((BASELINE, "aggregation")).unwrap(), 1);
        assert!(times.len() >= FOLLOWED && times.is_sorted(), "{times:?}");
    }

    #[test]
    fn collectors_find_every_item_and_no_more() {
        let times = room::collection(&profile(("sum", "aggregation")).unwrap(), 1);
        assert_eq!(times.len(), ITEMS);
    }
}
