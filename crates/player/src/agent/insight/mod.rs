//! All that lay behind a player's last decision. `docs/reference/explain.md` lists the keys.
//!
//! It is worked out afterwards from a brain that is only read, so it costs nothing in play and can
//! change no decision.

mod choice;
mod scene;
mod speech;
mod why_not;

use std::collections::BTreeMap;

pub use choice::{Choice, DecidedBy};
use reasm_mind::network::Features;
pub use scene::WeighedKick;
use scene::{Belief, Placing, Steering};
use serde::Serialize;
use speech::Speech;

use super::{Brain, GoalLine};
use crate::skills::RESOURCES;

#[derive(Clone, Serialize)]
pub struct Insight {
    #[serde(flatten)]
    pub choice: Choice,
    /// In the team's own frame, as the network reads them.
    pub features: BTreeMap<&'static str, Option<f64>>,
    pub goal_tree: Vec<GoalLine>,
    /// The idle behavior that had each resource.
    pub idle: BTreeMap<&'static str, String>,
    /// The last error so far of each script's function that has had one.
    pub script_errors: Vec<String>,
    pub steering: Option<Steering>,
    pub kicks: Vec<WeighedKick>,
    pub placing: Option<Placing>,
    #[serde(flatten)]
    pub speech: Speech,
    pub belief: Belief,
}

impl Insight {
    /// `before` and `after` are the same brain on either side of the decision.
    pub fn new(before: &Brain, after: &Brain) -> Self {
        let mut context = after.playbook().context(after.world());
        before.brief_scripts(&mut context);
        let names = after.playbook().catalog.vocabulary.features.iter().enumerate();
        let resources = RESOURCES.into_iter().enumerate();
        let idle = |(resource, name)| Some((name, after.idling(resource)?.to_owned()));
        let choice = Choice::new(before, after, &context);
        let features = names.map(|(index, &name)| (name, (&context).value(index))).collect();
        let mut script_errors = after.script_errors();
        // An explanation also asks the evaluators that the decision had no need of.
        for error in context.take_recall().errors().map(ToString::to_string) {
            if !script_errors.contains(&error) {
                script_errors.push(error);
            }
        }
        Self {
            choice,
            features,
            goal_tree: after.goals(),
            idle: resources.filter_map(idle).collect(),
            script_errors,
            steering: Steering::of(after),
            kicks: WeighedKick::all(&context.situation),
            placing: Placing::of(after),
            speech: Speech::of(after),
            belief: Belief::of(&context.situation),
        }
    }
}
