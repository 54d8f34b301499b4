//! The texts that make up a team, and what is built from them.

use std::collections::BTreeMap;
use std::path::Path;

use super::team_file::TeamFile;
use super::{Kind, personalities, shipped};
use crate::files::{Document, FileError, Source};
use crate::mind::network::{Network, Vocabulary};
use crate::soccer::formation::Formation;
use crate::soccer::models::Models;
use crate::soccer::{self, Playbook, Scripts};

/// The key of the shipped default's team file, which gives what a team leaves out.
pub const DEFAULTS: &str = "defaults";

/// Ways to play that an earlier release did not have. Later defaults turn each on again.
const NEWER_PLAY_OFF: &str = "
steering.enabled = false
idle.enabled = false
tuning.shape = { run_appeal = 0, covered_share = 0.4 }
tuning.run.veer_deg = 0
tuning.look = { ball_stray_m = 0, run_memory = 0 }
tuning.dribble.clear_support = 0
[tuning.defence]
forward_zone_m = 0
threat_pull_m = 0
restart_pull_m = 0
standing_share = 0.35
step_out_cost = 0
mark_lead_per_m = 0
mark_tightness = 1
mark_run_m = 0";

pub struct Sources {
    pub file: TeamFile,
    team: Source,
    defaults: Source,
    pub network: Source,
    pub evaluators: Option<Source>,
    formation: Source,
    models: Source,
    /// By name.
    pub scripts: BTreeMap<String, Source>,
}

impl Sources {
    /// `directory` is where the file's paths start from; a shipped file has none.
    pub fn read(team: Source, directory: Option<&Path>) -> Result<Self, FileError> {
        let defaults = shipped::default_team();
        let file = TeamFile::parse(&team, &[&defaults])?;
        let evaluators = file.evaluators.as_ref();
        let scripts = file.scripts.iter().map(|(name, reference)| {
            Ok((name.clone(), reference.follow(Kind::Script, &team, directory)?))
        });
        Ok(Self {
            network: file.network.follow(Kind::Network, &team, directory)?,
            evaluators: evaluators
                .map(|it| it.follow(Kind::Evaluators, &team, directory))
                .transpose()?,
            formation: file.formation.follow(Kind::Formation, &team, directory)?,
            models: file.models.follow(Kind::Models, &team, directory)?,
            scripts: scripts.collect::<Result<_, FileError>>()?,
            file,
            team,
            defaults,
        })
    }

    /// From what [`Sources::files`] gave.
    pub fn of_files(files: &BTreeMap<String, String>) -> Result<Self, FileError> {
        let source = |key: &str| match files.get(key) {
            Some(text) => Ok(Source::new(key, text)),
            None => Err(FileError::new(key, format!("the {key} file is missing"))),
        };
        let (team, defaults) = (source(Kind::Team.name())?, source(DEFAULTS)?);
        let scripts = files
            .iter()
            .filter_map(|(key, text)| Some((script_of(key)?.to_owned(), Source::new(key, text))));
        Ok(Self {
            // Tuning that is newer than the files takes today's default, but for ways to play that they lack.
            file: TeamFile::parse(
                &team,
                &[&shipped::default_team(), &Source::new(DEFAULTS, NEWER_PLAY_OFF), &defaults],
            )?,
            network: source(Kind::Network.name())?,
            evaluators: source(Kind::Evaluators.name()).ok(),
            formation: source(Kind::Formation.name())?,
            models: source(Kind::Models.name()).unwrap_or_else(|_| shipped::no_models()),
            scripts: scripts.collect(),
            team,
            defaults,
        })
    }

    pub fn files(&self) -> BTreeMap<String, String> {
        let named = [
            (Kind::Team.name(), Some(&self.team)),
            (Kind::Network.name(), Some(&self.network)),
            (Kind::Evaluators.name(), self.evaluators.as_ref()),
            (Kind::Formation.name(), Some(&self.formation)),
            (Kind::Models.name(), Some(&self.models)),
            (DEFAULTS, Some(&self.defaults)),
        ];
        let named = named.into_iter().filter_map(|(key, it)| Some((key.to_owned(), it?)));
        let scripts = self.scripts.iter().map(|(name, it)| (Kind::Script.path_of(name), it));
        named.chain(scripts).map(|(key, it)| (key, it.text.clone())).collect()
    }

    /// The network or the evaluators, with the scripts that they may name.
    pub fn brain(&self) -> Result<(Network, Vocabulary, Scripts), FileError> {
        let mut vocabulary = soccer::vocabulary();
        let scripts = Scripts::load(&self.scripts, &self.file.tuning.script, &mut vocabulary)?;
        let mut network = soccer::parse_network(&self.network, &vocabulary)?;
        if let Some(evaluators) = &self.evaluators {
            network = network.with_evaluators(evaluators, &vocabulary, &soccer::resource_of)?;
        }
        Ok((network, vocabulary, scripts))
    }

    pub fn playbook(&self) -> Result<Playbook, FileError> {
        let (mut network, vocabulary, scripts) = self.brain()?;
        if let Some(table) = Document::parse(&self.team)?.top().child("parameters") {
            if self.evaluators.is_some() {
                return Err(table.key_error(
                    "`parameters` are a network's, and evaluators decide for this team",
                ));
            }
            if let Some(prior) = table.child("prior") {
                return Err(prior.key_error("`prior` can be set only in the network's file"));
            }
            network.parameters = network.parameters.overlaid(table)?;
        }
        let formation = Formation::parse(&self.formation)?;
        Ok(Playbook {
            biases: personalities::read(&self.team, &self.defaults, &network, &formation)?,
            network,
            vocabulary,
            scripts,
            formation,
            models: Models::parse(&self.models)?,
            tuning: self.file.tuning.clone(),
            steering: self.file.steering.clone(),
            habits: self.file.habits.clone(),
        })
    }
}

/// The name of the script that a key of a team's files stands for, if it is one.
pub fn script_of(key: &str) -> Option<&str> {
    key.strip_prefix("scripts/")?.strip_suffix(".lua")
}
