//! The routes of the formation editor. The page holds the text; only `save` touches the disk, and
//! no request names a path.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::answer;
use crate::files::{FileError, Source, write_atomic};
use crate::geometry::Place;
use crate::protocol::{TEAM_SIZE, Unum};
use crate::soccer::formation::{Formation, Phase, PhaseFile};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Editor {
    path: PathBuf,
    /// What a file that does not exist yet starts from.
    template: Source,
    /// Held from the look at the file to the end of a save.
    saving: Mutex<()>,
}

#[derive(Deserialize)]
struct Draft {
    text: String,
    phase: String,
    ball: Place,
    change: Option<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Place { unum: Unum, to: Place },
    Remove,
}

#[derive(Deserialize)]
struct Save {
    text: String,
    /// What the page takes the file to hold.
    saved: Option<String>,
    overwrite: bool,
}

type Shared = State<Arc<Editor>>;

impl Editor {
    /// Fails if the file exists and is no formation.
    pub fn open(path: PathBuf, template: Source) -> Result<Self, FileError> {
        let editor = Self { path, template, saving: Mutex::default() };
        Formation::parse(editor.on_disk()?.as_ref().unwrap_or(&editor.template))?;
        Ok(editor)
    }

    pub fn routes(self) -> Router {
        let sketch = |State(editor): Shared, Json(draft)| answer(move || editor.sketch(draft));
        let change = |State(editor): Shared, Json(draft)| answer(move || editor.change(draft));
        Router::new()
            .route("/start", get(|State(editor): Shared| answer(move || editor.start())))
            .route("/sketch", post(sketch))
            .route("/change", post(change))
            .route("/save", post(|State(it): Shared, Json(save)| answer(move || it.save(save))))
            .with_state(Arc::new(self))
    }

    fn on_disk(&self) -> Result<Option<Source>, FileError> {
        let is_new = matches!(self.path.try_exists(), Ok(false));
        (!is_new).then(|| Source::read(&self.path)).transpose()
    }

    fn source(&self, text: &str) -> Source {
        Source::new(self.path.display().to_string(), text)
    }

    fn start(&self) -> anyhow::Result<Value> {
        let saved = self.on_disk()?.map(|source| source.text);
        Ok(json!({
            "page": "edit",
            "title": self.path.display().to_string(),
            "text": saved.as_ref().unwrap_or(&self.template.text),
            "saved": saved,
            "phases": Vec::from_iter(Phase::all().map(Phase::key)),
        }))
    }

    fn sketch(&self, draft: Draft) -> anyhow::Result<Value> {
        let (source, phase) = (self.source(&draft.text), draft.phase()?);
        let file = PhaseFile::read(&source, phase)?;
        let samples = file.balls().enumerate().map(|(index, ball)| {
            json!({ "x": ball.x, "y": ball.y, "mirrored": (1..=index).contains(&file.written) })
        });
        let roles = (1..=TEAM_SIZE as Unum).map(|unum| file.formation.role(unum).key());
        Ok(json!({
            "roles": Vec::from_iter(roles),
            "written": file.written > 0,
            "samples": Vec::from_iter(samples),
            "triangles": Vec::from_iter(file.triangles()),
            "places": file.formation.places(phase, draft.ball.into()).map(Place::from),
        }))
    }

    fn change(&self, draft: Draft) -> anyhow::Result<String> {
        let source = self.source(&draft.text);
        let (file, ball) = (PhaseFile::read(&source, draft.phase()?)?, draft.ball.into());
        let changed = match draft.change.context("no change is named")? {
            Change::Remove => file.without_sample(ball)?,
            Change::Place { unum, to } => {
                let player = usize::from(unum).checked_sub(1).filter(|&player| player < TEAM_SIZE);
                file.with_place(ball, player.context("no player has this number")?, to.into())?
            }
        };
        Ok(changed.text)
    }

    /// False, and nothing is written, if the file is no longer what the page takes it for.
    fn save(&self, Save { text, saved, overwrite }: Save) -> anyhow::Result<bool> {
        let source = self.source(&text);
        Formation::parse(&source)?;
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        if !overwrite && self.on_disk()?.map(|source| source.text) != saved {
            return Ok(false);
        }
        // The file keeps its line endings and its byte order mark.
        let earlier = std::fs::read(&self.path).unwrap_or_default();
        let earlier = String::from_utf8(earlier).unwrap_or_default();
        let mark = if earlier.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let ending = if earlier.contains("\r\n") { "\r\n" } else { "\n" };
        write_atomic(
            &self.path,
            format!("{mark}{}", source.text.replace('\n', ending)).as_bytes(),
        )?;
        Ok(true)
    }
}

impl Draft {
    fn phase(&self) -> anyhow::Result<Phase> {
        Phase::all().find(|phase| phase.key() == self.phase).context("there is no such phase")
    }
}
