//! The tables of a game log and its command log. Places are in the log's frame.

use std::path::Path;

use reasm_base::files::FileError;
use reasm_rules::logs::{RcgReader, RclEntry, RclReader, Sender};
use serde_json::json;

use super::Rows;
use crate::analysis::stats::Observer;

/// A row for each frame, for each player in each frame, and for each event.
pub fn log(path: &Path) -> Result<[Rows; 3], FileError> {
    let mut reader = RcgReader::open(path)?;
    let (mut observer, mut mode) = (Observer::of_log(&reader), None);
    // What the oldest versions do not hold is null.
    let is_full = reader.version().has_full_state();
    let held = |value: f64| is_full.then_some(value);
    let [mut frames, mut players, mut events]: [Rows; 3] = Default::default();
    while let Some(frame) = reader.next_frame()? {
        let (cycle, stoppage, ball, [left, right]) =
            (frame.time, frame.stoppage, frame.ball, frame.teams);
        frames.push(json!({
            "cycle": cycle, "stoppage": stoppage, "mode": frame.mode.name(),
            "left_team": &*left.name, "right_team": &*right.name,
            "left_goals": left.goals, "right_goals": right.goals,
            "ball_x": ball.position.x, "ball_y": ball.position.y,
            "ball_vx": held(ball.velocity.x), "ball_vy": held(ball.velocity.y),
        }));
        for player in frame.playing() {
            players.push(json!({
                "cycle": cycle, "stoppage": stoppage, "player": format!("{}{}", player.side, player.unum),
                "type": is_full.then_some(player.kind), "x": player.position.x, "y": player.position.y,
                "vx": held(player.velocity.x), "vy": held(player.velocity.y), "body": player.body.to_degrees(),
                "neck": held(player.neck.to_degrees()), "stamina": held(player.stamina),
            }));
        }
        if let Some(touch) = observer.watch(frame) {
            let player = format!("{}{}", touch.side, touch.unum);
            events.push(json!({
                "cycle": touch.cycle, "kind": "touch", "name": touch.kind, "player": player,
                "x": touch.at.x, "y": touch.at.y,
            }));
        }
        if mode.replace(frame.mode) != Some(frame.mode) {
            let (name, place) = (frame.mode.name(), ball.position);
            events.push(
                json!({ "cycle": cycle, "kind": "mode", "name": name, "x": place.x, "y": place.y }),
            );
        }
    }
    // The report has these in the frame of the team that they are about.
    let judged = observer.report().events;
    let shots = judged.shots.iter().map(|shot| ("shot", json!(shot.outcome), shot.from));
    let losses = judged.losses.iter().map(|loss| ("loss", json!(loss.how), loss.from));
    for (kind, name, from) in shots.chain(losses) {
        let (player, sign) = (format!("{}{}", from.side, from.unum), from.side.sign());
        events.push(json!({
            "cycle": from.cycle, "kind": kind, "name": name, "player": player,
            "x": from.x * sign, "y": from.y * sign,
        }));
    }
    for goal in &judged.goals {
        let player = goal.scorer.map(|unum| format!("{}{unum}", goal.side));
        let name = format!("goal_{}", goal.side);
        events.push(json!({ "cycle": goal.cycle, "kind": "goal", "name": name, "player": player }));
    }
    Ok([frames, players, events])
}

/// A row for each command that a client sent.
pub fn commands(path: &Path) -> Result<Rows, FileError> {
    let (mut reader, mut rows) = (RclReader::open(path)?, Rows::default());
    while let Some(line) = reader.next_line()? {
        let RclEntry::Received { from, text } = line.entry else { continue };
        let (sender, team, number) = match from {
            Sender::Player { team, unum } => ("player", Some(team), Some(unum)),
            Sender::Coach { team } => ("coach", Some(team), None),
            Sender::Trainer => ("trainer", None, None),
        };
        for command in split(text) {
            let inside =
                command.strip_prefix('(').map_or(command, |it| it.strip_suffix(')').unwrap_or(it));
            let (name, arguments) = inside.split_once(' ').unwrap_or((inside, ""));
            rows.push(json!({
                "cycle": line.time, "stoppage": line.stoppage, "sender": sender, "team": team,
                "number": number, "name": name, "arguments": arguments.trim(),
            }));
        }
    }
    Ok(rows)
}

/// The commands of a datagram, well-formed or not. Brackets within quotes do not count.
fn split(datagram: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    let ends_command = move |letter| {
        is_quoted ^= letter == '"';
        depth += if is_quoted { 0 } else { i32::from(letter == '(') - i32::from(letter == ')') };
        letter == ')' && depth == 0 && !is_quoted
    };
    datagram.split_inclusive(ends_command).map(str::trim).filter(|command| !command.is_empty())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_datagram_splits_at_its_outermost_brackets() {
        let commands = Vec::from_iter(super::split("(dash (l 1) (r 2))(say \"a)(\") (bye"));
        assert_eq!(commands, ["(dash (l 1) (r 2))", "(say \"a)(\")", "(bye"]);
    }
}
