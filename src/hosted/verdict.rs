//! The result of a game, as the server's own logs have it.

use std::collections::HashSet;
use std::path::Path;

use reasm_arena::scenario::Trial;
use reasm_base::files::{FileError, Lines};
use reasm_rules::logs::{Frame, PlayerFlags, RcgReader, TeamFaults};
use reasm_rules::protocol::{PlayMode, Side};
use serde::Deserialize;

use super::game_folder::GameFolder;
use super::{Trouble, is_swapped, named_side};
use crate::analysis::stats::Threat;
use crate::series::{Finished, Fixture};

/// `gone` is a team whose processes ended while the server ran on.
pub fn judge(
    fixture: Fixture,
    folder: &GameFolder,
    gone: Option<Side>,
) -> Result<Finished, Trouble> {
    let log = |extension| {
        folder.log(extension).ok_or_else(|| Trouble::Server(format!("left no .{extension}")))
    };
    let mut threat = Threat::default();
    let last =
        log("rcg").and_then(|path| last_frame(&path, &mut threat)).and_then(|last| {
            match last.mode {
                PlayMode::TimeOver => Ok(last),
                _ => Err(Trouble::Server(format!(
                    "stopped at cycle {}, before the final whistle",
                    last.time
                ))),
            }
        });
    let last = match (last, gone) {
        (Err(Trouble::Server(_)), Some(side)) => {
            Err(Trouble::Crashed(side, "ended before the final whistle".into()))
        }
        (last, _) => last,
    }?;

    let sides = Side::BOTH.map(|named| named_side(fixture, named).index());
    let teams = sides.map(|side| last.teams[side]);
    let faults = TeamFaults::read(&log("rcl")?, &refused_datagrams(folder)?).map_err(damaged)?;
    Ok(Finished {
        fixture,
        teams: teams.map(|team| team.name.to_string()),
        score: teams.map(|team| team.goals),
        cycles: last.time,
        penalties: last.penalties().map(|goals| sides.map(|side| goals[side])),
        swapped: is_swapped(fixture),
        threat: Some(sides.map(|side| threat.0[side])),
        faults: faults
            .first()
            .zip(faults.get(1))
            .map(|(left, right)| sides.map(|side| [left, right][side].faults)),
    })
}

/// How a trial ended, as `reasm serve --json` has printed it after its other words.
pub fn trial(folder: &GameFolder) -> Result<Trial, Trouble> {
    let output = std::fs::read_to_string(folder.output(None))?;
    let mut starts = output.rmatch_indices("\n{").map(|(start, _)| &output[start..]);
    let served = starts.find_map(|text| serde_json::from_str::<serde_json::Value>(text).ok());
    let trial = served.and_then(|served| Trial::deserialize(&served["trial"]).ok());
    trial.ok_or_else(|| Trouble::Server("stopped before the trial had ended".into()))
}

/// The datagrams that rcssserver has complained of.
fn refused_datagrams(folder: &GameFolder) -> Result<HashSet<String>, FileError> {
    let (mut output, mut refused) = (Lines::open(&folder.output(None))?, HashSet::new());
    while output.advance()? {
        let datagram =
            output.line().strip_prefix("Error parsing >").and_then(|rest| rest.strip_suffix('<'));
        refused.extend(datagram.map(|text| text.trim().to_owned()));
    }
    Ok(refused)
}

fn damaged(error: FileError) -> Trouble {
    Trouble::Server(format!("wrote a log that cannot be read: {error}"))
}

/// The last frame of a log, unless a player left before the end without being sent off.
fn last_frame(path: &Path, threat: &mut Threat) -> Result<Frame, Trouble> {
    let (mut reader, mut last) = (RcgReader::open(path).map_err(damaged)?, Frame::default());
    while let Some(frame) = reader.next_frame().map_err(damaged)? {
        let accounted_for = PlayerFlags::STAND | PlayerFlags::RED_CARD;
        let missing = frame.players.iter().find(|player| !player.flags.intersects(accounted_for));
        if let Some(player) = missing.filter(|_| frame.mode != PlayMode::TimeOver) {
            return Err(Trouble::Crashed(
                player.side,
                format!("lost player {} at cycle {}", player.unum, frame.time),
            ));
        }
        threat.watch(frame);
        last.clone_from(frame);
    }
    Ok(last)
}
