//! A finished match, and the routes by which the page looks into it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use axum::extract::Query;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use parking_lot::Mutex;
use reasm_rules::logs::Frame;
use reasm_rules::protocol::{Cycle, ServerParams, Side};
use reasm_sim::{Clock, PlayerId};
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::footage::Footage;
use super::http::answer;
use super::minds::{Starter, Story};
use super::play_on::PlayOn;
use super::usage::{ModuleUse, Run, Usage};
use super::what_if::Edit;
use super::{Minds, Shirt, Sources, what_if};
use crate::analysis::replay::Divergence;

/// What the page asks for first.
#[derive(Serialize)]
#[serde(tag = "page", rename = "view")]
pub(super) struct Start {
    title: String,
    notes: Vec<String>,
    /// The player and the cycle that the page opens on.
    pub player: Option<Shirt>,
    pub cycle: Option<Cycle>,
    minds: Vec<Shirt>,
    pub footage: Footage,
}

pub struct Review {
    pub(super) start: Arc<Start>,
    pub(super) minds: Arc<Minds>,
    log: Option<PathBuf>,
    /// The minds of the last what-if.
    trial: Mutex<Option<Arc<Minds>>>,
}

/// A player's match as the band under the timeline shows it.
#[derive(Serialize)]
pub(super) struct Band {
    /// Each change of what has the body.
    winners: Vec<(Cycle, Option<Arc<str>>)>,
    diverged: usize,
    first_divergence: Option<Divergence>,
    trouble: Option<String>,
}

#[derive(Deserialize)]
struct Asked {
    player: Shirt,
    #[serde(default)]
    cycle: Cycle,
    #[serde(default)]
    stoppage: u32,
    /// Whether it is about the last what-if.
    #[serde(default)]
    trial: bool,
    #[serde(default)]
    module: String,
}

type Shared = Extension<Arc<Review>>;

impl Review {
    pub fn open(title: String, sources: Sources, cycle: Option<Cycle>) -> anyhow::Result<Self> {
        let Sources { log, player, origins, notes } = sources;
        let minds = Minds::open(origins)?;
        minds.prepare();
        let footage = match &log {
            Some(log) => Footage::read(log)?,
            None => clock_alone(&minds, player.context("there is neither a log nor a recording")?)?,
        };
        let known = minds.players().iter().map(|player| Shirt(player.id)).collect();
        let start = Start { title, notes, player: player.map(Shirt), cycle, minds: known, footage };
        Ok(Self { start: Arc::new(start), minds, log, trial: Mutex::new(None) })
    }

    pub fn routes(self) -> Router {
        Self::routes_of_any().layer(Extension(Arc::new(self)))
    }

    /// For whichever review a request carries.
    pub(super) fn routes_of_any() -> Router {
        let usage = |Extension(review): Shared, Query(Asked { player, .. })| {
            answer(move || review.usage(player.0.side()))
        };
        let runs = |Extension(review): Shared, Query(Asked { player, module, .. })| {
            answer(move || {
                let stories = review.stories(player.0.side())?;
                Ok(Vec::from_iter(
                    stories.iter().flat_map(|(it, story)| Run::all(it, story, &module)),
                ))
            })
        };
        let play_on = |Extension(review): Shared, Json(asked): Json<PlayOn>| {
            answer(move || {
                asked.run(
                    &review.minds,
                    review.log.as_deref().context("playing on needs the game log")?,
                )
            })
        };
        let figures =
            |Extension(review): Shared| async move { review.start.footage.figures.clone() };
        let mind = |Extension(review): Shared, Query(asked): Query<Asked>| {
            let Asked { player, cycle, stoppage, trial, .. } = asked;
            answer(move || review.minds_of(trial)?.explain(player.0, Clock { cycle, stoppage }))
        };
        let band = |Extension(review): Shared, Query(Asked { player, .. })| {
            answer(move || Ok(Band::from(review.minds.story(player.0)?)))
        };
        let files = |Extension(review): Shared, Query(Asked { player, .. })| {
            answer(move || what_if::files(&review.minds, player.0))
        };
        let check = |Extension(review): Shared, Json(edit): Json<Edit>| {
            answer(move || edit.check(&review.minds))
        };
        let try_out = |Extension(review): Shared, Json(edit): Json<Edit>| {
            answer(move || {
                let (minds, changes) = edit.try_out(&review.minds)?;
                *review.trial.lock() = Some(minds);
                Ok(changes)
            })
        };
        Router::new()
            .route(
                "/start",
                get(|Extension(review): Shared| answer(move || Ok(review.start.clone()))),
            )
            .route("/figures", get(figures))
            .route("/mind", get(mind))
            .route("/band", get(band))
            .route("/files", get(files))
            .route("/check", post(check))
            .route("/try", post(try_out))
            .route("/usage", get(usage))
            .route("/runs", get(runs))
            .route("/play-on", post(play_on))
    }

    fn stories(&self, side: Side) -> anyhow::Result<Vec<(&Starter, Story)>> {
        let players = self.minds.players().into_iter().filter(|player| player.id.side() == side);
        players.map(|player| Ok((player, self.minds.story(player.id)?))).collect()
    }

    /// A side's modules, each with what kept it from running.
    pub(super) fn usage(&self, side: Side) -> anyhow::Result<Vec<(ModuleUse, String)>> {
        let (mut usage, course) = (Usage::default(), Course::read(self.log.as_deref())?);
        self.stories(side)?.iter().for_each(|(player, story)| usage.add(player, story, &course));
        let excuses = Vec::from_iter(usage.modules.iter().map(ModuleUse::excuse));
        Ok(usage.modules.into_iter().zip(excuses).collect())
    }

    fn minds_of(&self, trial: bool) -> anyhow::Result<Arc<Minds>> {
        if !trial {
            return Ok(Arc::clone(&self.minds));
        }
        self.trial.lock().clone().context("no edit has been tried")
    }
}

impl From<Story> for Band {
    fn from(story: Story) -> Self {
        let mut winners: Vec<_> =
            story.shown().map(|(_, step)| (step.cycle, step.winner.clone())).collect();
        winners.dedup_by(|later, earlier| later.1 == earlier.1);
        let diverged = story.steps.iter().filter(|step| step.diverged).count();
        Self { winners, diverged, first_divergence: story.first_divergence, trouble: story.trouble }
    }
}

/// Frames with an empty pitch, for a recording without its game log.
fn clock_alone(minds: &Minds, id: PlayerId) -> anyhow::Result<Footage> {
    let (mut footage, mut frame) = (Footage::default(), Frame::default());
    for player in minds.players() {
        frame.teams[player.id.side().index()].name = player.name;
    }
    let server = ServerParams::default();
    for (_, step) in minds.story(id)?.shown() {
        (frame.time, frame.mode) = (step.cycle, step.mode);
        [frame.teams[0].goals, frame.teams[1].goals] = step.score;
        footage.push(&frame, &server);
    }
    anyhow::ensure!(footage.clocks().next().is_some(), "the recording ends before the kick-off");
    Ok(footage)
}
