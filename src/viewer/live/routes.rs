//! The live match's clock, and the routes by which the page reaches it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use parking_lot::Mutex;
use reasm_arena::GameResult;
use serde::Deserialize;

use super::Live;
use crate::records::finish;
use crate::viewer::http::answer;
use crate::viewer::{Server, Shirt};

/// The longest that the match's thread sleeps, so that it soon notices a change.
const NAP: Duration = Duration::from_millis(20);

#[derive(Deserialize)]
struct Watched {
    player: Option<Shirt>,
}

/// The match, until it is taken away to be finished.
#[derive(Clone)]
struct Shared(Arc<Mutex<Option<Live>>>);

impl Shared {
    fn with<T>(&self, work: impl FnOnce(&mut Live) -> anyhow::Result<T>) -> anyhow::Result<T> {
        work(self.0.lock().as_mut().context("the match has been stopped")?)
    }

    fn keep_time(&self) {
        let mut due = Instant::now();
        while self.0.lock().as_mut().map(|live| live.tick(&mut due)).is_some() {
            std::thread::sleep(due.saturating_duration_since(Instant::now()).clamp(NAP / 20, NAP));
        }
    }
}

impl Live {
    /// Plays and serves until the process is told to stop.
    pub fn run(self, server: Server) -> anyhow::Result<GameResult> {
        let shared = Shared(Arc::new(Mutex::new(Some(self))));
        let start = |State(it): State<Shared>| answer(move || it.with(|live| Ok(live.start())));
        let state = |State(it): State<Shared>, Query(Watched { player })| {
            answer(move || it.with(|live| Ok(live.state(player))))
        };
        let control = |State(it): State<Shared>, Json(control)| {
            answer(move || it.with(|live| live.obey(control)))
        };
        let routes = Router::new()
            .route("/start", get(start))
            .route("/live", get(state))
            .route("/control", post(control));
        let (served, live) = std::thread::scope(|scope| {
            scope.spawn(|| shared.keep_time());
            (server.run(routes.with_state(shared.clone())), shared.0.lock().take())
        });
        served.and(finish(live.context("the match has been stopped")?.game).map_err(Into::into))
    }
}
