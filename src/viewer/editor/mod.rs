//! The routes of the editor. The page holds the text; only `save` touches the disk, and
//! no request names a path.

mod formation;
mod set_play;

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use parking_lot::Mutex;
use reasm_base::files::{FileError, Source, directory_of, write_atomic};
use reasm_player::formation::{Formation, Phase};
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::answer;
use crate::team::{Kind, Team};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Editor {
    path: PathBuf,
    drawn: Drawn,
    /// What a file that does not exist yet starts from.
    template: Source,
    /// Held from the look at the file to the end of a save.
    saving: Mutex<()>,
}

/// The kinds of file that can be drawn.
pub enum Drawn {
    Formation,
    /// It is read with this team's names.
    SetPlay(Team),
}

/// The page's text, with what it asks about it.
#[derive(Deserialize)]
struct Draft {
    text: String,
    #[serde(flatten)]
    asked: Value,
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
    /// Fails if the file exists and is not of its kind.
    pub fn open(path: PathBuf, drawn: Drawn, template: Source) -> Result<Self, FileError> {
        let editor = Self { path, drawn, template, saving: Mutex::default() };
        let on_disk = editor.on_disk()?;
        editor.check(on_disk.as_ref().unwrap_or(&editor.template))?;
        if let Some(Err(error)) = on_disk.as_ref().map(check_replaceable) {
            tracing::warn!("{error}");
        }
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

    /// A text with all that it extends.
    fn complete(&self, source: &Source) -> Result<Source, FileError> {
        Kind::Formation.complete(source, Some(directory_of(&self.path)))
    }

    fn check(&self, source: &Source) -> Result<(), FileError> {
        match &self.drawn {
            Drawn::Formation => Formation::parse(&self.complete(source)?).map(drop),
            Drawn::SetPlay(team) => set_play::parse(source, team).map(drop),
        }
    }

    fn start(&self) -> anyhow::Result<Value> {
        let saved = self.on_disk()?.map(|source| source.text);
        Ok(json!({
            "page": if matches!(self.drawn, Drawn::Formation) { "edit" } else { "edit-play" },
            "title": self.path.display().to_string(),
            "text": saved.as_ref().unwrap_or(&self.template.text),
            "saved": saved,
            "phases": Vec::from_iter(Phase::all().map(Phase::key)),
        }))
    }

    fn sketch(&self, Draft { text, asked }: Draft) -> anyhow::Result<Value> {
        let source = &self.source(&text);
        match &self.drawn {
            Drawn::Formation => {
                formation::Asked::deserialize(asked)?.sketch(source, &|it| self.complete(it))
            }
            Drawn::SetPlay(team) => set_play::sketch(source, team),
        }
    }

    fn change(&self, Draft { text, asked }: Draft) -> anyhow::Result<String> {
        let source = self.source(&text);
        self.check(&source)?;
        let changed = match &self.drawn {
            Drawn::Formation => {
                formation::Asked::deserialize(asked)?.change(source, &|it| self.complete(it))?
            }
            Drawn::SetPlay(_) => set_play::Change::deserialize(&asked["change"])?.apply(&source)?,
        };
        self.check(&changed)?;
        Ok(changed.text)
    }

    /// False, and nothing is written, if the file is no longer what the page takes it for.
    fn save(&self, Save { text, saved, overwrite }: Save) -> anyhow::Result<bool> {
        let source = self.source(&text);
        self.check(&source)?;
        let _saving = self.saving.lock();
        let on_disk = self.on_disk()?;
        on_disk.as_ref().map(check_replaceable).transpose()?;
        if !overwrite && on_disk.as_ref().map(|source| &source.text) != saved.as_ref() {
            return Ok(false);
        }
        let mut text = source.text;
        if on_disk.is_some() {
            text = with_line_endings_of(&Source::text_as_saved(&self.path)?, &text);
            if std::fs::read(&self.path)?.starts_with(BYTE_ORDER_MARK.as_bytes()) {
                text.insert_str(0, BYTE_ORDER_MARK);
            }
        }
        write_atomic(&self.path, text.as_bytes())?;
        Ok(true)
    }
}

/// A save would lose any byte of the file that could not be read.
fn check_replaceable(on_disk: &Source) -> Result<(), FileError> {
    on_disk.check_readable(0..on_disk.text.len()).map_err(|error| {
        error.with_help("nothing is saved over it until you remove it, or save the file as UTF-8")
    })
}

/// Each line that `earlier` has too keeps its ending, and a new one ends like the line above it.
fn with_line_endings_of(earlier: &str, text: &str) -> String {
    let mut endings = HashMap::<&str, VecDeque<&str>>::new();
    let (mut rest, mut first) = (earlier, None);
    while let Some(end) = rest.find(['\r', '\n']) {
        let next = end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        endings.entry(&rest[..end]).or_default().push_back(&rest[end..next]);
        first.get_or_insert(&rest[end..next]);
        rest = &rest[next..];
    }
    let (mut ending, mut saved) = (first.unwrap_or("\n"), String::new());
    for line in text.split_inclusive('\n') {
        let Some(line) = line.strip_suffix('\n') else { return saved + line };
        ending = endings.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(ending);
        saved.extend([line, ending]);
    }
    saved
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formation() -> Source {
        Kind::Formation.shipped_file("4-4-2").unwrap()
    }

    /// Adds a last line to a file of these bytes. Gives the answer, and the bytes afterwards.
    fn save_over(bytes: &[u8]) -> (anyhow::Result<bool>, Vec<u8>) {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("shape.toml");
        std::fs::write(&path, bytes).unwrap();
        let editor = Editor::open(path.clone(), Drawn::Formation, formation()).unwrap();
        let text = editor.on_disk().unwrap().unwrap().text + "# new\n";
        let answer = editor.save(Save { text, saved: None, overwrite: true });
        (answer, std::fs::read(path).unwrap())
    }

    #[test]
    fn a_save_keeps_the_ending_of_every_line() {
        let text = formation().text;
        let windows = text.replace('\n', "\r\n");
        for (earlier, ending) in [
            (text.clone(), "\n"),
            (text.replace('\n', "\r"), "\r"),
            (format!("{BYTE_ORDER_MARK}{windows}"), "\r\n"),
            (format!("# mixed\n\n{windows}"), "\r\n"),
        ] {
            let saved = String::from_utf8(save_over(earlier.as_bytes()).1).unwrap();
            assert_eq!(saved, format!("{earlier}# new{ending}"));
        }
        let marked = format!("{BYTE_ORDER_MARK}{windows}");
        let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(String::from_utf8(save_over(&utf16).1).unwrap(), windows + "# new\r\n");
    }

    #[test]
    fn a_byte_that_could_not_be_read_is_never_saved_over() {
        let earlier = [b"\n# caf\xe9\n", formation().text.as_bytes()].concat();
        let (answer, afterwards) = save_over(&earlier);
        let error = answer.unwrap_err().to_string();
        assert!(error.contains("shape.toml:2: ") && error.contains("not UTF-8"), "{error}");
        assert_eq!(afterwards, earlier);
    }
}
