//! Who wrote a librcsc `.ocl` log, which only its file name and its content can tell.

use std::path::Path;

use reasm_base::files::FileError;
use reasm_rules::protocol::{Message, TeamName, Unum};

use super::{AgentKind, RecordingReader};

/// The kind of agent and its team's name.
///
/// librcsc names the file `TEAM-NUMBER.ocl`. In a renamed one, the team in which the player sees
/// its own number is the other team.
pub fn ocl_identity(path: &Path) -> Result<(AgentKind, TeamName), FileError> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let named = file_name.rsplit_once('-').and_then(|(team, _)| TeamName::from(team).ok());
    let mut reader = RecordingReader::open(path)?;
    let (mut kind, mut own_unum) = (AgentKind::Player, None);
    // Per team in sight: whether it has a player with this one's number, and so is the other team.
    let mut teams: Vec<(TeamName, bool)> = Vec::new();
    while let Some(event) = reader.next_event()? {
        match event.text.parse() {
            Ok(Message::CoachInit { .. }) => kind = AgentKind::Coach,
            Ok(Message::Init { unum, .. }) => {
                own_unum = Some(unum);
                kind = if unum == GOALIE { AgentKind::Goalie } else { kind };
            }
            Ok(Message::See(see)) => {
                for (team, unum) in
                    see.players.iter().filter_map(|seen| Some((seen.team?, seen.unum)))
                {
                    if Some(team) == named {
                        return Ok((kind, team));
                    }
                    let is_other = unum.is_some() && unum == own_unum;
                    match teams.iter().position(|known| known.0 == team) {
                        Some(place) => teams[place].1 |= is_other,
                        None if teams.len() < 2 => teams.push((team, is_other)),
                        None => {}
                    }
                }
            }
            _ => {}
        }
    }
    let name = match teams[..] {
        [(own, false), (_, true)] | [(_, true), (own, false)] => Some(own),
        [(only, false)] => named.or(Some(only)),
        _ => named,
    };
    name.map(|name| (kind, name)).ok_or_else(|| {
        FileError::new(path.display(), "does not show which team it is of")
            .with_help("name it TEAM-NUMBER.ocl, as librcsc does")
    })
}

/// The goalie joins first in every librcsc team.
const GOALIE: Unum = 1;
