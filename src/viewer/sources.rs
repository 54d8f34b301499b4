//! Finding the files from which a match and its players' minds can be worked out.

use std::path::{Path, PathBuf};

use super::minds::{Evidence, Origin, Starter};
use crate::files::{FileError, Lines};
use crate::lab::embedded::player_seed;
use crate::lab::replay::recorded_agent;
use crate::lab::series::Provenance;
use crate::logs::{AgentKind, EventKind, RcgReader, RecordingReader};
use crate::protocol::{Message, PlayerType, Side, TeamName};
use crate::sim::{Clock, PlayerId};
use crate::team::Team;

/// The server and its log print a player type to different numbers of digits.
const SAME_TYPE: f64 = 1e-4;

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

/// What tells one match from another: the teams, and the player types that the server drew.
struct Fingerprint {
    teams: [TeamName; 2],
    types: Vec<PlayerType>,
}

impl Sources {
    pub fn find(request: &Request) -> Result<Self, FileError> {
        let mut sources = Self { log: None, player: None, origins: Vec::new(), notes: Vec::new() };
        if is_recording(request.file)? {
            let (origin, _) = recorded(request.file, &request.teams)?;
            sources.player = Some(origin.players[0].id);
            sources.origins.push(origin);
            sources.log = log_of_recording(request.file);
        } else {
            sources.log = Some(request.file.to_owned());
        }
        let game = sources.log.as_deref().map(Fingerprint::read).transpose()?;
        for place in request.recordings {
            let found = sources.add_recordings(place, game.as_ref(), &request.teams)?;
            if !found {
                return Err(FileError::new(place.display(), "holds no recording of this match"));
            }
        }
        let (Some(log), Some(game)) = (sources.log.clone(), game) else {
            sources.notes.push("No game log lies beside the recording: only beliefs show.".into());
            return Ok(sources);
        };
        let directory = directory_of(&log);
        for place in [beside(&log, "record"), directory.to_owned(), directory.join("recordings")] {
            if place.is_dir()
                && let Err(error) = sources.add_recordings(&place, Some(&game), &request.teams)
            {
                sources.notes.push(error.to_string());
            }
        }
        if sources.origins.is_empty()
            && let Err(error) = sources.add_simulated(&log, &game, &request.teams)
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
        game: Option<&Fingerprint>,
        teams: &[Option<Team>; 2],
    ) -> Result<bool, FileError> {
        let mut found = false;
        for path in recordings_in(place)? {
            let (origin, types) = match recorded(&path, teams) {
                Ok(recorded) => recorded,
                Err(error) if path == place => return Err(error),
                Err(error) => {
                    tracing::debug!("left out: {error}");
                    continue;
                }
            };
            let player = &origin.players[0];
            if game.is_none_or(|game| game.has(player, &types)) {
                found = true;
                if self.origins.iter().all(|earlier| earlier.players[0].id != player.id) {
                    self.origins.push(origin);
                }
            }
        }
        Ok(found)
    }

    fn add_simulated(
        &mut self,
        log: &Path,
        game: &Fingerprint,
        chosen: &[Option<Team>; 2],
    ) -> Result<(), FileError> {
        let Some(provenance) = Provenance::of_game(&beside(log, "json"))? else { return Ok(()) };
        let commands = existing(beside(log, "rcl"))
            .ok_or_else(|| FileError::new(beside(log, "rcl").display(), "is missing"))?;
        let mut teams = Vec::new();
        for (side, chosen) in chosen.iter().enumerate() {
            let kept = || provenance.teams.as_ref().map(|files| Team::from_files(&files[side]));
            teams.push(match chosen.clone().map(Ok).or_else(kept) {
                Some(Ok(team)) => team,
                _ => {
                    self.notes.push(format!(
                        "The files of {} were not kept or no longer load, so the default team \
                         decides for it. Name its team with --{}.",
                        game.teams[side],
                        ["left", "right"][side]
                    ));
                    Team::shipped("default")?
                }
            });
        }
        let seed = provenance.seed;
        let starter = |id: PlayerId| Starter {
            id,
            name: game.teams[id.side().index()],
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

impl Fingerprint {
    fn read(log: &Path) -> Result<Self, FileError> {
        let mut reader = RcgReader::open(log)?;
        let teams = reader.next_frame()?.map(|frame| frame.teams.map(|team| team.name));
        Ok(Self { teams: teams.unwrap_or_default(), types: reader.params().types.clone() })
    }

    fn has(&self, player: &Starter, told: &[PlayerType]) -> bool {
        let same = |(a, b): (&PlayerType, &PlayerType)| {
            (a.player_decay - b.player_decay).abs() < SAME_TYPE
        };
        self.teams[player.id.side().index()] == player.name && self.types.iter().zip(told).all(same)
    }
}

fn is_recording(path: &Path) -> Result<bool, FileError> {
    let mut lines = Lines::open(path)?;
    while lines.advance()? && lines.line().trim().is_empty() {}
    Ok(["reasm-recording", "("].iter().any(|start| lines.line().trim().starts_with(start)))
}

/// The player of a recording, and the player types that it was told before its first cycle.
fn recorded(
    path: &Path,
    teams: &[Option<Team>; 2],
) -> Result<(Origin, Vec<PlayerType>), FileError> {
    let mut reader = RecordingReader::open(path)?;
    let (mut id, mut types) = (None, Vec::new());
    while let Some(event) = reader.next_event()? {
        match event.text.parse().ok().filter(|_| event.kind == EventKind::Received) {
            Some(Message::Init { side, unum, .. }) => id = id.or(PlayerId::new(side, unum)),
            Some(Message::PlayerType(kind)) => types.push(*kind),
            Some(Message::SenseBody(_) | Message::CoachInit { .. }) => break,
            _ => {}
        }
    }
    let id = id.ok_or_else(|| FileError::new(path.display(), "is no recording of a player"))?;
    let chosen = teams[id.side().index()].as_ref();
    let (team, header) = recorded_agent(path, reader.header(), chosen)?;
    let goalie = header.agent == AgentKind::Goalie;
    let (name, seed, takes_reloads) = (header.name, header.seed, chosen.is_none());
    let players = vec![Starter { id, name, goalie, seed, team, takes_reloads }];
    Ok((Origin { players, evidence: Evidence::Recording(path.to_owned()) }, types))
}

fn recordings_in(place: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !place.is_dir() {
        return Ok(vec![place.to_owned()]);
    }
    let entries = place
        .read_dir()
        .map_err(|error| FileError::new(place.display(), format!("cannot be read: {error}")))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths
        .retain(|path| unpacked(path).extension().is_some_and(|it| it.eq_ignore_ascii_case("rec")));
    paths.sort();
    Ok(paths)
}

/// `game.rcg` for `game.rec`, and for any recording in `game.record/`.
fn log_of_recording(recording: &Path) -> Option<PathBuf> {
    let directory = std::path::absolute(directory_of(recording)).ok();
    let series = directory.filter(|it| it.extension().is_some_and(|last| last == "record"));
    existing(beside(recording, "rcg")).or_else(|| existing(beside(&series?, "rcg")))
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unpacked(path: &Path) -> PathBuf {
    let packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    if packed { path.with_extension("") } else { path.to_owned() }
}

/// The same name with another extension.
fn beside(path: &Path, extension: &str) -> PathBuf {
    unpacked(path).with_extension(extension)
}

/// The file, or its gzipped twin.
fn existing(path: PathBuf) -> Option<PathBuf> {
    [path.clone(), path.with_added_extension("gz")].into_iter().find(|path| path.is_file())
}
