//! A directory of matches: its listing, and the review of whichever match the page asks for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use axum::Router;
use axum::extract::{Query, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use parking_lot::Mutex;
use rayon::prelude::*;
use reasm_base::files::FileError;
use reasm_rules::logs::RcgReader;
use serde::{Deserialize, Serialize};

use super::http::answer;
use super::{Review, Sources};
use crate::analysis::stats::{Observer, Report};

type Finder = dyn Fn(&Path) -> Result<Sources, FileError> + Send + Sync;

pub struct Shelf {
    logs: Vec<PathBuf>,
    listing: Arc<Listing>,
    find: Box<Finder>,
    /// Only the last match that was asked for stays in memory.
    open: Mutex<Option<(usize, Arc<Review>)>>,
}

#[derive(Serialize)]
#[serde(tag = "page", rename = "series")]
struct Listing {
    title: String,
    games: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    file: String,
    report: Option<Report>,
    /// Why there is no report.
    fault: Option<String>,
}

#[derive(Deserialize)]
struct Chosen {
    /// Counted from 1.
    game: Option<usize>,
}

impl Shelf {
    /// Reads each log once. One that cannot be read is listed with its fault.
    pub fn open(title: String, logs: Vec<PathBuf>, find: Box<Finder>) -> Self {
        let entry = |log: &PathBuf| {
            let report = report_of(log);
            Entry {
                file: name_of(log),
                fault: report.as_ref().err().map(ToString::to_string),
                report: report.ok(),
            }
        };
        let listing = Arc::new(Listing { title, games: logs.par_iter().map(entry).collect() });
        Self { logs, listing, find, open: Mutex::new(None) }
    }

    pub fn routes(self) -> Router {
        Review::routes_of_any().layer(from_fn_with_state(Arc::new(self), choose))
    }

    fn review(&self, game: usize) -> anyhow::Result<Arc<Review>> {
        let mut open = self.open.lock();
        if let Some((_, review)) = open.as_ref().filter(|(number, _)| *number == game) {
            return Ok(Arc::clone(review));
        }
        let log = self
            .logs
            .get(game.wrapping_sub(1))
            .with_context(|| format!("there is no game {game}"))?;
        let review = Arc::new(Review::open(name_of(log), (self.find)(log)?, None)?);
        Ok(Arc::clone(&open.insert((game, review)).1))
    }
}

/// A request that names no game gets the listing.
async fn choose(
    State(shelf): State<Arc<Shelf>>,
    Query(Chosen { game }): Query<Chosen>,
    mut request: Request,
    next: Next,
) -> Response {
    let Some(game) = game else { return answer(move || Ok(Arc::clone(&shelf.listing))).await };
    match tokio::task::spawn_blocking(move || shelf.review(game))
        .await
        .unwrap_or_else(|panic| Err(panic.into()))
    {
        Ok(review) => {
            request.extensions_mut().insert(review);
            next.run(request).await
        }
        Err(error) => answer(move || Err::<(), _>(error)).await,
    }
}

fn name_of(log: &Path) -> String {
    log.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn report_of(log: &Path) -> Result<Report, FileError> {
    let mut reader = RcgReader::open(log)?;
    let (mut observer, mut is_empty) = (Observer::of_log(&reader), true);
    while let Some(frame) = reader.next_frame()? {
        observer.watch(frame);
        is_empty = false;
    }
    let mut report = observer.report();
    report.events.losses.clear();
    if is_empty {
        Err(FileError::new(log.display(), "ends before its first cycle"))
    } else {
        Ok(report)
    }
}
