//! The player as a behavior sees it in one cycle.

use reasm_base::geometry::{Angle, Point};
use reasm_mind::goal_tree::Status;
use reasm_rules::protocol::BodyCommand;

use crate::evaluate::{Duty, Placed, zone};
use crate::predict::{Legs, Pace};
use crate::situation::Situation;
use crate::skills::{Actions, Job, SteeringProfiles, SteeringState};

/// What a behavior reads, and the actions that it adds to.
pub struct Actor<'a, 'w> {
    pub situation: &'a Situation<'w>,
    pub profiles: &'a SteeringProfiles,
    pub steering: &'a mut SteeringState,
    pub actions: Actions,
}

impl<'w> Actor<'_, 'w> {
    pub(super) fn legs(&self, pace: Pace) -> Legs<'w> {
        Legs::new(self.situation.world, &self.situation.tuning.run, pace)
    }

    /// Moves a wanted place to where the player does most good, and notes that.
    pub(super) fn place(&mut self, duty: Duty, wanted: Point) -> Placed {
        *self.actions.placed.insert(self.situation.placed(duty, wanted))
    }

    /// A step of a steered run to a place.
    pub(super) fn run_to(&mut self, job: Job, place: Point, pace: Pace) -> Status {
        let (aim, speed) = self.steering.run(self.situation, self.profiles, job, place);
        self.act(self.legs(pace).slowed(speed).run_to(aim))
    }

    pub(super) fn act(&mut self, command: BodyCommand) -> Status {
        self.actions.body = Some(command);
        Status::Active
    }

    /// If the player must leave the zone of illegal defence now, it runs out in place of whatever
    /// its body was to do, unless that plays the ball.
    pub fn leave_zone_in_time(&mut self) {
        use BodyCommand::{Catch, Kick, Tackle};
        let plays_ball = matches!(self.actions.body, Some(Kick { .. } | Tackle { .. } | Catch(_)));
        let exit = zone::exit(self.situation.world, self.situation.formation);
        if let Some(exit) = exit.filter(|_| !plays_ball) {
            self.actions.body = Some(self.legs(Pace::Sprint).run_to(exit));
        }
    }
}

/// Turns from the ball toward a place, as far as still lets the neck follow the ball.
pub fn stand_ready(actor: &mut Actor, ready_for: Option<Point>) -> Status {
    let (ball, legs) = (&actor.situation.world.ball, actor.legs(Pace::Jog));
    let widest = Angle::degrees(actor.situation.tuning.shape.open_stance_deg);
    let to_ball = legs.turn_to(legs.way_to(ball.position() + ball.velocity(), 1));
    let opening =
        ready_for.map_or(Angle::ZERO, |place| to_ball.to(legs.turn_to(legs.way_to(place, 1))));
    actor.act(legs.turn_by((to_ball + opening.clamp(-widest, widest)).normalized()))
}
