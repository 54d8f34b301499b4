//! A row for each decision in a player's recording.

use std::collections::BTreeMap;
use std::path::Path;

use reasm_base::files::FileError;
use reasm_player::{Brain, Insight};
use reasm_rules::logs::RcgReader;
use reasm_rules::protocol::{Cycle, Side};
use serde_json::{Value, json};

use super::Rows;
use crate::analysis::replay::{ReplayOptions, check_pairs, replay_watching};
use crate::analysis::stats::{Observer, Touch};

/// What a game log knows.
#[derive(Default)]
struct Hindsight {
    /// The first frame of each cycle.
    truth: BTreeMap<Cycle, Value>,
    touches: Vec<Touch>,
    goals: Vec<(Cycle, Side)>,
}

impl Hindsight {
    fn read(log: &Path) -> Result<Self, FileError> {
        let (mut reader, mut known) = (RcgReader::open(log)?, Self::default());
        let mut observer = Observer::of_log(&reader);
        while let Some(frame) = reader.next_frame()? {
            known.touches.extend(observer.watch(frame));
            known.truth.entry(frame.time).or_insert_with(|| {
                let players = frame.playing().map(|it| {
                    json!({ "player": format!("{}{}", it.side, it.unum), "x": it.position.x, "y": it.position.y })
                });
                let (place, velocity) = (frame.ball.position, frame.ball.velocity);
                let ball = json!({ "x": place.x, "y": place.y, "vx": velocity.x, "vy": velocity.y });
                json!({ "ball": ball, "players": Vec::from_iter(players) })
            });
        }
        known.goals = observer.report().events.goals.iter().map(|it| (it.cycle, it.side)).collect();
        Ok(known)
    }

    /// The first touch after a cycle's own, and the next goal.
    fn outcome(&self, cycle: Cycle, side: Side) -> Value {
        let touch = self.touches.get(self.touches.partition_point(|touch| touch.cycle <= cycle));
        let goal = self.goals.iter().find(|goal| goal.0 > cycle);
        json!({
            "next_touch_by": touch.map(|it| format!("{}{}", it.side, it.unum)),
            "next_touch_is_ours": touch.map(|it| it.side == side),
            "cycles_to_next_touch": touch.map(|it| it.cycle - cycle),
            "next_goal_is_ours": goal.map(|it| it.1 == side),
            "cycles_to_next_goal": goal.map(|it| it.0 - cycle),
        })
    }
}

/// With the match's game log, a row also has the truth and what came of the decision.
pub fn decisions(recording: &Path, log: Option<&Path>) -> anyhow::Result<Rows> {
    if let Some(log) = log {
        check_pairs(log, &[recording.to_owned()])?.remove(0)?;
    }
    let hindsight = log.map(Hindsight::read).transpose()?;
    let (mut rows, mut last, mut has_brain) = (Rows::default(), None::<Brain>, false);
    replay_watching(recording, ReplayOptions::default(), &mut |brain, [replayed, sent]| {
        has_brain = true;
        // A player also speaks between decisions, without a new step.
        let is_new = |before: &Brain| before.world().step != brain.world().step;
        let Some(before) = last.replace(brain.clone()).filter(is_new) else { return };
        let (world, insight) = (brain.world(), Insight::new(&before, brain));
        let (cycle, side) = (world.cycle, world.identity.side);
        let options = insight
            .choice
            .contenders()
            .map(|(name, score)| json!({ "name": name, "score": score }));
        // While the clock stands still, a log leaves steps out.
        let has_ticked = before.world().cycle < cycle;
        rows.push(json!({
            "cycle": cycle, "player": format!("{side}{}", world.identity.unum),
            "choice": insight.choice.winner, "commands": replayed, "recorded_commands": sent,
            "options": Vec::from_iter(options), "kicks": insight.kicks,
            "features": insight.features, "belief": insight.belief,
            "truth": hindsight.as_ref().filter(|_| has_ticked).and_then(|it| it.truth.get(&cycle)),
            "outcome": hindsight.as_ref().map(|it| it.outcome(cycle, side)),
        }));
    })?;
    if !has_brain {
        return Err(FileError::new(recording.display(), "holds no decision of a player").into());
    }
    Ok(rows)
}
