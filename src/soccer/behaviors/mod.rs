//! What a module of the network can name. Each behavior is a goal for the tree.

mod custom;
mod keeping;
mod label;
mod moving;
mod offering;
mod on_ball;
mod order;
pub(super) mod plain;
mod route;
mod set_piece;
mod table;
mod task;

use super::situation::Situation;
use super::skills::Orders;
use super::skills::run::{Legs, Pace};
use super::steering::{Helm, Job};
use crate::geometry::{Angle, Point};
use crate::mind::goal_tree::Status;
use crate::protocol::BodyCommand;
use on_ball::KickKind;
pub use order::{Order, on_the_ground};
pub use route::{Hurdle, Route};
pub use table::BEHAVIORS;
pub use task::Task;

/// What goals see and write in one cycle.
pub struct Turn<'a, 'w> {
    pub situation: &'a Situation<'w>,
    pub helm: &'a mut Helm,
    pub orders: Orders,
}

impl<'w> Turn<'_, 'w> {
    fn legs(&self, pace: Pace) -> Legs<'w> {
        Legs::new(self.situation.world, &self.situation.tuning.run, pace)
    }

    /// A step of a steered run to a place.
    fn run_to(&mut self, job: Job, place: Point, pace: Pace) -> Status {
        let (aim, speed) = self.helm.run(self.situation, job, place);
        self.act(self.legs(pace).slowed(speed).run_to(aim))
    }

    fn act(&mut self, command: BodyCommand) -> Status {
        self.orders.body = Some(command);
        Status::Active
    }

    /// All but playing the ball gives way to leaving the zone of illegal defence in time.
    pub fn leave_zone_in_time(&mut self) {
        use BodyCommand::{Catch, Kick, Tackle};
        let plays_ball = matches!(self.orders.body, Some(Kick { .. } | Tackle { .. } | Catch(_)));
        if let Some(exit) = self.situation.zone_exit().filter(|_| !plays_ball) {
            self.orders.body = Some(self.legs(Pace::Sprint).run_to(exit));
        }
    }
}

/// What the tree is told between cycles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The referee has stopped or restarted play.
    PlayChanged,
    /// The ball has bounced off the player.
    BallRebounded,
    /// The goal is about to be suspended.
    Interrupted,
}

/// Runs to a place, and within `tolerance_m` of it turns to the ball, opened toward `ready_for`.
fn go_to(
    turn: &mut Turn,
    job: Job,
    place: Point,
    tolerance_m: f64,
    pace: Pace,
    ready_for: Option<Point>,
) -> Status {
    Route { job, pace, ..Route::to(place) }.keep_to(turn, tolerance_m, ready_for)
}

/// Turns from the ball toward a place, as far as still lets the neck follow the ball.
fn stand_ready(turn: &mut Turn, ready_for: Option<Point>) -> Status {
    let (ball, legs) = (&turn.situation.world.ball, turn.legs(Pace::Jog));
    let widest = Angle::degrees(turn.situation.tuning.shape.open_stance_deg);
    let to_ball = legs.turn_to(legs.way_to(ball.position() + ball.velocity(), 1));
    let opening =
        ready_for.map_or(Angle::ZERO, |place| to_ball.to(legs.turn_to(legs.way_to(place, 1))));
    turn.act(legs.turn_by((to_ball + opening.clamp(-widest, widest)).normalized()))
}
