//! A set play's file: who stands where, and who then runs and kicks where.

use reasm_base::files::{Document, FileError, Source, Table, Value};
use reasm_base::geometry::Point;
use reasm_mind::network::{Condition, Network, Vocabulary};
use reasm_rules::protocol::TEAM_SIZE;

use crate::formation::{Formation, read_point};

const FORMAT_VERSION: u64 = 1;
const MAX_STEPS: usize = 32;
const MAX_CYCLES: u64 = 1000;
const USUAL_PATIENCE: u32 = 70;
const USUAL_CYCLES: u32 = 40;
/// A kick is as hard as the ball can go unless its step gives a speed, which may be up to this.
const FASTEST_KICK: f64 = 10.0;
const USUAL_LEAST_SUCCESS: f64 = 0.8;
/// The step that waits for a pass.
pub const RECEIVE: &str = "receive";

#[derive(Clone, Debug)]
pub struct SetPlay {
    pub trigger: Condition,
    pub abort: Option<Condition>,
    /// Whether its places are flipped while the ball is at negative y.
    pub mirrors: bool,
    /// Whether its places count from the ball, and not from the centre spot.
    pub is_relative: bool,
    /// The most steps for which the leader waits for the others to take their places.
    pub patience: u32,
    /// The most steps that it takes from then on.
    pub cycles: u32,
    /// The first is the leader's, who has the ball.
    pub roles: Vec<PlayRole>,
}

#[derive(Clone, Debug)]
pub struct PlayRole {
    pub name: String,
    /// Who may have it.
    pub players: [bool; TEAM_SIZE],
    /// Where it waits. The leader waits at the ball.
    pub at: Option<Point>,
    pub steps: Vec<PlayStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlayStep {
    GoTo(Point),
    Wait(u32),
    Receive,
    /// To a role, by its place in the file.
    PassTo(usize),
    /// To the first of these roles that a pass is likely enough to reach.
    PassIfSafe {
        roles: Vec<usize>,
        least_success: f64,
    },
    KickTo {
        place: Point,
        speed: f64,
    },
    Behavior {
        behavior: usize,
        cycles: Option<u32>,
    },
}

impl SetPlay {
    /// The keys at the top of a set play's file.
    pub const KEYS: &[&str] =
        &["trigger", "abort", "propositions", "mirror", "relative", "patience", "cycles", "role"];

    /// Its formulas may name the propositions of the team's network.
    pub fn parse(
        source: &Source,
        network: &Network,
        vocabulary: &Vocabulary,
        formation: &Formation,
    ) -> Result<Self, FileError> {
        let document = Document::parse(source)?;
        let root = document.root(FORMAT_VERSION, Self::KEYS)?;
        let condition = |it| network.condition(source, vocabulary, root.get("propositions"), it);
        let listed = root.require("role")?;
        let tables = listed.each(|role| role.table(&["name", "players", "at", "steps"]))?;
        if !(1..=TEAM_SIZE).contains(&tables.len()) {
            return Err(listed.key_error(format!("a set play has from 1 to {TEAM_SIZE} roles")));
        }
        let mut names: Vec<&str> = Vec::new();
        for table in &tables {
            let value = table.require("name")?;
            let name = value.text()?.trim();
            if names.iter().any(|other| other.eq_ignore_ascii_case(name)) {
                return Err(value.error(format!("there is already a role named `{name}`")));
            }
            names.push(name);
        }
        let reader = RoleReader { names: &names, vocabulary, formation };
        let roles = tables.iter().enumerate().map(|(own, table)| reader.role(own, table));
        let roles: Vec<_> = roles.collect::<Result<_, _>>()?;
        if let Some(rivals) = too_few_players_for(&roles) {
            let names = Vec::from_iter(rivals.iter().map(|role| names[*role])).join("`, `");
            let last = &tables[rivals[rivals.len() - 1]];
            let place = last.get("players").unwrap_or(last.require("name")?);
            return Err(place.error(format!("too few players may have the roles `{names}`")));
        }
        Ok(Self {
            trigger: condition(root.require("trigger")?)?,
            abort: root.read("abort", condition)?,
            mirrors: root.read("mirror", Value::boolean)?.unwrap_or(true),
            is_relative: root.read("relative", Value::boolean)?.unwrap_or(false),
            patience: root.read("patience", |it| count(it, 0))?.unwrap_or(USUAL_PATIENCE),
            cycles: root.read("cycles", |it| count(it, 1))?.unwrap_or(USUAL_CYCLES),
            roles,
        })
    }
}

/// Some roles that are more than all the players who may have any of them.
fn too_few_players_for(roles: &[PlayRole]) -> Option<Vec<usize>> {
    let group = |bits: u32| Vec::from_iter((0..roles.len()).filter(|role| bits >> role & 1 == 1));
    (1..1 << roles.len()).map(group).find(|group| {
        let may_play = |player: &usize| group.iter().any(|role| roles[*role].players[*player]);
        (0..TEAM_SIZE).filter(may_play).count() < group.len()
    })
}

fn count(value: Value, least: u64) -> Result<u32, FileError> {
    Ok(value.whole(least..=MAX_CYCLES)? as u32)
}

struct RoleReader<'a> {
    names: &'a [&'a str],
    vocabulary: &'a Vocabulary,
    formation: &'a Formation,
}

impl RoleReader<'_> {
    fn role(&self, own: usize, table: &Table) -> Result<PlayRole, FileError> {
        let at = match (own, table.get("at")) {
            (0, None) => None,
            (0, Some(at)) => {
                return Err(at.key_error("the first role is at the ball, and has no `at`"));
            }
            _ => Some(read_point(table.require("at")?)?),
        };
        let steps = table.list("steps")?;
        if let Some(extra) = steps.get(MAX_STEPS) {
            return Err(extra.error(format!("a role has at most {MAX_STEPS} steps")));
        }
        let players = table.read("players", |list| self.formation.named_players(list))?;
        Ok(PlayRole {
            name: self.names[own].into(),
            players: players.unwrap_or(std::array::from_fn(|player| player > 0 || own == 0)),
            at,
            steps: steps.into_iter().map(|step| self.step(own, step)).collect::<Result<_, _>>()?,
        })
    }

    fn step(&self, own: usize, step: Value) -> Result<PlayStep, FileError> {
        const KINDS: [&str; 5] = ["go_to", "wait", "pass_to", "kick_to", "behavior"];
        let behavior = |name: Value| name.one_of("behavior", &self.vocabulary.behaviors);
        if step.is_text() {
            return Ok(match step.text()?.trim().eq_ignore_ascii_case(RECEIVE) {
                true => PlayStep::Receive,
                false => PlayStep::Behavior { behavior: behavior(step)?, cycles: None },
            });
        }
        let table = step.table(&[&KINDS[..], &["speed", "cycles", "least_success"]].concat())?;
        let Some((kind, value)) = KINDS.into_iter().find_map(|kind| Some((kind, table.get(kind)?)))
        else {
            return Err(step.error(format!("a step has one of the keys {}", KINDS.join(", "))));
        };
        let extra = match kind {
            "kick_to" => "speed",
            "behavior" => "cycles",
            "pass_to" => "least_success",
            _ => kind,
        };
        if let Some(odd) = step
            .entries()?
            .into_iter()
            .find(|it| ![kind, extra].iter().any(|key| it.key().eq_ignore_ascii_case(key)))
        {
            return Err(
                odd.key_error(format!("a step with `{kind}` cannot have `{}` too", odd.key()))
            );
        }
        let receiver = |name: Value| match name.one_of("role", self.names)? {
            role if role == own => Err(name.error("a role cannot pass to itself")),
            role => Ok(role),
        };
        Ok(match kind {
            "go_to" => PlayStep::GoTo(read_point(value)?),
            "wait" => PlayStep::Wait(count(value, 1)?),
            "pass_to" if value.is_text() && table.get(extra).is_none() => {
                PlayStep::PassTo(receiver(value)?)
            }
            "pass_to" => {
                let names = value.one_or_more()?;
                if names.is_empty() {
                    return Err(value.refused("one role or more"));
                }
                PlayStep::PassIfSafe {
                    roles: names.into_iter().map(receiver).collect::<Result<_, _>>()?,
                    least_success: table.number_or(extra, 0.0..=1.0, USUAL_LEAST_SUCCESS)?,
                }
            }
            "kick_to" => PlayStep::KickTo {
                place: read_point(value)?,
                speed: table.number_or("speed", 0.0..=FASTEST_KICK, FASTEST_KICK)?,
            },
            _ => PlayStep::Behavior {
                behavior: behavior(value)?,
                cycles: table.read("cycles", |it| count(it, 1))?,
            },
        })
    }
}
