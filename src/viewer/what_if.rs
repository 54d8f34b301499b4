//! Which decisions of a match an edit of a team's files would change.
//!
//! Each decision is made on what the player knew in the real match. `play_on.rs` plays out
//! what a changed one leads to.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Context;
use reasm_rules::protocol::{Cycle, Side};
use reasm_sim::PlayerId;
use serde::{Deserialize, Serialize};

use super::http::Fault;
use super::minds::{Origin, Starter};
use super::{Minds, Shirt};
use crate::team::Team;

/// New texts for files of a player's team, by their keys in [`Team::files`].
#[derive(Deserialize)]
pub struct Edit {
    player: Shirt,
    files: BTreeMap<String, String>,
}

#[derive(Default, Serialize)]
pub struct Changes {
    decisions: usize,
    /// The decisions whose commands differ, whether or not the winner does.
    other_commands: usize,
    /// In the order of time.
    runs: Vec<Run>,
}

/// Steps in a row in which one winner gives way to the same other.
#[derive(Serialize)]
struct Run {
    player: Shirt,
    cycle: Cycle,
    stoppage: u32,
    steps: usize,
    from: Option<Arc<str>>,
    to: Option<Arc<str>>,
}

/// The texts that can be edited.
pub fn files(minds: &Minds, id: PlayerId) -> anyhow::Result<BTreeMap<String, String>> {
    let mut files = team_of(minds, id)?.files.clone();
    files.remove(crate::team::DEFAULTS);
    Ok(files)
}

fn team_of(minds: &Minds, id: PlayerId) -> anyhow::Result<&Team> {
    let player = minds.players().into_iter().find(|player| player.id == id);
    Ok(&player.with_context(|| format!("{} has no recording", Shirt(id)))?.team)
}

impl Edit {
    pub(super) fn side(&self) -> Side {
        self.player.0.side()
    }

    pub(super) fn original<'m>(&self, minds: &'m Minds) -> anyhow::Result<&'m Team> {
        team_of(minds, self.player.0)
    }

    pub(super) fn team(&self, minds: &Minds) -> anyhow::Result<Team> {
        let mut files = team_of(minds, self.player.0)?.files.clone();
        files.extend(self.files.clone());
        Ok(Team::from_files(&files)?)
    }

    /// Fails with the first error, or gives the network's warnings.
    pub fn check(&self, minds: &Minds) -> anyhow::Result<Vec<Fault>> {
        Ok(self.team(minds)?.warnings()?.iter().map(Fault::from).collect())
    }

    /// Replays the player's side with the edit.
    pub fn try_out(&self, minds: &Minds) -> anyhow::Result<(Arc<Minds>, Changes)> {
        let team = self.team(minds)?;
        let edited = |origin: &Origin| {
            let ours = origin.players.iter().filter(|it| it.id.side() == self.player.0.side());
            let players: Vec<_> = ours
                .map(|it| Starter { team: team.clone(), takes_reloads: false, ..it.clone() })
                .collect();
            (!players.is_empty()).then(|| Origin { players, evidence: origin.evidence.clone() })
        };
        let trial = Minds::open(minds.origins().filter_map(edited).collect())?;
        trial.prepare();
        let mut changes = Changes::default();
        for player in trial.players() {
            changes.add(player.id, minds, &trial)?;
        }
        changes.runs.sort_by_key(|run| (run.cycle, run.stoppage));
        Ok((trial, changes))
    }
}

impl Changes {
    fn add(&mut self, id: PlayerId, real: &Minds, trial: &Minds) -> anyhow::Result<()> {
        let (real, trial) = (real.story(id)?, trial.story(id)?);
        let (mut steps_of_cycle, mut in_run) = (HashMap::<Cycle, u32>::new(), false);
        for ((_, was), (_, is)) in real.shown().zip(trial.shown()) {
            let earlier = steps_of_cycle.entry(was.cycle).or_default();
            self.decisions += 1;
            self.other_commands += usize::from(was.commands != is.commands);
            match self.runs.last_mut() {
                _ if was.winner == is.winner => {}
                Some(run) if in_run && run.from == was.winner && run.to == is.winner => {
                    run.steps += 1
                }
                _ => self.runs.push(Run {
                    player: Shirt(id),
                    cycle: was.cycle,
                    stoppage: *earlier,
                    steps: 1,
                    from: was.winner.clone(),
                    to: is.winner.clone(),
                }),
            }
            in_run = was.winner != is.winner;
            *earlier += 1;
        }
        Ok(())
    }
}
