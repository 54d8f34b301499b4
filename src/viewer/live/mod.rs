//! A match on the embedded simulator that is played as the page watches, and takes its orders.

mod routes;

use std::time::{Duration, Instant};

use reasm_arena::Game;
use reasm_base::geometry::{Place, Point, Vector};
use reasm_player::{Brain, Intervention, Order, on_the_ground};
use reasm_rules::protocol::{Command, Cycle, PlayMode, Side};
use reasm_sim::{PlayerId, frame_of};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::footage::{Scene, figures};
use super::http::Fault;
use super::{Explanation, Shirt};
use crate::records::Records;
use crate::team::Watch;

const SPEEDS: std::ops::RangeInclusive<f64> = 0.25..=8.0;
/// Played at once, so that the page opens on teams that have come on to the pitch.
const LINE_UP_STEPS: u32 = 10;

/// Between two calls, the players have decided on what the field shows.
pub struct Live {
    game: Game<Records>,
    watches: [Watch; 2],
    reloads: [Reload; 2],
    /// Each player's last decision: its brain before and after, and its commands.
    decisions: Vec<Option<([Brain; 2], Vec<Command>)>>,
    paused: bool,
    speed: f64,
}

/// What has come of the edits to a team's files.
#[derive(Default, Serialize)]
struct Reload {
    /// When the last good ones took effect.
    cycle: Option<Cycle>,
    fault: Option<Fault>,
}

/// Places are in the game log's frame.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Control {
    Pause(bool),
    Speed(f64),
    Step,
    KickOff,
    MoveBall(Place),
    MovePlayer(Shirt, Place),
    Possess(Shirt),
    Queue(Shirt, Order),
    Clear(Shirt),
    HandBack(Shirt),
}

impl Live {
    pub fn new(game: Game<Records>, watches: [Watch; 2], paused: bool) -> Self {
        let (reloads, decisions) = Default::default();
        let mut live = Self { game, watches, reloads, decisions, paused, speed: 1.0 };
        live.think();
        for _ in 0..LINE_UP_STEPS {
            if live.game.field().mode == PlayMode::BeforeKickOff {
                live.step();
            }
        }
        live
    }

    fn brain(&self, id: PlayerId) -> Option<&Brain> {
        self.game.player(id)?.brain()
    }

    fn think(&mut self) {
        let before: Vec<_> = PlayerId::all().map(|id| self.brain(id).cloned()).collect();
        self.game.think();
        let decision = |(id, before): (PlayerId, Option<Brain>)| {
            let commands = self.game.commands_mut(id).filter(|it| !it.is_empty())?.clone();
            Some(([before?, self.brain(id)?.clone()], commands))
        };
        self.decisions = PlayerId::all().zip(before).map(decision).collect();
    }

    fn step(&mut self) {
        if !self.game.is_over() {
            self.game.advance();
        }
        if !self.game.is_over() {
            self.think();
        }
    }

    /// Takes in edited files, and steps if a step is due.
    fn tick(&mut self, due: &mut Instant) {
        Side::BOTH.into_iter().for_each(|side| self.reload(side));
        let now = Instant::now();
        if now >= *due {
            let step_ms = f64::from(self.game.field().server.simulator_step);
            *due = now.max(*due + Duration::from_secs_f64(step_ms / 1000.0 / self.speed));
            if !self.paused {
                self.step();
            }
        }
    }

    fn reload(&mut self, side: Side) {
        let Some(change) = self.watches[side.index()].poll() else { return };
        let reload = &mut self.reloads[side.index()];
        reload.fault = change.as_ref().err().map(Fault::from);
        match change {
            Ok(team) => {
                reload.cycle = Some(self.game.field().clock.cycle);
                self.game.intervene_all(side, &team.reload());
            }
            Err(error) => tracing::warn!("the earlier files stay in play: {error}"),
        }
    }

    fn obey(&mut self, control: Control) -> anyhow::Result<()> {
        let ground = |Place { x, y }| on_the_ground([x, y]).map_err(anyhow::Error::msg);
        let (simulator, clients) = self.game.trainer();
        match control {
            Control::Pause(paused) => self.paused = paused,
            Control::Speed(speed) => self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end()),
            Control::Step => {
                self.paused = true;
                self.step();
            }
            Control::KickOff => simulator.kick_off(clients),
            Control::MoveBall(to) => simulator.move_ball(ground(to)?, Vector::zero()),
            Control::MovePlayer(Shirt(id), to) => {
                simulator.move_player(id, ground(to)?, None, Some(Vector::zero()), clients);
            }
            Control::Possess(Shirt(id)) => self.game.intervene(id, &Intervention::Possess)?,
            Control::Clear(Shirt(id)) => self.game.intervene(id, &Intervention::Clear)?,
            Control::HandBack(Shirt(id)) => self.game.intervene(id, &Intervention::HandBack)?,
            Control::Queue(Shirt(id), mut order) => {
                if let Some(place) = place_in(&mut order) {
                    *place = self.turned(id, *place).into();
                }
                self.game.intervene(id, &Intervention::Queue(order))?;
            }
        }
        Ok(())
    }

    /// From the game log's frame into a player's, or back.
    fn turned(&self, id: PlayerId, place: [f64; 2]) -> Point {
        self.brain(id).map_or(place.into(), |brain| brain.world().in_server_frame(place.into()))
    }

    fn start(&self) -> Value {
        let behaviors = |side| {
            let brain = self.brain(PlayerId::new(side, 1)?)?;
            Some(brain.playbook().catalog.vocabulary.behaviors.clone())
        };
        json!({
            "page": "play",
            "teams": self.game.field().squads.map(|squad| squad.name),
            "behaviors": Side::BOTH.map(behaviors),
            "top_speed": self.game.field().server.ball_speed_max,
        })
    }

    fn state(&self, watched: Option<Shirt>) -> Value {
        let (field, frame) = (self.game.field(), frame_of(self.game.field()));
        let orders_of = |id| {
            let possession = Some(self.brain(id)?.possession()).filter(|it| it.is_possessed())?;
            let orders = possession.orders().cloned().map(|mut order| {
                let to = place_in(&mut order).map(|place| {
                    *place = self.turned(id, *place).into();
                    Place::from(Point::from(*place))
                });
                json!({ "name": order.to_string(), "to": to })
            });
            Some((Shirt(id).to_string(), orders.collect()))
        };
        let mind = watched.and_then(|Shirt(id)| {
            let (brains, commands) = self.decisions[id.index()].as_ref()?;
            Some(Explanation::new(id, field.clock, brains.each_ref(), commands))
        });
        json!({
            "cycle": field.clock.cycle,
            "stoppage": field.clock.stoppage,
            "scene": Scene::of(&frame, 0),
            "figures": Vec::from_iter(figures(&frame, &field.server)),
            "paused": self.paused,
            "speed": self.speed,
            "possessed": Map::from_iter(PlayerId::all().filter_map(orders_of)),
            "reloads": self.reloads,
            "mind": mind,
        })
    }
}

fn place_in(order: &mut Order) -> Option<&mut [f64; 2]> {
    match order {
        Order::GoTo(place) | Order::Kick { toward: place, .. } => Some(place),
        _ => None,
    }
}
