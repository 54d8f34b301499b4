//! The texts that make up a team, and what is built from them.

use super::policies;
use std::collections::BTreeMap;
use std::path::Path;

use reasm_base::files::{Document, FileError, Source, set_value};
use reasm_mind::network::{Condition, Network};
use reasm_player::extension::ExtensionSet;
use reasm_player::formation::Formation;
use reasm_player::models::Models;
use reasm_player::set_play::SetPlay;
use reasm_player::{Catalog, Coaching, Playbook, Scripts};

use super::team_file::{COACH, EXTENDS, FORMATIONS, Layer, Reference, TeamFile};
use super::{Kind, lineage, personalities, shipped};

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
    /// The names that there are before any script is loaded.
    pub catalog: Catalog,
    /// The team's own file, then each that it extends.
    lineage: Vec<Source>,
    defaults: Source,
    pub network: Source,
    pub evaluators: Option<Source>,
    formation: Source,
    /// In the order of the file's.
    other_formations: Vec<Source>,
    models: Source,
    pub coach: Source,
    /// By name.
    pub plays: BTreeMap<String, Source>,
    /// By name.
    pub scripts: BTreeMap<String, Source>,
    /// The model of each of the file's policies, in their order.
    policies: Vec<Source>,
}

impl Sources {
    /// `directory` is where the file's paths start from; a shipped file has none.
    pub fn read(
        team: Source,
        directory: Option<&Path>,
        extensions: &ExtensionSet,
    ) -> Result<Self, FileError> {
        let catalog = Catalog::new(extensions);
        let team = Layer { source: team, directory: directory.map(Path::to_owned) };
        let mut layers = lineage::read(team)?;
        layers.push(Layer::without_directory(shipped::default_team()));
        let file = TeamFile::parse(
            &catalog.vocabulary,
            &Vec::from_iter(layers.iter().map(|layer| &layer.source)),
        )?;
        let follow = |kind: Kind, it: &Reference| {
            let Layer { source, directory } = it.follow(kind, &layers[it.depth])?;
            kind.complete(&source, directory.as_deref())
        };
        let plays = file.plays.iter().map(|(name, it)| Ok((name.clone(), follow(Kind::Play, it)?)));
        let formations = file.formations.iter().map(|(_, it)| follow(Kind::Formation, it));
        let scripts =
            file.scripts.iter().map(|(name, it)| Ok((name.clone(), follow(Kind::Script, it)?)));
        let models =
            file.policies.values().map(|it| it.follow(layers[it.depth].directory.as_deref()));
        let (defaults, own) = layers.split_last().expect("the default was added");
        Ok(Self {
            network: follow(Kind::Network, &file.network)?,
            evaluators: file
                .evaluators
                .as_ref()
                .map(|it| follow(Kind::Evaluators, it))
                .transpose()?,
            formation: follow(Kind::Formation, &file.formation)?,
            other_formations: formations.collect::<Result<_, _>>()?,
            coach: follow(Kind::Network, &file.coach)?,
            plays: plays.collect::<Result<_, FileError>>()?,
            models: follow(Kind::Models, &file.models)?,
            scripts: scripts.collect::<Result<_, FileError>>()?,
            policies: models.collect::<Result<_, _>>()?,
            lineage: own.iter().map(|layer| layer.source.clone()).collect(),
            defaults: defaults.source.clone(),
            catalog,
            file,
        })
    }

    /// From what [`Sources::files`] gave.
    pub fn of_files(
        files: &BTreeMap<String, String>,
        extensions: &ExtensionSet,
    ) -> Result<Self, FileError> {
        let catalog = Catalog::new(extensions);
        let source = |key: &str| match files.get(key) {
            Some(text) => Ok(Source::new(key, text)),
            None => Err(FileError::new(key, format!("the {key} file is missing"))),
        };
        let lineage = Vec::from_iter(lineage::of_files(files)?.into_iter().map(|it| it.source));
        let defaults = source(DEFAULTS)?;
        // Tuning that is newer than the files takes today's default, but for ways to play that they lack.
        let below = [&defaults, &Source::new(DEFAULTS, NEWER_PLAY_OFF), &shipped::default_team()];
        let scripts = files
            .iter()
            .filter_map(|(key, text)| Some((script_of(key)?.to_owned(), Source::new(key, text))));
        let file =
            TeamFile::parse(&catalog.vocabulary, &Vec::from_iter(lineage.iter().chain(below)))?;
        let models = file.policies.keys().map(|name| source(&policies::key_of(name)));
        let plays = file.plays.keys().map(|name| Ok((name.clone(), source(&play_key(name))?)));
        let formations = file.formations.iter().map(|(name, _)| source(&formation_key(name)));
        Ok(Self {
            plays: plays.collect::<Result<_, FileError>>()?,
            other_formations: formations.collect::<Result<_, _>>()?,
            coach: source(COACH).unwrap_or_else(|_| shipped::default_coach()),
            policies: models.collect::<Result<_, _>>()?,
            file,
            network: source(Kind::Network.name())?,
            evaluators: source(Kind::Evaluators.name()).ok(),
            formation: source(Kind::Formation.name())?,
            models: source(Kind::Models.name()).unwrap_or_else(|_| shipped::no_models()),
            scripts: scripts.collect(),
            lineage,
            catalog,
            defaults,
        })
    }

    pub fn files(&self) -> BTreeMap<String, String> {
        let named = [
            (Kind::Network.name(), Some(&self.network)),
            (Kind::Evaluators.name(), self.evaluators.as_ref()),
            (Kind::Formation.name(), Some(&self.formation)),
            (Kind::Models.name(), Some(&self.models)),
            (COACH, Some(&self.coach)),
            (DEFAULTS, Some(&self.defaults)),
        ];
        let named = named.into_iter().filter_map(|(key, it)| Some((key.to_owned(), it?)));
        let scripts = self.scripts.iter().map(|(name, it)| (Kind::Script.path_of(name), it));
        let teams = (0..).map(lineage::key_of).zip(&self.lineage);
        let models =
            self.file.policies.keys().map(|name| policies::key_of(name)).zip(&self.policies);
        let formations = self.file.formations.iter().map(|(name, _)| formation_key(name));
        teams
            .chain(formations.zip(&self.other_formations))
            .chain(self.plays.iter().map(|(name, it)| (play_key(name), it)))
            .chain(named)
            .chain(scripts)
            .chain(models)
            .map(|(key, it)| (key, it.text.clone()))
            .collect()
    }

    /// The same as files that name only each other, by their paths within one directory.
    pub fn standalone(mut self) -> Result<Vec<(String, Vec<u8>)>, FileError> {
        let path = |key: &str| match script_of(key) {
            Some(_) => key.to_owned(),
            None => format!("{key}.toml"),
        };
        let parts = [Kind::Network, Kind::Formation, Kind::Models].into_iter();
        let parts = parts
            .chain(self.evaluators.as_ref().map(|_| Kind::Evaluators))
            .map(Kind::name)
            .chain([COACH]);
        let scripts = self.scripts.keys().map(|name| Kind::Script.path_of(name));
        let plays = self.plays.keys().map(|name| Kind::Play.path_of(name));
        let last = self.lineage.len() - 1;
        for (depth, team) in self.lineage.iter_mut().enumerate() {
            if depth < last {
                set_value(team, &[EXTENDS], path(&lineage::key_of(depth + 1)))?;
            }
            // The team's own file names everything, and no base is left naming a file that is not there.
            let document = Document::parse(team)?;
            let is_given = |key: &&str| depth == 0 || document.top().child(key).is_some();
            let given = Vec::from_iter(parts.clone().chain(["scripts", "plays"]).filter(is_given));
            let names_in = |key| {
                let entries =
                    document.top().child(key).map(|it| it.all_entries()).unwrap_or_default();
                Vec::from_iter(entries.iter().map(|it| it.key().to_ascii_lowercase()))
            };
            let (policies, formations) = (names_in("policies"), names_in(FORMATIONS));
            drop(document);
            for name in formations {
                set_value(team, &[FORMATIONS, &name, "file"], path(&formation_key(&name)))?;
            }
            for name in policies {
                set_value(team, &["policies", &name, "file"], policies::key_of(&name))?;
            }
            for key in given {
                match key {
                    "scripts" => {
                        set_value(team, &[key], toml_edit::Value::from_iter(scripts.clone()))?;
                    }
                    "plays" => set_value(team, &[key], toml_edit::Value::from_iter(plays.clone()))?,
                    _ => set_value(team, &[key], path(key))?,
                }
            }
        }
        let files = self.files().into_iter().filter(|(key, _)| key != DEFAULTS);
        let file = |(key, text): (String, String)| match key.ends_with(".onnx") {
            true => Ok((key.clone(), policies::decode(&Source::new(key, &text))?)),
            false => Ok((path(&key), text.into_bytes())),
        };
        files.map(file).collect()
    }

    /// Whether the team's file, or one that it extends, has `[parameters]`.
    pub fn overrides_parameters(&self) -> bool {
        let mut documents = self.lineage.iter().flat_map(Document::parse);
        documents.any(|document| document.top().child("parameters").is_some())
    }

    /// What loads, but can never work: a script's faulty call, or a `when` that cannot hold.
    pub fn mistakes(
        &self,
        network: &Network,
        catalog: &Catalog,
        scripts: &Scripts,
    ) -> Vec<FileError> {
        let source = self.evaluators.as_ref().unwrap_or(&self.network);
        let bounds =
            |feature: usize| reasm_player::features::bounds(catalog.vocabulary.features[feature]);
        [scripts.faulty_calls(catalog, &|_| true), network.dead_modules(source, &bounds)].concat()
    }

    /// The network or the evaluators, with the scripts that they may name.
    pub fn brain(&self) -> Result<(Network, Catalog, Scripts), FileError> {
        let mut catalog = self.catalog.clone();
        let mut outputs = Vec::new();
        for ((name, declared), model) in self.file.policies.iter().zip(&self.policies) {
            let (policy, count) = declared.load(name, model)?;
            catalog.add_policy(policy);
            outputs.push((declared, model, count));
        }
        self.file.messages.iter().for_each(|form| catalog.add_message(form.clone()));
        let coach = Coaching::parse(&self.coach)?;
        for (number, module) in Coaching::advice(&coach).enumerate() {
            catalog.add_advice(&coach.modules[module].name, number);
        }
        for (number, (name, _)) in self.file.formations.iter().enumerate() {
            catalog.add_formation(name, number);
        }
        self.plays.keys().enumerate().for_each(|(number, name)| catalog.add_set_play(name, number));
        let scripts = Scripts::load(&self.scripts, &self.file.tuning.script, &mut catalog)?;
        let mut network = catalog.parse_network(&self.network)?;
        if let Some(evaluators) = &self.evaluators {
            let need = |behavior| catalog.need_of(behavior);
            network = network.with_evaluators(evaluators, &catalog.vocabulary, &need)?;
        }
        for (declared, model, count) in outputs {
            declared.check_outputs(model, count, catalog.body_modules(&network).count())?;
        }
        Ok((network, catalog, scripts))
    }

    pub fn playbook(&self) -> Result<Playbook, FileError> {
        let (mut network, mut catalog, scripts) = self.brain()?;
        for (depth, team) in self.lineage.iter().enumerate().rev() {
            let document = Document::parse(team)?;
            let Some(table) = document.top().child("parameters") else { continue };
            if self.evaluators.is_some() {
                // A base that decides by its network has no say in a team that does not.
                if depth > self.file.evaluators.as_ref().map_or(0, |it| it.depth) {
                    continue;
                }
                return Err(table.key_error(
                    "`parameters` are a network's, and evaluators decide for this team",
                ));
            }
            if let Some(prior) = table.child("prior") {
                return Err(prior.key_error("`prior` can be set only in the network's file"));
            }
            network.parameters = network.parameters.overlaid(table)?;
        }
        network.check_density(&self.network)?;
        let formation = Formation::parse(&self.formation)?;
        let plays = self
            .plays
            .values()
            .map(|it| SetPlay::parse(it, &network, &catalog.vocabulary, &formation));
        catalog.set_plays = plays.collect::<Result<_, _>>()?;
        let other_formations = self.other_formations(&network, &catalog)?;
        let of_plays =
            catalog.set_plays.iter().flat_map(|play| play.abort.iter().chain([&play.trigger]));
        let conditions = of_plays.chain(other_formations.iter().map(|(condition, _)| condition));
        network.tested_elsewhere = conditions.flat_map(|it| it.atoms_of(&network)).collect();
        let files = Vec::from_iter(self.lineage.iter().chain([&self.defaults]));
        let binding = self.file.brain_depth().min(self.lineage.len() - 1) + 1;
        Ok(Playbook {
            biases: personalities::read(&files, binding, &network, &formation)?,
            other_formations,
            coach: Coaching::parse(&self.coach)?,
            network,
            catalog,
            scripts,
            formation,
            models: Models::parse(&self.models)?,
            tuning: self.file.tuning.clone(),
            steering: self.file.steering.clone(),
            habits: self.file.habits.clone(),
        })
    }

    fn other_formations(
        &self,
        network: &Network,
        catalog: &Catalog,
    ) -> Result<Vec<(Condition, Formation)>, FileError> {
        let read = |((name, reference), formation): (&(String, Reference), &Source)| {
            let team = self.lineage.get(reference.depth).unwrap_or(&self.defaults);
            let document = Document::parse(team)?;
            let when = [FORMATIONS, name, "when"]
                .iter()
                .try_fold(document.top(), |table, key| table.child(key));
            let when = when.expect("the team file has been read");
            Ok((
                network.condition(team, &catalog.vocabulary, None, when)?,
                Formation::parse(formation)?,
            ))
        };
        self.file.formations.iter().zip(&self.other_formations).map(read).collect()
    }
}

fn play_key(name: &str) -> String {
    format!("plays/{name}")
}

fn formation_key(name: &str) -> String {
    format!("{FORMATIONS}/{name}")
}

/// The name of the script that a key of a team's files stands for, if it is one.
fn script_of(key: &str) -> Option<&str> {
    key.strip_prefix("scripts/")?.strip_suffix(".lua")
}
