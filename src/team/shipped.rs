//! The files that are compiled into the program, and finding a file by path or by shipped name.

use std::path::{Path, PathBuf};

use reasm_base::files::{FileError, Source, suggestion};

pub const DEFAULT: &str = "default";

/// The kinds of file that users write: those that make up a team, and scenarios.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Team,
    Network,
    Formation,
    Evaluators,
    Models,
    Scenario,
    Script,
    Play,
}

macro_rules! compiled_in {
    ($directory:literal, $ending:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../", $directory, "/", $name, $ending)))),+]
    };
}

impl Kind {
    pub const SHIPPED: [Self; 8] = [
        Self::Team,
        Self::Network,
        Self::Formation,
        Self::Evaluators,
        Self::Models,
        Self::Scenario,
        Self::Script,
        Self::Play,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Team => "team",
            Self::Network => "network",
            Self::Formation => "formation",
            Self::Evaluators => "evaluators",
            Self::Models => "models",
            Self::Scenario => "scenario",
            Self::Script => "script",
            Self::Play => "play",
        }
    }

    /// Whether a file of this kind can be merged with one that it extends. Teams have their own way.
    pub(super) fn may_extend(self) -> bool {
        matches!(self, Self::Network | Self::Formation | Self::Evaluators)
    }

    /// The names and texts of the shipped files.
    pub const fn shipped(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Team => {
                compiled_in!("teams", ".toml": "default", "lean", "evaluators", "4-3-3", "4-4-2", "3-5-2", "standing", "paper", "paper-static", "paper-discrete", "paper-masm", "learnt", "keepers", "takers", "release-1", "wings", "press", "block", "pressing-trap", "offside-trap", "corner-routine", "chasing")
            }
            Self::Network => {
                compiled_in!("networks", ".toml": "default", "standing", "paper", "keepers", "takers", "coach", "pressing-trap", "offside-trap", "corner-routine", "chasing", "chasing-coach")
            }
            Self::Formation => {
                compiled_in!("formations", ".toml": "4-3-3", "4-4-2", "3-5-2", "all-out")
            }
            Self::Evaluators => compiled_in!("evaluators", ".toml": "default"),
            Self::Models => compiled_in!("models", ".toml": "default", "none", "release-1"),
            Self::Scenario => {
                compiled_in!("scenarios", ".toml": "one-on-one", "through-ball", "corner", "penalty", "goalie-grid", "pressing-trap", "offside-trap", "corner-routine", "chasing")
            }
            Self::Script => {
                compiled_in!("scripts", ".lua": "corner", "one_two", "pressing_trap", "offside_trap")
            }
            Self::Play => compiled_in!("plays", ".toml": "cut_back"),
        }
    }

    /// Where a shipped file stands in the repository, and in what `init` writes.
    pub fn path_of(self, name: &str) -> String {
        let ending = if self == Self::Script { "lua" } else { "toml" };
        format!("{}s/{name}.{ending}", self.name().trim_end_matches('s'))
    }

    /// The shipped file of this name, in any letter case.
    pub fn shipped_file(self, name: &str) -> Option<Source> {
        let (name, text) =
            self.shipped().iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(name))?;
        Some(Source::new(format!("<shipped>/{}", self.path_of(name)), text))
    }

    /// The file at `path` with its directory, or else the shipped file of that name.
    pub fn find(self, path: &Path) -> Result<(Source, Option<PathBuf>), FileError> {
        match self.shipped_file(&path.to_string_lossy()) {
            Some(source) if !path.is_file() => Ok((source, None)),
            _ if matches!(path.try_exists(), Ok(false)) => {
                let error = FileError::new(
                    path.display(),
                    format!("no such file, and no shipped {}", self.name()),
                );
                Err(error.with_help(self.advice(&path.to_string_lossy())))
            }
            _ => Ok((Source::read(path)?, path.parent().map(Path::to_owned))),
        }
    }

    pub(super) fn advice(self, unknown: &str) -> String {
        suggestion(unknown, self.shipped().iter().map(|(name, _)| name))
            .replace("expected", "give a path, or")
    }
}

pub(super) fn default_team() -> Source {
    Kind::Team.shipped_file(DEFAULT).expect("the default team is compiled in")
}

pub(super) fn default_coach() -> Source {
    Kind::Network.shipped_file("coach").expect("the default coach is compiled in")
}

pub(super) fn no_models() -> Source {
    Kind::Models.shipped_file("none").expect("the empty models are compiled in")
}
