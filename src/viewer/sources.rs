//! Finding the files from which a match and its players' minds can be worked out.

use std::path::{Path, PathBuf};

use reasm_arena::player_seed;
use reasm_base::files::{FileError, Lines, beside, directory_of, existing, files_in};
use reasm_player::recording::{AgentKind, RecordingReader};
use reasm_rules::logs::RcgReader;
use reasm_rules::protocol::{Message, Side};
use reasm_sim::{Clock, PlayerId};

use super::minds::{Evidence, Origin, Starter};
use crate::analysis::replay::{check_pairs, recorded_agent};
use crate::series::Provenance;
use crate::team::Team;

/// What the user has named.
pub struct Request<'a> {
    /// A game log, or a player's recording.
    pub file: &'a Path,
    /// Recordings, or directories of them, besides those found beside the file.
    pub recordings: &'a [PathBuf],
    /// Teams that decide in place of those that played, on the left and the right.
    pub teams: [Option<Team>; 2],
}

pub struct Sources {
    pub log: Option<PathBuf>,
    /// The player whose recording was named.
    pub player: Option<PlayerId>,
    pub origins: Vec<Origin>,
    /// What the user should know about how the minds come about.
    pub notes: Vec<String>,
}

/// Which of the recordings in a place must be of the match.
#[derive(Clone, Copy, PartialEq)]
enum Belonging {
    All,
    /// The place may hold other matches too.
    Some,
}

impl Sources {
    pub fn find(request: &Request) -> Result<Self, FileError> {
        let Request { file, recordings, teams } = request;
        let mut sources = Self { log: None, player: None, origins: Vec::new(), notes: Vec::new() };
        if is_recording(file)? {
            sources.log = log_of_recording(file);
            sources.add_recordings(file, Belonging::All, teams)?;
            sources.player = Some(sources.origins[0].players[0].id);
        } else {
            sources.log = Some(file.to_path_buf());
        }
        for place in *recordings {
            let belonging = if place.is_dir() { Belonging::Some } else { Belonging::All };
            if !sources.add_recordings(place, belonging, teams)? {
                return Err(FileError::new(place.display(), "holds no recording of this match"));
            }
        }
        let Some(log) = sources.log.clone() else {
            sources.notes.push("No game log lies beside the recording: only beliefs show.".into());
            return Ok(sources);
        };
        let directory = directory_of(&log);
        for (place, belonging) in [
            (beside(&log, "record"), Belonging::All),
            (directory.to_owned(), Belonging::Some),
            (directory.join("recordings"), Belonging::Some),
        ] {
            if place.read_dir().is_ok() {
                sources.add_recordings(&place, belonging, teams)?;
            }
        }
        if sources.origins.is_empty()
            && let Err(error) = sources.add_simulated(&log, teams)
        {
            sources.notes.push(format!("The match cannot be played again: {error}"));
        }
        Ok(sources)
    }

    /// Of the players whose minds are known, the one that is nearest to the ball at a moment.
    pub fn nearest_to_ball(&self, at: Clock) -> Result<PlayerId, FileError> {
        let log = self.log.as_deref().expect("without a log, the recording names the player");
        let (mut reader, mut nearest) = (RcgReader::open(log)?, None);
        while let Some(frame) = reader.next_frame()?.filter(|frame| frame.time <= at.cycle) {
            if frame.time == at.cycle && frame.stoppage <= at.stoppage {
                let known = self.origins.iter().flat_map(|origin| &origin.players);
                let away = |id: &PlayerId| {
                    frame.players[id.index()].position.distance_to(frame.ball.position)
                };
                nearest = known.map(|player| player.id).min_by(|a, b| away(a).total_cmp(&away(b)));
            }
        }
        nearest.ok_or_else(|| FileError::new(log.display(), format!("has no cycle {}", at.cycle)))
    }

    /// Takes the recordings of this match from a file or a directory. Returns whether there was one.
    fn add_recordings(
        &mut self,
        place: &Path,
        belonging: Belonging,
        teams: &[Option<Team>; 2],
    ) -> Result<bool, FileError> {
        let paths =
            if place.is_dir() { files_in(place, &["rec"])? } else { vec![place.to_owned()] };
        let mut found = false;
        let pairs = match &self.log {
            Some(log) => check_pairs(log, &paths)?,
            None => vec![Ok(()); paths.len()],
        };
        for (path, pair) in paths.iter().zip(pairs) {
            match pair.and_then(|()| player_of(path)) {
                Ok(Some(id)) => {
                    found = true;
                    if self.origins.iter().all(|earlier| earlier.players[0].id != id) {
                        self.origins.push(recorded(path, id, teams[id.side().index()].as_ref())?);
                    }
                }
                Ok(None) if path == place => {
                    return Err(FileError::new(path.display(), "is no recording of a player"));
                }
                Ok(None) => {}
                Err(error) if belonging == Belonging::All => return Err(error),
                Err(error) => tracing::debug!("left out: {error}"),
            }
        }
        Ok(found)
    }

    fn add_simulated(&mut self, log: &Path, chosen: &[Option<Team>; 2]) -> Result<(), FileError> {
        let Some(provenance) = Provenance::of_game(&beside(log, "json"))? else { return Ok(()) };
        let commands = existing(beside(log, "rcl"))
            .ok_or_else(|| FileError::new(beside(log, "rcl").display(), "is missing"))?;
        let names = RcgReader::open(log)?.next_frame()?.map(|it| it.teams.map(|team| team.name));
        let names = names.unwrap_or_default();
        let mut teams = Vec::new();
        for (side, chosen) in chosen.iter().enumerate() {
            let lost = |cause: String| {
                FileError::new(log.display(), format!("the files of {} {cause}", names[side]))
                    .with_help(format!("name its team with --{}", ["left", "right"][side]))
            };
            teams.push(match (chosen, &provenance.teams) {
                (Some(team), _) => team.clone(),
                (None, Some(files)) => Team::from_files(&files[side])
                    .map_err(|error| lost(format!("do not load: {error}")))?,
                (None, None) => return Err(lost("are not in a teams.json beside it".into())),
            });
        }
        let seed = provenance.seed;
        let starter = |id: PlayerId| Starter {
            id,
            name: names[id.side().index()],
            goalie: id.unum() == 1,
            seed: player_seed(seed, id),
            team: teams[id.side().index()].clone(),
            takes_reloads: false,
        };
        let evidence = Evidence::Simulated { log: log.to_owned(), commands, seed };
        // One for each side, so that two cores can share the first pass.
        self.origins.extend(Side::BOTH.map(|side| Origin {
            players: PlayerId::all().filter(|id| id.side() == side).map(starter).collect(),
            evidence: evidence.clone(),
        }));
        Ok(())
    }
}

fn is_recording(path: &Path) -> Result<bool, FileError> {
    let mut lines = Lines::open(path)?;
    lines.advance_to_text()?;
    Ok(["reasm-recording", "("].iter().any(|start| lines.line().trim().starts_with(start)))
}

/// The player of a recording; `None` for a coach.
fn player_of(path: &Path) -> Result<Option<PlayerId>, FileError> {
    let mut reader = RecordingReader::open(path)?;
    while let Some(message) = reader.next_message(|_| true)? {
        match message {
            Message::Init { side, unum, .. } => return Ok(PlayerId::new(side, unum)),
            Message::SenseBody(_) | Message::CoachInit { .. } => break,
            _ => {}
        }
    }
    Ok(None)
}

fn recorded(path: &Path, id: PlayerId, chosen: Option<&Team>) -> Result<Origin, FileError> {
    let (team, header) = recorded_agent(path, RecordingReader::open(path)?.header(), chosen)?;
    let goalie = header.agent == AgentKind::Goalie;
    let (name, seed, takes_reloads) = (header.name, header.seed, chosen.is_none());
    let players = vec![Starter { id, name, goalie, seed, team, takes_reloads }];
    Ok(Origin { players, evidence: Evidence::Recording(path.to_owned()) })
}

/// `game.rcg` for `game.rec`, and for any recording in `game.record/`.
fn log_of_recording(recording: &Path) -> Option<PathBuf> {
    let directory = std::path::absolute(directory_of(recording)).ok();
    let series = directory.filter(|it| it.extension().is_some_and(|last| last == "record"));
    existing(beside(recording, "rcg")).or_else(|| existing(beside(&series?, "rcg")))
}
