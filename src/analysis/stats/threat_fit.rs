//! Fitting the models of expected goals and threat to game logs.

use std::path::PathBuf;

use reasm_mind::perceptron::{Example, Perceptron, Trainer};
use reasm_rules::logs::RcgReader;
use reasm_rules::protocol::Side;

use super::Observer;
use super::events::ShotOutcome;
use super::threat::{CUES, HORIZON_CYCLES, Weights, counts, cues};

/// Cycles in a row are much alike, so one in so many is enough.
const EVERY_CYCLES: u32 = 10;
/// Passes over the examples, and the learning rate of the first. It falls evenly to nothing.
const EPOCHS: u32 = 12;
const FIRST_RATE: f32 = 0.005;

type Seen = ([f32; CUES], bool);

/// The text of `threat.json`.
pub fn fit_threat(logs: &[PathBuf]) -> anyhow::Result<String> {
    let (mut shots, mut moments) = (Vec::new(), Vec::new());
    for log in logs {
        let (mut reader, mut seen) = (RcgReader::open(log)?, Vec::new());
        let mut observer = Observer::of_log(&reader);
        while let Some(frame) = reader.next_frame()? {
            observer.watch(frame);
            if counts(frame) && frame.time.is_multiple_of(EVERY_CYCLES) {
                seen.extend(Side::BOTH.map(|side| (frame.time, side, cues(frame, side))));
            }
        }
        let events = observer.report().events;
        shots
            .extend(events.shots.iter().map(|shot| (shot.cues, shot.outcome == ShotOutcome::Goal)));
        moments.extend(seen.into_iter().map(|(cycle, side, cues)| {
            let is_soon = |at| (cycle + 1..=cycle + HORIZON_CYCLES).contains(&at);
            (cues, events.goals.iter().any(|goal| goal.side == side && is_soon(goal.cycle)))
        }));
    }
    anyhow::ensure!(shots.iter().any(|shot| shot.1), "the logs hold no goal to fit to");
    Ok(serde_json::to_string(&Weights {
        shot: fitted(&shots, 0.0),
        threat: fitted(&moments, -4.0),
    })? + "\n")
}

/// `usual` is the log-odds to start from.
fn fitted(seen: &[Seen], usual: f32) -> Vec<(usize, Vec<f32>)> {
    let examples = seen.iter().map(|(inputs, scored)| Example {
        inputs,
        guess: 0.0,
        outcomes: [(*scored).into(), 0.0, 0.0, 0.0],
    });
    let (mut examples, mut trainer) =
        (Vec::from_iter(examples), Trainer::new(Perceptron::untrained(CUES, &[usual], 1), 1));
    for epoch in 0..EPOCHS {
        trainer.epoch(&mut examples, FIRST_RATE * (EPOCHS - epoch) as f32 / EPOCHS as f32);
    }
    trainer.perceptron.layers()
}
