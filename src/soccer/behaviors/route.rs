//! Getting to a place past what the rules put in the way.

use super::{Task, Turn, stand_ready};
use crate::geometry::Point;
use crate::geometry::pitch::{CENTRE_CIRCLE_RADIUS, RIGHT_GOAL};
use crate::mind::goal_tree::{Status, Subgoals};
use crate::mind::route::{self, Circle, Leg, Obstacle};
use crate::soccer::situation::{RULE_MARGIN_M, Situation, TAKERS_ROOM_M};
use crate::soccer::skills::run::Pace;
use crate::soccer::steering::Job;
use crate::world::Party;

/// What can mark a leg of a route, and so the goal that the leg brings.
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
        let restart_by = || Some(world.game.restart().filter(|_| !situation.ball_is_running())?.1);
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

    fn legs(self, situation: &Situation) -> impl Iterator<Item = Leg<Hurdle>> {
        let obstacles = self.hurdles.iter().filter_map(|it| Some((*it, it.obstacle(situation)?)));
        route::legs(situation.world.me.position, self.to, obstacles)
    }

    pub fn plan(self, situation: &Situation, subgoals: &mut Subgoals<Task>) {
        subgoals.extend(self.legs(situation).map(|leg| Task::Leg(self, leg.mark)));
    }

    /// Works on the leg with this mark. It fails if another hurdle has come up before it.
    pub fn follow(self, turn: &mut Turn, mark: Option<Hurdle>) -> Status {
        let Some(place) = self.legs(turn.situation).position(|leg| leg.mark == mark) else {
            return Status::Completed;
        };
        if place > 0 {
            return Status::Failed;
        }
        if mark.is_none() && self.is_within(turn, self.to, turn.situation.tuning.run.tolerance_m) {
            return Status::Completed;
        }
        self.step(turn)
    }

    /// Runs on, or within `tolerance_m` of the end turns to the ball, opened toward `ready_for`.
    /// This is for an end that moves with each cycle, so that no plan would last.
    pub fn keep_to(self, turn: &mut Turn, tolerance_m: f64, ready_for: Option<Point>) -> Status {
        if self.is_within(turn, self.to, tolerance_m) {
            stand_ready(turn, ready_for)
        } else {
            self.step(turn)
        }
    }

    /// One cycle of the first leg.
    fn step(self, turn: &mut Turn) -> Status {
        let situation = turn.situation;
        let leg = self.legs(situation).next().expect("a route has its last leg");
        let near = |tolerance_m| self.is_within(turn, leg.to, tolerance_m);
        match leg.mark {
            Some(Hurdle::OffsideLine) if near(situation.tuning.shape.onside_margin_m / 2.0) => {
                stand_ready(turn, Some(Point::new(RIGHT_GOAL.x, self.to.y)))
            }
            Some(Hurdle::LegalDistance) if near(RULE_MARGIN_M / 2.0) => stand_ready(turn, None),
            _ => turn.run_to(self.job, leg.to, self.pace),
        }
    }

    fn is_within(self, turn: &Turn, place: Point, tolerance_m: f64) -> bool {
        turn.legs(self.pace).way_to(place, 2).length() <= tolerance_m
    }
}
