//! The games of a series on the embedded simulator.

use reasm_arena::GameResult;
use reasm_sim::{Rules, frame_of};

use super::{Cancel, Finished, Fixture, Played, Staging};
use crate::analysis::stats::Threat;
use crate::records::{Outputs, finish};
use crate::team::Team;

/// Plays one game, for [`super::Series::play`]. The first team always plays on the left, so that a
/// game depends on its seed and not on its number.
pub fn play_simulated(
    teams: [&Team; 2],
    rules: &Rules,
    fixture: Fixture,
    files: Option<&Staging>,
    cancel: &Cancel,
) -> anyhow::Result<Played> {
    let outputs = Outputs {
        logs: files.and_then(Staging::logs),
        recordings: files.and_then(Staging::recordings),
    };
    let mut game = outputs.start(teams, rules, fixture.seed)?;
    let mut threat = Threat::default();
    while !game.is_over() {
        cancel.check()?;
        game.step();
        threat.watch(&frame_of(game.field()));
    }
    let GameResult { teams, score, penalties, cycles } = finish(game)?;
    let teams = teams.map(|name| name.to_string());
    Ok(Ok(Finished {
        fixture,
        teams,
        score,
        cycles,
        penalties,
        swapped: false,
        threat: Some(threat.0),
        faults: None,
    }))
}
