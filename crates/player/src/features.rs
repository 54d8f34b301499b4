//! The numbers that a network's τ-functions and expectations read. `docs/reference/features.md` lists them.
//!
//! A feature only reports. `None` means that there is no such thing now: no shot exists off the ball.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{LEFT_GOAL, LEFT_PENALTY_AREA, RIGHT_GOAL};
use reasm_mind::network::Bounds;
use reasm_rules::protocol::TEAM_SIZE;

use crate::belief::{Party, PenaltyStage, Play, Restart, World};
use crate::evaluate::restart;
use crate::search::{goalie, tackle};
use crate::situation::Situation;

pub type BuiltIn = fn(&Situation) -> Option<f64>;

/// A race is reported as won or lost by at most this many cycles.
const WIDEST_LEAD: f64 = 50.0;

fn flag(holds: bool) -> Option<f64> {
    Some(f64::from(holds))
}

fn restart_is(situation: &Situation, kind: Restart) -> Option<f64> {
    flag(situation.world.game.restart().is_some_and(|(on, _)| on == kind))
}

fn restart_by(Situation { world, .. }: &Situation, party: Party) -> Option<f64> {
    flag(world.game.restart().is_some_and(|(_, by)| by == party) && !world.ball_is_running())
}

fn nearest_teammate(Situation { world, .. }: &Situation) -> Option<Point> {
    world.teammates.nearest_to(world.me.position)
}

fn teammates_lead_m(world: &World) -> Option<f64> {
    let ball = world.ball.position();
    let opponent_m = world.opponents.distance_to(ball).unwrap_or(f64::INFINITY);
    Some(opponent_m.min(world.ball_distance()) - world.teammates.distance_to(ball)?)
}

/// The player's lead to the ball over somebody who needs so many cycles, if it may go for it at all.
fn lead_over(situation: &Situation, cycles: f64) -> Option<f64> {
    let may_chase = situation.world.ball_is_running() && situation.world.own_restart.is_none();
    may_chase.then(|| cycles.min(WIDEST_LEAD) - situation.race().mine.min(WIDEST_LEAD))
}

fn pass_called(situation: &Situation, to_me: bool, kicked: bool) -> Option<f64> {
    let world = situation.world;
    flag(world.called_pass.is_some_and(|pass| {
        (pass.receiver == world.identity.unum) == to_me && pass.kicked == kicked
    }))
}

/// The manual is made from the comments here. Each describes the entries up to the next.
pub const FEATURES: &[(&str, BuiltIn)] = &[
    // the player's position
    ("self.x", |s| Some(s.world.me.position.x)),
    ("self.y", |s| Some(s.world.me.position.y)),
    // its shirt number
    ("self.number", |s| Some(f64::from(s.world.identity.unum))),
    // share of full stamina
    ("self.stamina", |s| Some(s.world.me.stamina.level / s.server.stamina_max)),
    // flag: it lies on the ground after a tackle or a foul
    ("self.down", |s| flag(s.world.me.is_down())),
    // flags for its role
    ("self.goalie", |s| flag(s.world.identity.goalie)),
    ("self.back", |s| flag(s.role().is_back())),
    ("self.midfielder", |s| flag(s.role().is_midfielder())),
    ("self.forward", |s| flag(s.role().is_forward())),
    // to their goal
    ("self.goal_distance", |s| Some(s.world.me.position.distance_to(RIGHT_GOAL))),
    // to its place in the formation
    ("self.home_distance", |s| Some(s.world.me.position.distance_to(s.positioning().home()))),
    // 1 if onside and near enough to that place
    ("self.settled", |s| flag(s.positioning().is_settled())),
    // how far it is onside; negative when offside
    ("self.offside_margin", |s| Some(s.offside_line() - s.world.me.position.x)),
    // to the nearest opponent. Undefined if none is known
    ("self.opponent_distance", |s| s.world.opponents.distance_to(s.world.me.position)),
    // how much nearer to the ball it is than any teammate. Undefined if none is known
    ("self.ball_lead", |s| {
        Some(s.world.teammates.distance_to(s.world.ball.position())? - s.world.ball_distance())
    }),
    // how much nearer to our goal it is than the ball
    ("self.behind_ball", |s| {
        let ball_m = s.world.ball.position().distance_to(LEFT_GOAL);
        Some(ball_m - s.world.me.position.distance_to(LEFT_GOAL))
    }),
    // how much nearer to the ball a teammate is than any other player. Undefined if none is known
    ("teammate.ball_lead", |s| teammates_lead_m(s.world)),
    // the nearest teammate's x less its own. Undefined if none is known
    ("teammate.ahead", |s| Some(nearest_teammate(s)?.x - s.world.me.position.x)),
    // from that teammate to the nearest opponent. Undefined if either is unknown
    ("teammate.opponent_distance", |s| s.world.opponents.distance_to(nearest_teammate(s)?)),
    // flags, from a goal until the kick-off
    ("ball.in_their_goal", |s| flag(s.world.game.scorer == Some(Party::Us))),
    ("ball.in_our_goal", |s| flag(s.world.game.scorer == Some(Party::Them))),
    // the believed ball
    ("ball.x", |s| Some(s.world.ball.position().x)),
    ("ball.y", |s| Some(s.world.ball.position().y)),
    ("ball.speed", |s| Some(s.world.ball.velocity().length())),
    // from the player, from our goal
    ("ball.distance", |s| Some(s.world.ball_distance())),
    ("ball.own_goal_distance", |s| Some(s.world.ball.position().distance_to(LEFT_GOAL))),
    // steps since it was seen or reported
    ("ball.age", |s| Some(f64::from(s.world.ball.age))),
    // 1 if the next look should hold the ball, or search for it
    ("ball.look_due", |s| flag(s.ball_is_due())),
    // looks without it, from the first that should have shown it
    ("ball.missed_looks", |s| Some(f64::from(s.world.ball.missed_looks))),
    // flag: within reach, and not barred by having taken the restart
    ("ball.kickable", |s| flag(s.kicker().is_some())),
    // flag: left alone, it ends in or just beside our goal
    ("ball.threatens_goal", |s| {
        flag(
            s.world.game.ball_is_live() && goalie::ball_threatens_goal(s.world, s.tuning, s.race()),
        )
    }),
    // flag: the ball is running, and one of us is first to it
    ("we_have_ball", |s| flag(s.world.ball_is_running() && s.race().our_lead() > 0.0)),
    // cycles by which our quickest player beats theirs to the ball
    ("race.our_lead", |s| Some(s.race().our_lead())),
    // until an opponent has it; 0 if one has. Undefined if none is known
    ("race.opponent_cycles", |s| s.race().opponent.map(|arrival| arrival.cycles)),
    // until this player can have it
    ("intercept.cycles", |s| Some(s.race().mine.min(WIDEST_LEAD))),
    // cycles by which it beats the quickest of them. Undefined while it may not chase
    ("intercept.lead_on_teammates", |s| {
        let is_penalty = s.world.game.play != Play::Open && s.world.game.ball_is_live();
        lead_over(s, if is_penalty { WIDEST_LEAD } else { s.race().teammate_cycles() })
    }),
    ("intercept.lead_on_opponents", |s| lead_over(s, s.race().opponent_cycles())),
    // flag: it gets there before the ball leaves the pitch
    ("intercept.in_time", |s| flag(s.race().path.exit.is_none() || s.interception().in_time)),
    // flag: it would meet the ball in our penalty area
    ("intercept.in_our_box", |s| flag(LEFT_PENALTY_AREA.contains(s.race().path.at(s.race().mine)))),
    // of the best shot. Undefined off the ball, or out of range
    ("shot.success", |s| Some(s.shot()?.outlook.success)),
    ("shot.risk", |s| Some(s.shot()?.outlook.risk)),
    // of the best pass. Undefined off the ball, or with no receiver
    ("pass.success", |s| Some(s.pass()?.outlook.success)),
    ("pass.gain", |s| Some(s.pass()?.outlook.gain)),
    ("pass.risk", |s| Some(s.pass()?.outlook.risk)),
    // of the best dribble. Undefined off the ball, and at a restart
    ("dribble.success", |s| Some(s.dribble()?.outlook.success)),
    ("dribble.gain", |s| Some(s.dribble()?.outlook.gain)),
    ("dribble.risk", |s| Some(s.dribble()?.outlook.risk)),
    // of shielding the ball for a cycle. Undefined off the ball, and at a restart
    ("hold.success", |s| Some(s.hold()?.kick.outlook.success)),
    ("hold.gain", |s| Some(s.hold()?.kick.outlook.gain)),
    ("hold.risk", |s| Some(s.hold()?.kick.outlook.risk)),
    // of the best clearance. Undefined off the ball, and in a penalty
    ("clear.success", |s| Some(s.clearance()?.outlook.success)),
    ("clear.gain", |s| Some(s.clearance()?.outlook.gain)),
    ("clear.risk", |s| Some(s.clearance()?.outlook.risk)),
    // flags: a teammate has called a pass that is on its way
    ("pass.called_to_me", |s| pass_called(s, true, true)),
    ("pass.called_to_another", |s| pass_called(s, false, true)),
    // flag: a teammate is setting up a pass to this player
    ("pass.promised_to_me", |s| pass_called(s, true, false)),
    // the chance that a tackle reaches the ball
    ("tackle.success", |s| Some(tackle::chance(s.world))),
    // the chance that it leads to a goal for us. Undefined out of reach
    ("tackle.gain", |s| Some(s.tackle()?.outlook.gain * tackle::chance(s.world))),
    // the chance that a catch holds. Undefined out of reach, or when not allowed
    ("catch.success", |s| Some(goalie::catch(s.world, s.tuning)?.1)),
    // cycles by which this player is the better one to stop their dribbler. Undefined if no opponent is known
    ("block.lead_on_teammates", |s| Some(s.block()?.lead_cycles)),
    // what the ball would be worth to the opponent that it should mark. Undefined with nobody to mark
    ("mark.danger", |s| Some(s.mark()?.danger)),
    // flag: before a kick-off, while players may `move`
    ("mode.line_up", |s| flag(matches!(s.world.game.play, Play::LineUp { .. }))),
    // flag: the ball may be chased
    ("mode.ball_running", |s| flag(s.world.ball_is_running())),
    // flags, from the referee's call until the kick
    ("mode.our_restart", |s| restart_by(s, Party::Us)),
    ("mode.their_restart", |s| restart_by(s, Party::Them)),
    // flags for the kind of restart; the last follows a catch
    ("mode.kick_off", |s| restart_is(s, Restart::KickOff)),
    ("mode.kick_in", |s| restart_is(s, Restart::KickIn)),
    ("mode.corner", |s| restart_is(s, Restart::Corner)),
    ("mode.goal_kick", |s| restart_is(s, Restart::GoalKick)),
    ("mode.goalie_ball", |s| restart_is(s, Restart::GoalieBall)),
    // flags; the second once their taker has kicked
    ("mode.shoot_out", |s| flag(matches!(s.world.game.play, Play::Penalty { .. }))),
    ("mode.their_penalty", |s| {
        flag(s.world.game.play == Play::Penalty { stage: PenaltyStage::Taken, by: Party::Them })
    }),
    // steps since the referee's last change of mode
    ("mode.steps", |s| Some(f64::from(s.world.game.steps_in_play))),
    // flag: this player takes the restart or penalty
    ("restart.taker", |s| flag(s.is_taker())),
    // flag: it stands at the ball, faces it and may kick
    ("restart.set", |s| flag(restart::taker_is_set(s.world, s.is_taker()))),
    // share of the time until the referee drops the ball
    ("restart.time_used", |s| {
        Some(f64::from(s.world.game.steps_in_play) / f64::from(s.server.drop_ball_time.max(1)))
    }),
    // our goals less theirs
    ("match.lead", |s| Some(f64::from(s.world.game.score[0]) - f64::from(s.world.game.score[1]))),
    // share of normal time. Undefined if halves have no end
    ("match.time_used", |s| {
        let halves = f64::from(s.server.nr_normal_halfs.max(1));
        Some(f64::from(s.world.cycle) / (f64::from(s.server.half_cycles()?) * halves))
    }),
    // the team's `tuning.value.risk_weight`, so that evaluators can weigh a risk as the searches do
    ("tuning.risk_weight", |s| Some(s.tuning.value.risk_weight)),
    // the chance of a goal for us from the best shot, with what follows a miss. Undefined without a shot
    ("shot.gain", |s| Some(s.shot()?.outlook.gain)),
    // by the coach: how far from its goal the rival's line stands while we have the ball in midfield
    ("rival.line", |s| Some(s.world.advice.line_m)),
    // by the coach: how far from the long axis its widest forward stands while it attacks
    ("rival.width", |s| Some(s.world.advice.width_m)),
    // by the coach: how many of its players come into our third with the ball
    ("rival.attackers", |s| Some(s.world.advice.attackers)),
];

/// What a feature's value can be in any match, as far as that is certain.
pub fn bounds(name: &str) -> Bounds {
    /// No place that a player believes in is further from the centre spot, along either axis.
    const FAR_OFF_THE_PITCH_M: f64 = 90.0;
    let between = |low, high| Bounds { range: low..=high, whole: false };
    let is_native = FEATURES.iter().any(|(own, _)| *own == name);
    match name.split_once('.').filter(|_| is_native) {
        Some(("self", "number")) => Bounds { range: 1.0..=TEAM_SIZE as f64, whole: true },
        Some((_, "x" | "y")) => between(-FAR_OFF_THE_PITCH_M, FAR_OFF_THE_PITCH_M),
        Some((_, "age" | "steps" | "speed" | "cycles")) => between(0.0, f64::MAX),
        Some((_, what)) if what.ends_with("distance") => between(0.0, f64::MAX),
        Some((_, "success" | "stamina")) => between(0.0, 1.0),
        Some(
            ("mode", _)
            | ("ball", "kickable")
            | ("self", "goalie" | "back" | "midfielder" | "forward"),
        ) => Bounds { range: 0.0..=1.0, whole: true },
        _ => between(f64::MIN, f64::MAX),
    }
}
