//! The records of JSON game logs.
//!
//! rcssserver 19 writes `{"show":{"time":1,…}}`. Versions 17 and 18 write `{"type":"show","time":1,…}`,
//! and also nest the parameters, the teams and the counters otherwise.

use std::collections::BTreeMap;

use reasm_base::geometry::{Angle, Point, Vector};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::{Error, Value};

use crate::logs::rcg::version::Record;
use crate::logs::{Frame, LoggedParams, PlayerFlags, ShownPlayer, TeamScore};
use crate::protocol::sexpr::LARGEST_NUMBER;
use crate::protocol::{
    CommandCounts, Cycle, ParameterTable, PlayMode, Side, TeamName, TrueBall, Unum,
};

/// Applies one item of the array. Those of other kinds, such as `msg`, are skipped unread: the
/// server does not escape them properly.
pub(super) fn read_object(
    object: &str,
    params: &mut LoggedParams,
    frame: &mut Frame,
) -> Result<Record, Error> {
    let kind = if is_flat(object) { quoted(object, 1) } else { quoted(object, 0) };
    match kind {
        "show" => {
            let Show { time, stime, ball, players } = body(object)?;
            check_sizes([ball.x, ball.y, ball.vx, ball.vy])?;
            frame.time = time;
            frame.ball = TrueBall {
                position: Point::new(ball.x, ball.y),
                velocity: Vector::new(ball.vx, ball.vy),
            };
            frame.players.iter_mut().for_each(|player| player.flags = PlayerFlags::empty());
            for player in players {
                frame.set_player(player.shown()?);
            }
            return Ok(Record::Show { stoppage: Some(stime) });
        }
        "playmode" => {
            let Mode { mode } = body(object)?;
            frame.mode = PlayMode::from_name(&mode)
                .ok_or_else(|| Error::custom(format!("unknown play mode `{mode}`")))?;
        }
        "team" => {
            let [left, right] = match body(object)? {
                Teams { l: Some(left), r: Some(right), .. } => [left, right],
                Teams { teams: Some(both), .. } => both,
                _ => return Err(Error::custom("a team is missing")),
            };
            frame.teams = [left.score()?, right.score()?];
        }
        "server_param" => params.server = table(object)?,
        "player_param" => params.player = table(object)?,
        "player_type" => params.add_type(table(object)?),
        _ => {}
    }
    Ok(Record::Other)
}

/// Refuses a number that a text log may not hold either.
fn check_sizes(numbers: impl IntoIterator<Item = f64>) -> Result<(), Error> {
    match numbers.into_iter().find(|number| number.abs() > LARGEST_NUMBER) {
        Some(number) => Err(Error::custom(format!("{number:e} is beyond ±{LARGEST_NUMBER:e}"))),
        None => Ok(()),
    }
}

/// One of the texts in quotes, counted from 0.
fn quoted(object: &str, index: usize) -> &str {
    object.split('"').nth(2 * index + 1).unwrap_or_default()
}

/// Whether the record is one of rcssserver 17 or 18.
fn is_flat(object: &str) -> bool {
    quoted(object, 0) == "type"
}

/// A flat record itself, or else the value of its only key.
fn body<Body: DeserializeOwned>(object: &str) -> Result<Body, Error> {
    if is_flat(object) {
        return serde_json::from_str(object);
    }
    let keyed: BTreeMap<String, Body> = serde_json::from_str(object)?;
    keyed.into_values().next().ok_or_else(|| Error::custom("the record is empty"))
}

fn table<Table: ParameterTable>(object: &str) -> Result<Table, Error> {
    let mut table = Table::default();
    let mut entries: BTreeMap<String, Value> = body(object)?;
    if let Some(Value::Object(nested)) = entries.remove("params") {
        entries.extend(nested);
    }
    for (name, value) in entries {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        table.set_if_known(&name, &text).map_err(Error::custom)?;
    }
    Ok(table)
}

#[derive(Deserialize)]
struct Mode {
    mode: String,
}

#[derive(Deserialize)]
struct Teams {
    l: Option<Team>,
    r: Option<Team>,
    /// In a flat record: left, then right.
    teams: Option<[Team; 2]>,
}

#[derive(Deserialize)]
struct Team {
    name: Option<String>,
    score: u32,
    #[serde(default)]
    pen_score: u32,
    #[serde(default)]
    pen_miss: u32,
}

impl Team {
    fn score(self) -> Result<TeamScore, Error> {
        let name = self.name.unwrap_or_default();
        Ok(TeamScore {
            name: TeamName::from(&name)
                .map_err(|_| Error::custom(format!("the name `{name}` is too long")))?,
            goals: self.score,
            penalties_scored: self.pen_score,
            penalties_missed: self.pen_miss,
        })
    }
}

#[derive(Deserialize)]
struct Show {
    time: Cycle,
    #[serde(default)]
    stime: u32,
    ball: Ball,
    players: Vec<Player>,
}

#[derive(Deserialize)]
struct Ball {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
}

/// The server leaves out only the arm, the focus point and the attention. librcsc leaves out more.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Player {
    side: char,
    unum: Unum,
    r#type: i32,
    state: u32,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    body: f64,
    neck: f64,
    px: Option<f64>,
    py: Option<f64>,
    vq: char,
    vw: f64,
    fdist: f64,
    fdir: f64,
    stamina: f64,
    effort: f64,
    recovery: f64,
    capacity: Option<f64>,
    fside: Option<char>,
    fnum: Option<Unum>,
    #[serde(flatten)]
    counts: CommandCounts,
    /// Where a flat record has them.
    count: Option<CommandCounts>,
}

impl Player {
    fn shown(self) -> Result<ShownPlayer, Error> {
        let side_of = |letter: char| Side::from_name(letter.encode_utf8(&mut [0; 4]));
        let side = side_of(self.side).filter(|&side| Frame::index(side, self.unum).is_some());
        let side = side.ok_or_else(|| {
            Error::custom(format!("there is no player {:?} {}", self.side, self.unum))
        })?;
        check_sizes([self.x, self.y, self.vx, self.vy, self.body, self.neck, self.vw])?;
        check_sizes([self.fdist, self.fdir, self.stamina, self.effort, self.recovery])?;
        check_sizes([self.px, self.py, self.capacity].into_iter().flatten())?;
        let absent = ShownPlayer::absent(side, self.unum);
        Ok(ShownPlayer {
            kind: self.r#type,
            flags: PlayerFlags::from_bits_retain(self.state),
            position: Point::new(self.x, self.y),
            velocity: Vector::new(self.vx, self.vy),
            body: Angle::degrees(self.body),
            neck: Angle::degrees(self.neck),
            pointing_at: self.px.zip(self.py).map(Point::from),
            high_quality: self.vq != 'l',
            view_angle: Angle::degrees(self.vw),
            focus_distance: self.fdist,
            focus_direction: Angle::degrees(self.fdir),
            stamina: self.stamina,
            effort: self.effort,
            recovery: self.recovery,
            stamina_capacity: self.capacity.unwrap_or(absent.stamina_capacity),
            attention: self.fside.and_then(side_of).zip(self.fnum),
            counts: self.count.unwrap_or(self.counts),
            ..absent
        })
    }
}
