//! Following the ball from touch to touch, and naming what each one turned out to be.

use std::collections::VecDeque;

use reasm_base::geometry::{Point, pitch};
use reasm_rules::logs::Frame;
use reasm_rules::protocol::{PlayMode, ServerParams, Side};

use super::events::{Events, Goal, Link, Loss, LossKind, Moment, Shot, ShotOutcome};
use super::threat::{CUES, cues, shot_chance};
use super::touch::{Touch, TouchKind};

/// A kick from farther than this from the middle of the goal is no shot, unless it scores.
const SHOT_RANGE_M: f64 = 30.0;
/// A kick that would pass a post by less than this is a shot off target.
const SHOT_WIDE_M: f64 = 3.0;
/// A ball that would cross the line slower than this, in metres a cycle, was not meant to.
const SHOT_ARRIVAL_SPEED: f64 = 0.75;
/// A player who is this near to the ball when it is lost was still running with it.
const DRIBBLE_RADIUS_M: f64 = 3.0;
/// The players in a goal's chain, at most.
const CHAIN_LENGTH: usize = 10;

/// The play since the last restart, and what has been counted before it.
#[derive(Default)]
pub struct Flow {
    pub events: Events,
    pub passes_completed: [u32; 2],
    /// The latest players on the ball, each with its last touch and the number of its touches.
    chain: VecDeque<(Touch, u32)>,
    /// The restart before the first of `chain`, until the chain outgrows its length.
    restart: Option<PlayMode>,
    /// Set if the last touch sent the ball at the goal: whether between the posts.
    on_target: Option<bool>,
    /// The position as the last touch was made.
    cues: [f32; CUES],
    /// Whether the last of the shots was stopped by the player who is last in `chain`.
    parried: bool,
}

impl Flow {
    /// The side that touched the ball last, if any has since the last restart.
    pub fn owner(&self) -> Option<Side> {
        self.last().map(|touch| touch.side)
    }

    fn last(&self) -> Option<Touch> {
        self.chain.back().map(|&(touch, _)| touch)
    }

    /// Takes a touch made in the step from `before` to `after`.
    pub fn touch(&mut self, touch: Touch, before: &Frame, after: &Frame, server: &ServerParams) {
        let last = self.last();
        if last.is_some_and(|last| last.has_player_of(&touch)) {
            let touches = self.chain.pop_back().map_or(0, |(_, touches)| touches);
            self.chain.push_back((touch, touches + 1));
            self.parried &= touch.kind != TouchKind::Kick;
        } else {
            self.parried = false;
            match last {
                Some(last) if last.side != touch.side => self.give_away(last, Some(touch), before),
                Some(last) if last.kind == TouchKind::Kick => {
                    self.passes_completed[last.side.index()] += 1
                }
                _ => {}
            }
            if self.chain.len() == CHAIN_LENGTH {
                self.chain.pop_front();
                self.restart = None;
            }
            self.chain.push_back((touch, 1));
        }
        (self.on_target, self.cues) = (aim(&touch, after, server), cues(before, touch.side));
    }

    /// Takes the referee's change of mode in the step from `before` to `after`.
    pub fn whistle(&mut self, before: &Frame, after: &Frame) {
        use PlayMode::*;
        let gives_ball_to = match after.mode {
            PlayOn => return,
            AfterGoal(side) => {
                self.goal(side, after);
                None
            }
            KickIn(side) | CornerKick(side) | GoalKick(side) => Some(side),
            Offside(offender) => Some(offender.other()),
            _ => None,
        };
        if let Some(last) = self.last().filter(|last| Some(last.side.other()) == gives_ball_to) {
            if matches!(after.mode, Offside(_)) {
                self.call_back_pass(last, before);
            } else if !self.parried {
                self.give_away(last, None, before);
            }
        }
        self.chain.clear();
        (self.restart, self.on_target, self.parried) = (Some(after.mode), None, false);
    }

    /// Offside is called as the receiver touches the ball, or fails to. The pass to it has failed.
    fn call_back_pass(&mut self, last: Touch, before: &Frame) {
        let passer = self.chain.iter().rev().nth(1).map(|&(touch, _)| touch).filter(|passer| {
            last.cycle == before.time && passer.side == last.side && passer.kind == TouchKind::Kick
        });
        if passer.is_some() {
            self.passes_completed[last.side.index()] -= 1;
        }
        self.lose(passer.unwrap_or(last), LossKind::Pass, None, before.ball.position);
    }

    /// The ball goes from the player of `last` to the opponent `taker`, or out of play.
    fn give_away(&mut self, last: Touch, taker: Option<Touch>, before: &Frame) {
        if let Some(on_target) = self.on_target {
            let outcome = match taker {
                Some(taker) if !taker.goalie => ShotOutcome::Blocked,
                Some(_) if on_target => ShotOutcome::Saved,
                _ => ShotOutcome::Missed,
            };
            self.parried = taker.is_some_and(|taker| taker.kind != TouchKind::Kick);
            return self.shot(&last, on_target, outcome);
        }
        let lost_at = taker.map_or(before.ball.position, |taker| taker.at);
        let is_near = Frame::index(last.side, last.unum).is_some_and(|index| {
            before.players[index].position.distance_to(lost_at) < DRIBBLE_RADIUS_M
        });
        let how = match taker.map(|taker| taker.kind) {
            _ if last.kind != TouchKind::Kick => LossKind::Loose,
            _ if !is_near => LossKind::Pass,
            Some(TouchKind::Tackle) => LossKind::Tackle,
            _ => LossKind::Dribble,
        };
        self.lose(last, how, taker, lost_at);
    }

    fn lose(&mut self, last: Touch, how: LossKind, taker: Option<Touch>, lost_at: Point) {
        let Moment { x: lost_x, y: lost_y, .. } = Moment::at(&last, lost_at, last.side);
        let to = taker.map(|taker| taker.unum);
        self.events.losses.push(Loss {
            from: Moment::new(&last, last.side),
            how,
            lost_x,
            lost_y,
            to,
        });
    }

    fn shot(&mut self, touch: &Touch, on_target: bool, outcome: ShotOutcome) {
        let (from, distance_m) = (Moment::new(touch, touch.side), goal_distance(touch));
        let (chance, cues) = (shot_chance(&self.cues), self.cues);
        self.events.shots.push(Shot { from, distance_m, on_target, outcome, chance, cues });
    }

    fn goal(&mut self, side: Side, after: &Frame) {
        let deflected =
            self.events.shots.last_mut().filter(|shot| self.parried && shot.from.side == side);
        let mut own_goal = false;
        if let Some(shot) = deflected {
            (shot.on_target, shot.outcome) = (true, ShotOutcome::Goal);
        } else if let Some(last) = self.last() {
            own_goal = last.side != side;
            if !own_goal {
                self.shot(&last, true, ShotOutcome::Goal);
            }
        }
        let link = |&(touch, touches): &(Touch, u32)| Link {
            last: Moment::new(&touch, side),
            kind: touch.kind,
            touches,
        };
        let chain: Vec<_> = self.chain.iter().map(link).collect();
        let scorer = chain
            .iter()
            .rfind(|link| !own_goal && link.last.side == side)
            .map(|link| link.last.unum);
        let from = self.restart.unwrap_or(PlayMode::PlayOn).to_string();
        self.events.goals.push(Goal { cycle: after.time, side, scorer, own_goal, from, chain });
    }
}

fn goal_distance(touch: &Touch) -> f64 {
    touch.at.distance_to(pitch::RIGHT_GOAL * touch.side.sign())
}

/// If the ball, left alone, would make this touch a shot: whether it is on target.
fn aim(touch: &Touch, after: &Frame, server: &ServerParams) -> Option<bool> {
    if !matches!(touch.kind, TouchKind::Kick | TouchKind::Tackle)
        || goal_distance(touch) > SHOT_RANGE_M
    {
        return None;
    }
    let (start, step) =
        (touch.at * touch.side.sign(), (after.ball.position - touch.at) * touch.side.sign());
    if step.x <= 0.0 {
        return None;
    }
    let path = step * ((pitch::HALF_LENGTH - start.x) / step.x);
    // A rolling ball loses the same speed with every metre.
    let arrival_speed = step.length() - path.length() * (1.0 - server.ball_decay);
    let past_the_post = (start + path).y.abs() - server.goal_width / 2.0;
    (arrival_speed >= SHOT_ARRIVAL_SPEED && past_the_post < SHOT_WIDE_M)
        .then_some(past_the_post < 0.0)
}
