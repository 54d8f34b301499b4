//! Expectations estimated from what followed each behavior.

use std::path::PathBuf;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use reasm_base::files::{Document, FileError, Source};
use reasm_mind::network::{Experience, Outcomes};
use reasm_player::Brain;
use reasm_player::recording::RecordingReader;
use reasm_sim::PlayerId;
use serde::Serialize;

use super::Contest;
use crate::analysis::replay::{ReplayOptions, recorded_agent, replay_watching};
use crate::progress::Progress;
use crate::team::{Kind, Team};

/// Long enough for a shot from 40 m to arrive.
pub const DEFAULT_HORIZON: u32 = 30;
/// Fewer runs than this say too little to change an expectation.
pub const MIN_RUNS: u32 = 20;

pub struct Learnt {
    /// The network's file with the new expectations.
    pub network: String,
    pub effects: Vec<EffectReport>,
}

pub struct EffectReport {
    pub module: String,
    pub effect: String,
    pub runs: u32,
    /// The mean, where the expectation is a feature.
    pub stated: f64,
    pub observed: Option<f64>,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Learnt,
    /// The expectation stays a feature, with the observed share as its prior.
    PriorLearnt,
    TooFewRuns,
    /// The effect's proposition has no definition.
    NotObservable,
}

/// Learns from a game for each seed. A module that these hardly try is then given its chance in as
/// many more, each with the constant expectations drawn at random.
pub fn from_games(
    team: &Team,
    opponent: &Team,
    contest: &Contest,
    seeds: &[u64],
    horizon: u32,
    progress: &Progress,
) -> anyhow::Result<Learnt> {
    check_learns(team)?;
    let network = &team.playbook.network;
    let experience = |explore: bool| {
        let game = |&seed: &u64| {
            let playing = if explore { scrambled(team, !seed)? } else { team.clone() };
            let ours = PlayerId::all().filter(|id| id.side() == Contest::sides(seed)[0]);
            let mut players: Vec<_> =
                ours.map(|id| (id, Experience::new(network, horizon))).collect();
            contest.watch([&playing, opponent], seed, |game| {
                for (id, experience) in &mut players {
                    if let Some(brain) = game.player(*id).and_then(|player| player.brain()) {
                        note(experience, brain, team);
                    }
                }
            })?;
            Ok(total(players.into_iter().map(|(_, experience)| experience.outcomes)))
        };
        progress.expect(seeds.len());
        seeds
            .par_iter()
            .map(game)
            .inspect(|_| progress.advance())
            .collect::<anyhow::Result<Vec<_>>>()
            .map(total)
    };
    let mut outcomes = experience(false)?;
    let is_scant =
        |effect, outcomes: &Outcomes| network.is_observable(effect) && outcomes.runs < MIN_RUNS;
    if outcomes.iter().enumerate().any(|(effect, outcomes)| is_scant(effect, outcomes)) {
        let pairs = outcomes.iter_mut().zip(experience(true)?);
        pairs.filter(|(own, _)| own.runs < MIN_RUNS).for_each(|(own, explored)| *own += explored);
    }
    Ok(conclude(team, &outcomes)?)
}

/// Learns the network that these players' recordings were made with. There is at least one.
pub fn from_recordings(paths: &[PathBuf], horizon: u32) -> anyhow::Result<Learnt> {
    let team_of = |path: &PathBuf| match RecordingReader::open(path)?.header() {
        None => {
            Err(FileError::new(path.display(), "is an .ocl log, which was not played by a network"))
        }
        header => Ok(recorded_agent(path, header, None)?.0),
    };
    let first = team_of(&paths[0])?;
    let recording = |path: &PathBuf| {
        let team = team_of(path)?;
        check_learns(&team)?;
        if team.source(Kind::Network) != first.source(Kind::Network) {
            let cause = format!("was played with another network than {}", paths[0].display());
            return Err(FileError::new(path.display(), cause).into());
        }
        let mut experience = Experience::new(&team.playbook.network, horizon);
        replay_watching(path, ReplayOptions::default(), &mut |brain, _| {
            note(&mut experience, brain, &team)
        })?;
        Ok(experience.outcomes)
    };
    let outcomes = paths.par_iter().map(recording).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(conclude(&first, &total(outcomes))?)
}

fn check_learns(team: &Team) -> Result<(), FileError> {
    let cause = "evaluators decide for this team, and only a network has expectations to learn";
    let arbitrates = team.playbook.network.evaluators.is_some();
    if arbitrates { Err(FileError::new(team.name, cause)) } else { Ok(()) }
}

fn note(experience: &mut Experience, brain: &Brain, team: &Team) {
    experience.note(&mut &team.playbook.context(brain.world()), brain.activation().chosen());
}

fn total(parts: impl IntoIterator<Item = Vec<Outcomes>>) -> Vec<Outcomes> {
    let add = |mut sum: Vec<Outcomes>, part: Vec<Outcomes>| {
        sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += part);
        sum
    };
    parts.into_iter().reduce(add).unwrap_or_default()
}

fn conclude(team: &Team, outcomes: &[Outcomes]) -> Result<Learnt, FileError> {
    let network = &team.playbook.network;
    let report = |(index, &Outcomes { runs, stated, observed }): (usize, _)| {
        let effect = &network.effects[index];
        let mean = |sum: f64| (runs > 0).then(|| sum / f64::from(runs));
        let status = match effect.feature {
            _ if !network.is_observable(index) => Status::NotObservable,
            _ if runs < MIN_RUNS => Status::TooFewRuns,
            Some(_) => Status::PriorLearnt,
            None => Status::Learnt,
        };
        let (module, stated) =
            (network.modules[effect.module].name.clone(), mean(stated).unwrap_or(effect.prior));
        let effect = network.spell(effect.literal);
        EffectReport { module, effect, runs, stated, observed: mean(observed), status }
    };
    let effects: Vec<_> = outcomes.iter().enumerate().map(report).collect();
    let expectations: Vec<_> =
        effects.iter().map(|effect| effect.observed.filter(|_| effect.runs >= MIN_RUNS)).collect();
    Ok(Learnt { network: with_expectations(team, &expectations)?, effects })
}

/// The team with each constant expectation that can be learnt drawn evenly from 0 to 1.
pub fn scrambled(team: &Team, seed: u64) -> Result<Team, FileError> {
    let (network, mut random) = (&team.playbook.network, Pcg64::seed_from_u64(seed));
    let drawn = network.effects.iter().enumerate().map(|(index, effect)| {
        (effect.feature.is_none() && network.is_observable(index)).then(|| random.random())
    });
    team.with_file(Kind::Network, with_expectations(team, &drawn.collect::<Vec<_>>())?)
}

/// The network's file with a new expectation, or prior, for each effect that is given one.
fn with_expectations(team: &Team, expectations: &[Option<f64>]) -> Result<String, FileError> {
    let source: Source = team.source(Kind::Network);
    let document = Document::parse(&source)?;
    let modules = document.top().child("module").map_or(Ok(Vec::new()), |it| it.list())?;
    let effects = modules.into_iter().filter_map(|module| module.child("effects"));
    let entries = effects.flat_map(|effects| effects.all_entries());
    let mut edits = Vec::new();
    for (entry, expectation) in entries.zip(expectations) {
        let Some(number) = expectation.map(|expectation| format!("{expectation:.3}")) else {
            continue;
        };
        edits.push(match (entry.child("prior"), entry.child("feature")) {
            (Some(prior), _) => (prior.span(), number),
            (None, Some(feature)) => {
                // The new key is spelt like `feature`, dotted or not, and joins it in the same way.
                let (key, end) = (feature.key_span().start, feature.span().end);
                let lead =
                    &source.text[source.text[..key].rfind('\n').map_or(0, |line| line + 1)..key];
                let joint = if lead.contains('{') || source.text[entry.span()].starts_with('{') {
                    ", ".into()
                } else {
                    format!("\n{lead}")
                };
                let dotted = if joint == ", " && lead.trim_end().ends_with('.') {
                    &source.text[entry.key_span().start..key]
                } else {
                    ""
                };
                (end..end, format!("{joint}{dotted}prior = {number}"))
            }
            _ if entry.is_text() => (
                entry.span(),
                format!("{{ feature = {}, prior = {number} }}", &source.text[entry.span()]),
            ),
            _ => (entry.span(), number),
        });
    }
    Ok(source.edited(edits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expectation_is_rewritten_however_it_is_spelt() {
        let text = "[[module]]\nname = 'stand'\n\
            effects = { one = 0.5, two = 'self.x', three = { feature = 'self.x' }, four.feature = 'self.x' } # kept\n\
            [[module]]\nname = 'hold'\neffects.five.feature = 'self.x'\neffects.six = { feature = 'self.x', prior = 1 }\n\
            [module.effects.seven]\nfeature = 'self.x'\n";
        let team =
            Team::shipped("standing").unwrap().with_file(Kind::Network, text.into()).unwrap();
        let rewritten = with_expectations(&team, &[Some(0.25); 7]).unwrap();
        assert!(rewritten.contains("# kept"));
        let effects =
            team.with_file(Kind::Network, rewritten).unwrap().playbook.network.effects.clone();
        assert!(effects.iter().all(|effect| effect.prior == 0.25));
        assert_eq!(effects.iter().filter(|effect| effect.feature.is_some()).count(), 6);
    }
}
