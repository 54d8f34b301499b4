//! The numbers that a network's τ-functions and expectations read. `docs/vocabulary.md` lists them.
//!
//! A feature only reports. `None` means that there is no such thing now: no shot exists off the ball.

use super::behaviors::plain;
use super::extension::{Extensions, View};
use super::formation::Role;
use super::situation::{Kick, Outlook, Situation};
use super::skills::look;
use crate::geometry::pitch::{LEFT_GOAL, LEFT_PENALTY_AREA, RIGHT_GOAL};
use crate::mind::network::Features;
use crate::world::{Party, PenaltyStage, Play, Restart};

type Feature = fn(&Situation) -> Option<f64>;

/// A race is reported as won or lost by at most this many cycles.
const WIDEST_LEAD: f64 = 50.0;

fn flag(holds: bool) -> Option<f64> {
    Some(f64::from(holds))
}

fn outlook(kick: Option<Kick>) -> Option<Outlook> {
    kick.map(|kick| kick.outlook)
}

fn restart_is(situation: &Situation, kind: Restart) -> Option<f64> {
    flag(situation.world.game.restart().is_some_and(|(on, _)| on == kind))
}

fn restart_by(situation: &Situation, party: Party) -> Option<f64> {
    flag(
        situation.world.game.restart().is_some_and(|(_, by)| by == party)
            && !situation.ball_is_running(),
    )
}

/// The player's lead to the ball over somebody who needs so many cycles, if it may go for it at all.
fn lead_over(situation: &Situation, cycles: f64) -> Option<f64> {
    let may_chase = situation.ball_is_running() && situation.world.own_restart.is_none();
    may_chase.then(|| cycles.min(WIDEST_LEAD) - situation.race().mine.min(WIDEST_LEAD))
}

fn pass_called(situation: &Situation, to_me: bool, kicked: bool) -> Option<f64> {
    let world = situation.world;
    flag(world.called_pass.is_some_and(|pass| {
        (pass.receiver == world.identity.unum) == to_me && pass.kicked == kicked
    }))
}

pub const FEATURES: &[(&str, Feature)] = &[
    ("self.x", |s| Some(s.world.me.position.x)),
    ("self.y", |s| Some(s.world.me.position.y)),
    ("self.number", |s| Some(f64::from(s.world.identity.unum))),
    ("self.stamina", |s| Some(s.world.me.stamina.level / s.server.stamina_max)),
    ("self.down", |s| flag(s.world.me.is_down())),
    ("self.goalie", |s| flag(s.world.identity.goalie)),
    ("self.back", |s| flag(s.role().is_back())),
    ("self.midfielder", |s| {
        flag(matches!(s.role(), Role::DefensiveMidfielder | Role::AttackingMidfielder))
    }),
    ("self.forward", |s| flag(matches!(s.role(), Role::Winger | Role::Striker))),
    ("self.goal_distance", |s| Some(s.world.me.position.distance_to(RIGHT_GOAL))),
    ("self.home_distance", |s| Some(s.world.me.position.distance_to(s.home()))),
    ("self.settled", |s| flag(s.is_settled())),
    ("self.offside_margin", |s| Some(s.offside_line() - s.world.me.position.x)),
    ("self.opponent_distance", |s| {
        s.world
            .opponents
            .iter()
            .map(|track| track.position.distance_to(s.world.me.position))
            .reduce(f64::min)
    }),
    ("self.ball_lead", |s| {
        Some(
            plain::distance(&s.world.teammates, s.world.ball.position())? - s.world.ball_distance(),
        )
    }),
    ("self.behind_ball", |s| {
        Some(
            s.world.ball.position().distance_to(LEFT_GOAL)
                - s.world.me.position.distance_to(LEFT_GOAL),
        )
    }),
    ("teammate.ball_lead", |s| plain::teammates_lead_m(s.world)),
    ("teammate.ahead", |s| Some(plain::partner(s.world)?.x - s.world.me.position.x)),
    ("teammate.opponent_distance", |s| {
        plain::distance(&s.world.opponents, plain::partner(s.world)?)
    }),
    ("ball.in_their_goal", |s| flag(s.world.game.scorer == Some(Party::Us))),
    ("ball.in_our_goal", |s| flag(s.world.game.scorer == Some(Party::Them))),
    ("ball.x", |s| Some(s.world.ball.position().x)),
    ("ball.y", |s| Some(s.world.ball.position().y)),
    ("ball.speed", |s| Some(s.world.ball.velocity().length())),
    ("ball.distance", |s| Some(s.world.ball_distance())),
    ("ball.own_goal_distance", |s| Some(s.world.ball.position().distance_to(LEFT_GOAL))),
    ("ball.age", |s| Some(f64::from(s.world.ball.age))),
    ("ball.missed_looks", |s| Some(f64::from(s.world.ball.missed_looks))),
    ("ball.look_due", |s| flag(look::ball_is_due(s))),
    ("ball.kickable", |s| flag(s.kicker().is_some())),
    ("ball.threatens_goal", |s| flag(s.world.game.ball_is_live() && s.ball_threatens_goal())),
    ("we_have_ball", |s| flag(s.ball_is_running() && s.possession_lead() > 0.0)),
    ("race.our_lead", |s| Some(s.possession_lead())),
    ("race.opponent_cycles", |s| s.race().opponent.map(|arrival| arrival.cycles)),
    ("intercept.cycles", |s| Some(s.race().mine.min(WIDEST_LEAD))),
    ("intercept.lead_on_teammates", |s| {
        lead_over(
            s,
            if s.world.game.play == Play::Open || !s.world.game.ball_is_live() {
                s.race().teammate_cycles()
            } else {
                WIDEST_LEAD
            },
        )
    }),
    ("intercept.lead_on_opponents", |s| lead_over(s, s.race().opponent_cycles())),
    ("intercept.in_time", |s| flag(s.race().path.exit.is_none() || s.interception().in_time)),
    ("intercept.in_our_box", |s| flag(LEFT_PENALTY_AREA.contains(s.race().path.at(s.race().mine)))),
    ("shot.success", |s| Some(outlook(s.shot())?.success)),
    ("shot.risk", |s| Some(outlook(s.shot())?.risk)),
    ("pass.success", |s| Some(outlook(s.pass())?.success)),
    ("pass.gain", |s| Some(outlook(s.pass())?.gain)),
    ("pass.risk", |s| Some(outlook(s.pass())?.risk)),
    ("pass.called_to_me", |s| pass_called(s, true, true)),
    ("pass.called_to_another", |s| pass_called(s, false, true)),
    ("pass.promised_to_me", |s| pass_called(s, true, false)),
    ("dribble.success", |s| Some(outlook(s.dribble())?.success)),
    ("dribble.gain", |s| Some(outlook(s.dribble())?.gain)),
    ("dribble.risk", |s| Some(outlook(s.dribble())?.risk)),
    ("hold.success", |s| Some(s.hold()?.outlook.success)),
    ("hold.gain", |s| Some(s.hold()?.outlook.gain)),
    ("hold.risk", |s| Some(s.hold()?.outlook.risk)),
    ("clear.success", |s| Some(outlook(s.clearance())?.success)),
    ("clear.gain", |s| Some(outlook(s.clearance())?.gain)),
    ("clear.risk", |s| Some(outlook(s.clearance())?.risk)),
    ("tackle.success", |s| Some(s.tackle_chance())),
    ("tackle.gain", |s| Some(s.tackle()?.outlook.gain * s.tackle_chance())),
    ("catch.success", |s| Some(s.catch()?.1)),
    ("block.lead_on_teammates", |s| Some(s.block()?.lead_cycles)),
    ("mark.danger", |s| Some(s.mark()?.danger)),
    ("mode.line_up", |s| flag(matches!(s.world.game.play, Play::LineUp { .. }))),
    ("mode.ball_running", |s| flag(s.ball_is_running())),
    ("mode.our_restart", |s| restart_by(s, Party::Us)),
    ("mode.their_restart", |s| restart_by(s, Party::Them)),
    ("mode.kick_off", |s| restart_is(s, Restart::KickOff)),
    ("mode.kick_in", |s| restart_is(s, Restart::KickIn)),
    ("mode.corner", |s| restart_is(s, Restart::Corner)),
    ("mode.goal_kick", |s| restart_is(s, Restart::GoalKick)),
    ("mode.goalie_ball", |s| restart_is(s, Restart::GoalieBall)),
    ("mode.shoot_out", |s| flag(matches!(s.world.game.play, Play::Penalty { .. }))),
    ("mode.their_penalty", |s| {
        flag(s.world.game.play == Play::Penalty { stage: PenaltyStage::Taken, by: Party::Them })
    }),
    ("mode.steps", |s| Some(f64::from(s.world.game.steps_in_play))),
    ("restart.taker", |s| flag(s.is_taker())),
    ("restart.set", |s| flag(s.taker_is_set())),
    ("restart.time_used", |s| {
        Some(f64::from(s.world.game.steps_in_play) / f64::from(s.server.drop_ball_time.max(1)))
    }),
    ("match.lead", |s| Some(f64::from(s.world.game.score[0]) - f64::from(s.world.game.score[1]))),
    ("match.time_used", |s| {
        Some(
            f64::from(s.world.cycle)
                / (f64::from(s.world.rules.half_cycles()?)
                    * f64::from(s.server.nr_normal_halfs.max(1))),
        )
    }),
];

/// The number of features that no script has added.
pub fn native_count() -> usize {
    FEATURES.len() + Extensions::installed().features.len()
}

impl Features for &Situation<'_> {
    fn value(&mut self, feature: usize) -> Option<f64> {
        let value = match FEATURES.get(feature) {
            Some((_, built_in)) => built_in(self),
            None if feature >= native_count() => self.script_feature(feature - native_count()),
            None => View::show(self, Extensions::installed().features[feature - FEATURES.len()].1),
        };
        value.filter(|value| value.is_finite())
    }
}
