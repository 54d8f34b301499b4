//! The watcher that writes a simulated game's files.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reasm_arena::{Game, GameResult, Watcher};
use reasm_base::files::{WriteError, create_directory};
use reasm_player::recording::{AgentKind, EventKind, RecordingHeader};
use reasm_rules::protocol::{RefereeCall, Side, TeamName};
use reasm_sim::{Client, Clock, Field, Rules, Simulator, frame_of};

use super::{GameLog, Recorder};
use crate::team::Team;

/// The files that a game is to leave behind.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// The `.rcg` and the `.rcl`.
    pub logs: Option<[PathBuf; 2]>,
    /// The directory for a recording of each player and coach.
    pub recordings: Option<PathBuf>,
}

pub struct Records {
    outputs: Outputs,
    /// The left and the right team's files, which each recording carries.
    team_files: [BTreeMap<String, String>; 2],
    log: Option<GameLog>,
    recorders: Vec<(Client, Recorder)>,
}

/// Plays a whole match.
pub fn play_recorded(
    left: &Team,
    right: &Team,
    rules: &Rules,
    seed: u64,
    outputs: &Outputs,
) -> anyhow::Result<GameResult> {
    rules.check_ends()?;
    let mut game = outputs.start([left, right], rules, seed)?;
    while !game.is_over() {
        game.step();
    }
    Ok(finish(game)?)
}

/// Completes a game's files, however far it has got.
pub fn finish(game: Game<Records>) -> Result<GameResult, WriteError> {
    let result = game.result();
    game.into_watcher().finish().map(|()| result)
}

impl Outputs {
    /// `STEM.rcg`, `STEM.rcl` and the recordings in `STEM.record`.
    pub fn beside(stem: &Path) -> Self {
        let logs = Some(["rcg", "rcl"].map(|kind| stem.with_extension(kind)));
        Self { logs, recordings: Some(stem.with_extension("record")) }
    }

    /// A game between two full teams that leaves these files.
    pub fn start(
        &self,
        teams: [&Team; 2],
        rules: &Rules,
        seed: u64,
    ) -> anyhow::Result<Game<Records>> {
        Game::watched(teams.map(Team::lineup), rules, seed, self.records(teams))
    }

    pub fn records(&self, teams: [&Team; 2]) -> Records {
        let team_files = teams.map(|team| team.files.clone());
        Records { outputs: self.clone(), team_files, log: None, recorders: Vec::new() }
    }
}

impl Records {
    /// Closes every file, and reports the first that could not be written.
    pub fn finish(self) -> Result<(), WriteError> {
        let logged = self.log.map_or(Ok(()), GameLog::finish);
        let recorded = self.recorders.into_iter().map(|(_, recorder)| recorder.finish().map(drop));
        recorded.fold(logged, Result::and)
    }
}

impl Watcher for Records {
    fn begin(&mut self, simulator: &Simulator) -> anyhow::Result<()> {
        let create = |[rcg, rcl]: &[PathBuf; 2]| GameLog::create(rcg, rcl, simulator);
        self.log = self.outputs.logs.as_ref().map(create).transpose()?;
        Ok(self.outputs.recordings.as_deref().map_or(Ok(()), create_directory)?)
    }

    fn seated(&mut self, client: Client, kind: AgentKind, team: TeamName, seed: u64) {
        let Some(directory) = &self.outputs.recordings else { return };
        let (side, stem): (Side, _) = match client {
            Client::Player(id) => (id.side(), format!("{team}-{}", id.unum())),
            Client::Coach(side) => (side, format!("{team}-coach")),
            Client::Trainer => return,
        };
        let header = RecordingHeader::new(kind, team, seed, self.team_files[side.index()].clone());
        self.recorders.push((client, Recorder::create(directory, &stem, &header)));
    }

    fn event(&mut self, client: Client, at: Duration, kind: EventKind, text: impl Display) {
        if let Some((_, recorder)) = self.recorders.iter_mut().find(|(own, _)| *own == client) {
            recorder.record(at, kind, &text.to_string());
        }
    }

    fn datagram(&mut self, field: &Field, from: Client, text: impl Display) {
        self.log.iter_mut().for_each(|log| log.datagram(field, from, &text));
    }

    fn call(&mut self, at: Clock, call: &RefereeCall) {
        self.log.iter_mut().for_each(|log| log.call(at, call));
    }

    fn stepped(&mut self, field: &Field) {
        self.log.iter_mut().for_each(|log| log.frame(&frame_of(field)));
    }

    fn has_failed(&self) -> bool {
        self.log.as_ref().is_some_and(GameLog::has_failed)
    }
}
