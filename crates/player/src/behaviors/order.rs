//! What an outside controller can tell a player to do, and the goals that do it.

use std::fmt;

use reasm_base::files::{find_name, suggestion};
use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{FIELD, MARGIN};
use reasm_mind::goal_tree::{Status, Subgoals};
use reasm_mind::network::Vocabulary;
use reasm_rules::protocol::{TEAM_SIZE, Unum};
use serde::{Deserialize, Serialize};

use super::{Actor, Delivery, KickChoice, Route, Task, moving, plain, stand_ready};

/// Something for a player to do in place of its own choices.
///
/// Places are `[x, y]` in metres from the centre spot, and the player's team attacks toward +x.
/// An order is over when it has been carried out, or turns out to be impossible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Order {
    /// Run to a place.
    GoTo([f64; 2]),
    /// Get to the ball, and kick it.
    Kick {
        /// The place to aim at.
        toward: [f64; 2],
        /// In metres per cycle; as much of it as one kick gives.
        speed: f64,
    },
    /// Get to the ball, and pass it to the teammate with this number.
    PassTo(u8),
    /// Run any behavior that a module could name, until it ends.
    Behavior {
        /// As in a network's file.
        name: String,
        /// The most cycles that it runs for, as many behaviors never end.
        cycles: u32,
    },
}

impl Order {
    /// The goal that carries the order out for the wearer of a number, or why there is none.
    pub(crate) fn task(&self, vocabulary: &Vocabulary, own: Unum) -> Result<Task, String> {
        match *self {
            Self::GoTo(place) => Ok(Task::Travel {
                route: Route::to(on_the_ground(place)?),
                cycles_left: Task::NO_LIMIT,
            }),
            Self::Kick { toward, speed } if speed.is_finite() && speed >= 0.0 => {
                Ok(Task::Deliver(Delivery::Toward(on_the_ground(toward)?, speed)))
            }
            Self::Kick { speed, .. } => Err(format!("a kick cannot have the speed {speed}")),
            Self::PassTo(unum) if unum != own && (1..=TEAM_SIZE as Unum).contains(&unum) => {
                Ok(Task::Deliver(Delivery::To(unum)))
            }
            Self::PassTo(unum) => Err(format!("no teammate of {own} has the number {unum}")),
            Self::Behavior { cycles: 0, .. } => Err("a behavior needs at least 1 cycle".into()),
            Self::Behavior { ref name, cycles } => match find_name(name, &vocabulary.behaviors) {
                Some(behavior) => Ok(Task::Timed { behavior, cycles_left: cycles }),
                None => Err(format!(
                    "unknown behavior `{name}`; {}",
                    suggestion(name, &vocabulary.behaviors)
                )),
            },
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GoTo([x, y]) => write!(f, "go to ({x:.1}, {y:.1})"),
            Self::Kick { toward: [x, y], speed } => {
                write!(f, "kick toward ({x:.1}, {y:.1}) at {speed:.1}")
            }
            Self::PassTo(unum) => write!(f, "pass to {unum}"),
            Self::Behavior { name, cycles } => write!(f, "{name} for {cycles} cycles"),
        }
    }
}

/// A place on the pitch or in its margin, which is as far as a player can go.
pub fn on_the_ground(place: [f64; 2]) -> Result<Point, String> {
    if FIELD.inflate(MARGIN, MARGIN).contains_inclusive(place.into()) {
        Ok(place.into())
    } else {
        Err(format!("the place ({:?}, {:?}) is off the ground", place[0], place[1]))
    }
}

impl Delivery {
    /// A pass is the best that the search finds, or failing that a plain kick at the teammate.
    pub fn plan(self, subgoals: &mut Subgoals<Task>) {
        if let Self::To(unum) = self {
            subgoals.offer(Some(1.0), |steps| {
                steps.extend([Task::Fetch, Task::Kick(KickChoice::PassTo(unum))]);
            });
        }
        subgoals.offer(Some(0.0), |steps| {
            steps.extend([Task::Fetch, Task::PlainKick { delivery: self, done: false }]);
        });
    }

    /// A teammate who has not been seen for long is taken to be at its place in the formation.
    pub fn plain_kick(self, actor: &mut Actor) -> Status {
        match self {
            Self::Toward(place, speed) => plain::kick_within_limit(actor, place, speed),
            Self::To(unum) => {
                let track = actor.situation.world.teammates.iter().find(|track| track.unum == unum);
                let place = track
                    .map_or_else(|| actor.situation.positioning().place_of(unum), |it| it.position);
                actor.actions.pass = Some((unum, place, true));
                plain::kick_to(actor, place)
            }
        }
    }
}

pub fn fetch(actor: &mut Actor) -> Status {
    if actor.situation.kicker().is_some() { Status::Completed } else { moving::intercept(actor) }
}

/// What a possessed player does between orders.
pub const AWAIT_ORDERS: Task = Task::Reflex("wait for orders", |actor| stand_ready(actor, None));
