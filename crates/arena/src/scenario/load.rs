//! Reads a scenario file.

use reasm_base::files::{Document, FileError, Source, Table, Value, nearest_name, suggestion};
use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH, MARGIN};
use reasm_base::geometry::{Angle, Area, Point, Polar, Vector};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE, Unum};
use reasm_sim::{PlayerId, Rules};

use super::ending::{EXAMPLES, Ending};
use super::{BallSetup, Condition, PlayerSetup, Scenario};

pub(super) const FORMAT_VERSION: u64 = 1;
/// Long enough for a player to have looked all round twice with its widest view.
const DEFAULT_WARM_UP: u32 = 12;
const DEFAULT_CYCLES: u32 = 100;
/// Far above any match, and far below what overflows a count.
const MOST_CYCLES: u64 = 10_000_000;
/// Several times what the default rules let the ball reach.
const FASTEST: f64 = 20.0;
/// The most positions, or targets, of the ball.
const LONGEST_GRID: usize = 1000;
/// For suggestions; `_r` goes wherever `_l` does.
const MODES: [&str; 8] = [
    "play_on",
    "kick_off_l",
    "kick_in_l",
    "corner_kick_l",
    "goal_kick_l",
    "free_kick_l",
    "indirect_free_kick_l",
    "penalty_setup_l",
];

impl Scenario {
    const KEYS: &[&str] = &[
        "mode", "time", "score", "cycles", "warm_up", "rules", "ball", "left", "right", "success",
        "failure",
    ];

    /// Whether a file has one of the two tables that every scenario needs, and no other kind has.
    pub fn resembles(source: &Source) -> bool {
        let is_telling = |key: &str| {
            key.eq_ignore_ascii_case("ball") || nearest_name(key, ["success"]).is_some()
        };
        Document::parse(source).is_ok_and(|document| {
            document.top().all_entries().iter().any(|entry| is_telling(entry.key()))
        })
    }

    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::KEYS)?;
        let count = |value: Value, least| Ok(value.whole(least..=MOST_CYCLES)? as u32);
        let rules = rules(&root)?;
        let success = root.require("success")?;
        let scenario = Self {
            mode: root.read("mode", mode)?.unwrap_or(PlayMode::PlayOn),
            time: root.read("time", |it| count(it, 0))?.unwrap_or(0),
            score: root.read("score", |it| it.array(|goals| count(goals, 0)))?.unwrap_or_default(),
            cycles: root.read("cycles", |it| count(it, 1))?.unwrap_or(DEFAULT_CYCLES),
            warm_up: root.read("warm_up", |it| count(it, 0))?.unwrap_or(DEFAULT_WARM_UP),
            ball: ball(root.require("ball")?)?,
            players: players(&root, &rules)?,
            success: condition(success)?,
            failure: root
                .read("failure", condition)?
                .unwrap_or(Condition { on: vec![Ending::Stoppage], ball_within: None }),
            rules,
        };
        if scenario.success == Condition::default() {
            return Err(success.error("nothing counts as success; give `on` or `ball_within`"));
        }
        Ok(scenario)
    }
}

/// The server's defaults, except that every player is of the standard type.
fn rules(root: &Table) -> Result<Rules, FileError> {
    let mut rules = Rules::default();
    rules.player.allow_mult_default_type = true;
    let Some(table) = root.get("rules") else { return Ok(rules) };
    for entry in table.entries()? {
        let text = match entry.boolean() {
            Ok(switch) => switch.to_string(),
            Err(_) if entry.is_number() => entry.finite()?.to_string(),
            Err(_) => entry.text()?.to_owned(),
        };
        rules.set_named(entry.key(), &text).map_err(|error| entry.key_error(error))?;
    }
    rules.check().map_err(|error| table.error(error))?;
    Ok(rules)
}

fn mode(value: Value) -> Result<PlayMode, FileError> {
    let name = value.text()?.trim().to_ascii_lowercase();
    match PlayMode::from_name(&name) {
        Some(PlayMode::BeforeKickOff | PlayMode::TimeOver) => {
            Err(value.refused("a mode in which the match is on"))
        }
        Some(mode) => Ok(mode),
        None => Err(value
            .error(format!("unknown play mode `{name}`"))
            .with_help(suggestion(&name, MODES))),
    }
}

fn point(value: Value) -> Result<Point, FileError> {
    // A player may overrun the ground's edge by a step before the referee puts it back.
    let ([x, y], room) = (value.array(Ok)?, 2.0 * MARGIN);
    let within = |value: Value, half: f64| value.number(-half - room..=half + room);
    Ok(Point::new(within(x, HALF_LENGTH)?, within(y, HALF_WIDTH)?))
}

/// One point, or a list of them.
fn points(value: Value) -> Result<Vec<Point>, FileError> {
    let items = value.list()?;
    match items.first() {
        _ if items.len() > LONGEST_GRID => {
            Err(value.error(format!("more than {LONGEST_GRID} points")))
        }
        Some(first) if !first.is_number() => items.into_iter().map(point).collect(),
        _ => Ok(vec![point(value)?]),
    }
}

fn velocity(table: &Table) -> Result<Vector, FileError> {
    let Some(value) = table.get("velocity") else { return Ok(Vector::zero()) };
    value.array(|part| part.number(-FASTEST..=FASTEST)).map(Vector::from)
}

fn ball(value: Value) -> Result<BallSetup, FileError> {
    let table = value.table(&["position", "velocity", "toward", "speed", "jitter"])?;
    let positions = points(table.require("position")?)?.into_iter();
    let starts = match (table.get("toward").or(table.get("speed")), table.get("velocity")) {
        (Some(aimed), Some(_)) => {
            return Err(aimed.key_error("give `velocity`, or `toward` with `speed`, not both"));
        }
        (Some(_), None) => {
            let (targets, speed) =
                (points(table.require("toward")?)?, table.require("speed")?.number(0.0..=FASTEST)?);
            positions
                .flat_map(|from| targets.iter().map(move |&to| (from, (to - from).resized(speed))))
                .collect()
        }
        (None, _) => positions.zip(std::iter::repeat(velocity(&table)?)).collect(),
    };
    Ok(BallSetup { starts, jitter: table.number_or("jitter", 0.0..=HALF_LENGTH, 0.0)? })
}

fn players(root: &Table, rules: &Rules) -> Result<Vec<PlayerSetup>, FileError> {
    let mut players: Vec<PlayerSetup> = Vec::new();
    for (side, key) in [(Side::Left, "left"), (Side::Right, "right")] {
        for value in root.list(key)? {
            let table = value.table(&[
                "unum", "position", "velocity", "body", "stamina", "jitter", "standing",
            ])?;
            let number = table.require("unum")?;
            let unum = number.whole(1..=TEAM_SIZE as u64)? as Unum;
            let id =
                PlayerId::new(side, unum).filter(|&id| players.iter().all(|other| other.id != id));
            players.push(PlayerSetup {
                id: id.ok_or_else(|| {
                    number.error(format!("the {key} team has two of number {unum}"))
                })?,
                position: point(table.require("position")?)?,
                velocity: velocity(&table)?,
                body: table.read("body", |it| it.number(-360.0..=360.0))?.map(Angle::degrees),
                stamina: table.read("stamina", |it| it.number(0.0..=rules.server.stamina_max))?,
                jitter: table.number_or("jitter", 0.0..=HALF_LENGTH, 0.0)?,
                standing: table.read("standing", Value::boolean)?.unwrap_or(false),
            });
        }
    }
    Ok(players)
}

fn condition(value: Value) -> Result<Condition, FileError> {
    let table = value.table(&["on", "ball_within"])?;
    let event = |value: Value| {
        let name = value.text()?;
        let unknown =
            || value.error(format!("unknown event `{name}`")).with_help(suggestion(name, EXAMPLES));
        Ending::from_name(name).ok_or_else(unknown)
    };
    let area = |value: Value| value.array::<_, 2>(point).map(Area::from_points);
    let names = table.read("on", Value::one_or_more)?.unwrap_or_default();
    Ok(Condition {
        on: names.into_iter().map(event).collect::<Result<_, _>>()?,
        ball_within: table.read("ball_within", area)?,
    })
}
