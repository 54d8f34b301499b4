//! The `[policies.NAME]` tables of a team file, and the ONNX files that they name.
//!
//! Among a team's files, which are all texts, a model is kept in Base64.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use reasm_base::files::{FileError, Source, Value, open};
use reasm_player::policy::{ActionKind, COMMAND_FIELDS, ObservationKind, Policy, SKILLS};

use super::onnx::Onnx;

const MOST_BYTES: u64 = 16 << 20;

/// The models that are compiled in, by name.
const SHIPPED: &[(&str, &[u8])] = &[
    ("keep_ball", include_bytes!("../../policies/keep_ball.onnx")),
    ("beat_goalie", include_bytes!("../../policies/beat_goalie.onnx")),
];

#[derive(Clone)]
pub struct Declared {
    /// A path or a shipped name.
    pub file: String,
    /// The team file that gives it, by its place in the lineage.
    pub depth: usize,
    observations: ObservationKind,
    pub actions: Option<ActionKind>,
}

/// The key of a policy's model among a team's files, and its path in a team that stands alone.
pub fn key_of(name: &str) -> String {
    format!("policies/{name}.onnx")
}

/// The bytes of a model that is kept among a team's files.
pub fn decode(model: &Source) -> Result<Vec<u8>, FileError> {
    BASE64_STANDARD.decode(&model.text).map_err(|_| FileError::new(&model.name, "is damaged"))
}

impl Declared {
    /// Gives the name too.
    pub fn read(entry: Value, depth: usize) -> Result<(String, Self), FileError> {
        let name = entry.key().to_ascii_lowercase();
        if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') {
            return Err(entry.key_error("a policy's name is made of letters, digits and `_`"));
        }
        let table = entry.table(&["file", "observations", "actions"])?;
        let observations = table.require("observations")?;
        if observations.text()?.eq_ignore_ascii_case("state") {
            return Err(observations.error("`state` is the truth, which no player in a match has"));
        }
        let declared = Self {
            file: table.require("file")?.text()?.trim().replace('\\', "/"),
            depth,
            observations: observations.choice(&ObservationKind::NAMED)?,
            actions: table.read("actions", |it| it.choice(&ActionKind::NAMED))?,
        };
        Ok((name, declared))
    }

    /// Reads the model. A path starts from `directory`.
    pub fn follow(&self, directory: Option<&Path>) -> Result<Source, FileError> {
        if let Some((name, bytes)) = SHIPPED.iter().find(|it| it.0.eq_ignore_ascii_case(&self.file))
        {
            return Ok(Source::new(
                format!("<shipped>/{}", key_of(name)),
                &BASE64_STANDARD.encode(bytes),
            ));
        }
        let (path, mut bytes) = (directory.unwrap_or(Path::new("")).join(&self.file), Vec::new());
        let refuse = |cause: String| FileError::new(path.display(), cause);
        let read = open(&path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| refuse(format!("cannot be read: {cause}")))? as u64 > MOST_BYTES {
            return Err(refuse(format!("is larger than {} MiB", MOST_BYTES >> 20)));
        }
        Ok(Source::new(path.display().to_string(), &BASE64_STANDARD.encode(bytes)))
    }

    /// The policy, and how many numbers its model gives.
    pub fn load(&self, name: &str, model: &Source) -> Result<(Policy, usize), FileError> {
        let Self { observations, actions, .. } = *self;
        let (onnx, outputs) = Onnx::load(decode(model)?, observations.names().len())
            .map_err(|error| FileError::new(&model.name, format!("{error:#}")))?;
        let name = reasm_player::kept_name(name.to_owned());
        Ok((Policy { name, observations, actions, model: Arc::new(onnx) }, outputs))
    }

    /// Refuses a model that gives another count of numbers than its kind of action has.
    pub fn check_outputs(
        &self,
        model: &Source,
        outputs: usize,
        modules: usize,
    ) -> Result<(), FileError> {
        let (wanted, what) = match self.actions {
            None => (1, "a policy without `actions` is a feature, and gives"),
            Some(ActionKind::Commands) => (COMMAND_FIELDS.len(), "an action of commands has"),
            Some(ActionKind::Skills) => (SKILLS.len(), "one score for each skill makes"),
            Some(ActionKind::Modules) => (modules, "one score for each module of the body makes"),
        };
        if outputs == wanted {
            return Ok(());
        }
        Err(FileError::new(&model.name, format!("gives {outputs} numbers, but {what} {wanted}")))
    }
}
