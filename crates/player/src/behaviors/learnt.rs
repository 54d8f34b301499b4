//! Carrying out what a policy, or a caller in its place, has chosen.

use arrayvec::ArrayVec;
use reasm_base::geometry::{Angle, Polar, Vector};
use reasm_mind::goal_tree::Status;
use reasm_rules::protocol::TEAM_SIZE;

use super::actor::{Actor, stand_ready};
use super::on_ball::{self, KickChoice};
use super::task::Delivery;
use super::{goalkeeping, keepaway, moving, plain, set_piece};
use crate::policy::{ActionKind, Policy, SKILLS, Skill, commands_of};
use crate::predict::Pace;

/// A run in a direction aims at a place this far off.
const RUN_M: f64 = 10.0;
/// A dribbler's touch has this speed, and is aimed this far ahead of the player.
const TOUCH_SPEED: f64 = 0.75;
const TOUCH_M: f64 = 3.0;
/// A ball that already rolls the right way so fast needs no touch.
const ROLLING_SPEED: f64 = 0.5;

/// One cycle of a policy. Gives the skill that it chose, if it chooses among skills.
pub fn run(actor: &mut Actor, policy: &Policy) -> (Status, Option<usize>) {
    let situation = actor.situation;
    match policy.actions {
        Some(ActionKind::Skills) => {
            let choice = policy.choose(situation, |skill| SKILLS[skill].1.is_possible(situation));
            (choice.map_or(Status::Failed, |skill| actor.use_skill(SKILLS[skill].1)), choice)
        }
        Some(ActionKind::Commands) => {
            (policy.outputs(situation).map_or(Status::Failed, |it| actor.dictate(&it)), None)
        }
        // A choice among modules is made before any goal is set.
        Some(ActionKind::Modules) | None => (Status::Failed, None),
    }
}

impl Actor<'_, '_> {
    /// Sends exactly the commands that these numbers stand for.
    pub fn dictate(&mut self, fields: &[f32]) -> Status {
        let (server, view) = (self.situation.server, self.situation.world.me.sensed.view_width);
        commands_of(fields, server, view, |command| self.actions.dictated.push(command));
        Status::Active
    }

    /// A skill that is impossible, or finds nothing to do, leaves the player facing the ball.
    pub fn use_skill(&mut self, skill: Skill) -> Status {
        if !skill.is_possible(self.situation) || self.try_skill(skill) != Status::Active {
            stand_ready(self, None);
        }
        Status::Active
    }

    fn try_skill(&mut self, skill: Skill) -> Status {
        let world = self.situation.world;
        match skill {
            Skill::Stand => Status::Failed,
            Skill::Intercept => moving::intercept(self),
            Skill::GetOpen => keepaway::get_open(self),
            Skill::TakePosition => moving::take_position(self),
            Skill::Block => moving::block(self),
            Skill::Mark => moving::mark(self),
            Skill::Tackle => on_ball::tackle(self),
            Skill::Catch => goalkeeping::catch(self),
            Skill::GuardGoal => goalkeeping::guard_goal(self),
            Skill::LineUp => set_piece::line_up(self),
            Skill::Hold => on_ball::hold(self),
            Skill::Shoot => self.kick(KickChoice::Shot, plain::kick_at_goal),
            Skill::Pass => self.kick(KickChoice::Pass, plain::kick_to_teammate),
            Skill::Clear => self.kick(KickChoice::Clearance, plain::kick_away),
            Skill::Run(direction) => {
                let place = world.me.position + Vector::polar(RUN_M, direction);
                self.act(self.legs(Pace::Sprint).run_to(place))
            }
            Skill::Dribble(direction) => self.dribble(direction),
            Skill::PassTo(nth) => {
                let mut mates: ArrayVec<_, TEAM_SIZE> = world.teammates.iter().collect();
                let distance = |place| world.me.position.distance_to(place);
                mates.sort_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
                Delivery::To(mates[nth].unum).plain_kick(self)
            }
        }
    }

    /// The best kick of a kind, or a plain one where the search finds none.
    fn kick(&mut self, kind: KickChoice, plain: fn(&mut Actor) -> Status) -> Status {
        match kind.best(self.situation) {
            Some(kick) if kick.needs_set_up => on_ball::set_up(self, kind),
            Some(_) => on_ball::strike(self, kind),
            None => plain(self),
        }
    }

    fn dribble(&mut self, direction: Angle) -> Status {
        let (world, along) = (self.situation.world, Vector::polar(1.0, direction));
        let (ball, velocity) = (world.ball.position(), world.ball.velocity());
        let aim = world.me.position + along * TOUCH_M;
        if velocity.dot(along) > ROLLING_SPEED {
            return self.act(self.legs(Pace::Sprint).run_to(aim));
        }
        on_ball::kick_ball(self, (aim - ball).resized(TOUCH_SPEED))
    }
}
