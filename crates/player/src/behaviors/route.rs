//! Getting to a place past what the rules put in the way.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{CENTRE_CIRCLE_RADIUS, RIGHT_GOAL};
use reasm_mind::goal_tree::Status;
use reasm_mind::route;
use reasm_mind::route::{Circle, Leg, Obstacle};

use super::{Actor, stand_ready};
use crate::belief::Party;
use crate::evaluate::{RULE_MARGIN_M, TAKERS_ROOM_M};
use crate::predict::Pace;
use crate::situation::Situation;
use crate::skills::Job;

/// A rule that stands in the way of a run. Each one that does adds a leg to the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hurdle {
    /// Stay outside the circle round their restart.
    LegalDistance,
    /// Go round a ball that is laid for a restart.
    Ball,
    /// Stay onside until the ball is played through.
    OffsideLine,
}

impl Hurdle {
    pub const RESTARTS: &[Self] = &[Self::LegalDistance, Self::Ball];
    pub const ALL: &[Self] = &[Self::LegalDistance, Self::Ball, Self::OffsideLine];

    /// Where it stands now, if at all.
    fn obstacle(self, situation: &Situation) -> Option<Obstacle> {
        let (world, tuning) = (situation.world, situation.tuning);
        let circle =
            |radius_m, slack_m| Circle { centre: world.ball.position(), radius_m, slack_m };
        let restart_by =
            || Some(world.game.restart().filter(|_| !situation.world.ball_is_running())?.1);
        match self {
            Self::LegalDistance => (restart_by()? == Party::Them).then(|| {
                let margin_m = RULE_MARGIN_M / 2.0;
                Obstacle::Fence(circle(CENTRE_CIRCLE_RADIUS + margin_m, margin_m))
            }),
            Self::Ball => {
                restart_by().map(|_| Obstacle::Post(circle(TAKERS_ROOM_M, tuning.run.tolerance_m)))
            }
            Self::OffsideLine => {
                let line = situation.offside_line();
                let is_played = world.called_pass.is_some_and(|pass| {
                    pass.kicked && (pass.receiver == world.identity.unum || pass.target.x > line)
                });
                (!is_played).then_some(Obstacle::Gate(line - tuning.shape.onside_margin_m))
            }
        }
    }
}

/// Runs to a place, and within `tolerance_m` of it turns to the ball, opened toward `ready_for`.
pub fn go_to(
    actor: &mut Actor,
    job: Job,
    place: Point,
    tolerance_m: f64,
    pace: Pace,
    ready_for: Option<Point>,
) -> Status {
    Route { job, pace, ..Route::to(place) }.keep_to(actor, tolerance_m, ready_for)
}

/// A run to a place.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub to: Point,
    pub job: Job,
    pub pace: Pace,
    /// Those that the run minds.
    pub hurdles: &'static [Hurdle],
}

impl Route {
    /// A run at full power that minds a restart.
    pub fn to(to: Point) -> Self {
        Self { to, job: Job::Run, pace: Pace::Hurry, hurdles: Hurdle::RESTARTS }
    }

    pub fn legs(self, situation: &Situation) -> impl Iterator<Item = Leg<Hurdle>> {
        let obstacles = self.hurdles.iter().filter_map(|it| Some((*it, it.obstacle(situation)?)));
        route::legs(situation.world.me.position, self.to, obstacles)
    }

    /// Works on the leg with this mark. It fails if another hurdle has come up before it.
    pub fn follow(self, actor: &mut Actor, mark: Option<Hurdle>) -> Status {
        let Some(place) = self.legs(actor.situation).position(|leg| leg.mark == mark) else {
            return Status::Completed;
        };
        if place > 0 {
            return Status::Failed;
        }
        if mark.is_none() && self.is_within(actor, self.to, actor.situation.tuning.run.tolerance_m)
        {
            return Status::Completed;
        }
        self.step(actor)
    }

    /// Runs on, or within `tolerance_m` of the end turns to the ball, opened toward `ready_for`.
    /// This is for an end that moves with each cycle, so that no plan would last.
    pub fn keep_to(self, actor: &mut Actor, tolerance_m: f64, ready_for: Option<Point>) -> Status {
        if self.is_within(actor, self.to, tolerance_m) {
            stand_ready(actor, ready_for)
        } else {
            self.step(actor)
        }
    }

    /// One cycle of the first leg.
    fn step(self, actor: &mut Actor) -> Status {
        let situation = actor.situation;
        let leg = self.legs(situation).next().expect("a route has its last leg");
        let near = |tolerance_m| self.is_within(actor, leg.to, tolerance_m);
        match leg.mark {
            Some(Hurdle::OffsideLine) if near(situation.tuning.shape.onside_margin_m / 2.0) => {
                stand_ready(actor, Some(Point::new(RIGHT_GOAL.x, self.to.y)))
            }
            Some(Hurdle::LegalDistance) if near(RULE_MARGIN_M / 2.0) => stand_ready(actor, None),
            _ => actor.run_to(self.job, leg.to, self.pace),
        }
    }

    fn is_within(self, actor: &Actor, place: Point, tolerance_m: f64) -> bool {
        actor.legs(self.pace).way_to(place, 2).length() <= tolerance_m
    }
}
