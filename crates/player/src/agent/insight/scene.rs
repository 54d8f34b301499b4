//! What a player believed and weighed, in the game log's frame.

use reasm_base::geometry::{Angle, Place, Point, Polar, Vector};
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::{Side, Unum};
use serde::Serialize;

use crate::agent::Brain;
use crate::belief::World;
use crate::evaluate::{KickType, Link};
use crate::search::Candidates;
use crate::situation::Situation;

#[derive(Clone, Serialize)]
pub struct Belief {
    #[serde(rename = "self")]
    own: Own,
    ball: Ball,
    players: Vec<Other>,
    offside_x: f64,
    /// Its place in the formation.
    home: Place,
}

#[derive(Clone, Serialize)]
struct Own {
    #[serde(flatten)]
    place: Place,
    body: f64,
    face: f64,
    view: f64,
    stamina: f64,
}

#[derive(Clone, Serialize)]
struct Ball {
    #[serde(flatten)]
    place: Place,
    vx: f64,
    vy: f64,
    age: u32,
}

#[derive(Clone, Serialize)]
struct Other {
    player: String,
    #[serde(flatten)]
    place: Place,
    age: u32,
}

#[derive(Clone, Serialize)]
pub struct Steering {
    job: &'static str,
    directions: Vec<f64>,
    interest: Vec<f32>,
    danger: Vec<f32>,
    heading: Option<f64>,
}

#[derive(Clone, Serialize)]
pub struct WeighedKick {
    pub kind: &'static str,
    #[serde(flatten)]
    pub target: Place,
    pub receiver: Option<Unum>,
    pub success: f64,
    pub gain: Option<f64>,
    pub risk: Option<f64>,
    worth: Option<f64>,
    pub best: bool,
    /// The best kicks after it, if the search followed it.
    pub then: Vec<LaterKick>,
}

#[derive(Clone, Serialize)]
pub struct LaterKick {
    pub kind: &'static str,
    #[serde(flatten)]
    target: Place,
    pub receiver: Option<Unum>,
    success: f64,
}

/// Where a player off the ball was bound.
#[derive(Clone, Serialize)]
pub struct Placing {
    wanted: Place,
    place: Place,
    stake: Option<f64>,
}

impl Placing {
    pub(super) fn of(brain: &Brain) -> Option<Self> {
        let (world, placed) = (brain.world(), brain.placed()?);
        Some(Self {
            wanted: place(world, placed.wanted),
            place: place(world, placed.aim),
            stake: placed.stake,
        })
    }
}

fn place(world: &World, believed: Point) -> Place {
    world.in_server_frame(believed).into()
}

fn degrees(world: &World, believed: Angle) -> f64 {
    let along = world.in_server_frame(Vector::polar(1.0, believed).to_point());
    along.to_vector().direction().to_degrees()
}

impl Belief {
    pub(super) fn of(situation: &Situation) -> Self {
        let world = situation.world;
        let (me, ball, side) = (&world.me, &world.ball, world.identity.side);
        let squads: [(_, Side); 2] = [(&world.teammates, side), (&world.opponents, side.other())];
        let players = squads.into_iter().flat_map(|(squad, side)| {
            squad.iter().map(move |track| Other {
                player: format!("{side}{}", track.unum),
                place: place(world, track.position),
                age: track.age,
            })
        });
        let Place { x: vx, y: vy } = place(world, ball.velocity().to_point());
        Self {
            own: Own {
                place: place(world, me.position),
                body: degrees(world, me.body),
                face: degrees(world, me.face()),
                view: view_angle(situation.server, me.sensed.view_width).to_degrees(),
                stamina: me.stamina.level,
            },
            ball: Ball { place: place(world, ball.position()), vx, vy, age: ball.age },
            players: players.collect(),
            offside_x: place(world, Point::new(situation.offside_line(), 0.0)).x,
            home: place(world, situation.positioning().home()),
        }
    }
}

impl Steering {
    pub(super) fn of(brain: &Brain) -> Option<Self> {
        let world = brain.world();
        let (steered, maps, heading) = brain.steering().this_step(world)?;
        let directions = Angle::evenly_spaced(steered.directions as u32);
        Some(Self {
            job: steered.job.name(),
            directions: directions.map(|direction| degrees(world, direction)).collect(),
            interest: maps.interest[..steered.directions].to_vec(),
            danger: maps.danger[..steered.directions].to_vec(),
            heading: heading.map(|heading| degrees(world, heading.direction.direction())),
        })
    }
}

impl WeighedKick {
    pub(super) fn all(situation: &Situation) -> Vec<Self> {
        use KickType::{Clearance, Dribble, Pass, Shot};
        let mut all = Vec::new();
        let later = |link: &Link| LaterKick {
            kind: link.kind.subject().name(),
            target: place(situation.world, link.target),
            receiver: link.receiver,
            success: link.success,
        };
        for kind in [Shot, Pass, Dribble, Clearance] {
            let mut candidates = Candidates::listing();
            let mut best = situation.search(kind, &mut candidates);
            for (kick, is_appraised) in candidates.listed.into_iter().flatten() {
                let outlook = is_appraised.then_some(kick.outlook);
                all.push(Self {
                    kind: kind.subject().name(),
                    then: kick.then.iter().flatten().map(later).collect(),
                    target: place(situation.world, kick.target),
                    receiver: kick.receiver,
                    success: kick.outlook.success,
                    gain: outlook.map(|outlook| outlook.gain),
                    risk: outlook.map(|outlook| outlook.risk),
                    worth: outlook.map(|outlook| outlook.worth(situation.tuning)),
                    best: best.take_if(|it| is_appraised && it.velocity == kick.velocity).is_some(),
                });
            }
        }
        all
    }
}
