//! How soon the opponents can be at a place or on a ball's path.

use std::cell::Cell;

use reasm_base::geometry::pitch::{
    CENTRE_CIRCLE_RADIUS, GOAL_AREA_LENGTH, PENALTY_AREA_LENGTH, RIGHT_GOAL,
};
use reasm_base::geometry::{Point, Vector};
use reasm_rules::physics::motion::coasting_factor;

use super::{
    Column, LANES, NOWHERE, Runners, Sprinter, State, Turning, lane_of, least, least_of,
    logistic_f32, most,
};
use crate::belief::{Play, Track, World};
use crate::tuning::RivalsTuning;

/// An opponent unseen for longer is no nearer for it, only less certain.
const UNSEEN_STEPS: u32 = 6;
/// A run starts to need a turn at a small angle to the body, and needs a whole one from 45°.
const TURNING: Turning = Turning { straight_cosine: 0.97, turns_per_cosine: 4.0 };
/// With a margin below this, less than one ball in ten gets past, and the ball counts as lost.
const LOST_MARGIN: f32 = -2.2;

pub struct OpponentModel {
    runners: Runners,
    spread: Column,
    spread_per_cycle: f32,
    reaction: f32,
    ball_decay: f32,
    /// The last answer of [`Self::soonest`], as the parts of an appraisal ask about one place in turn.
    last_soonest: Cell<(Point, f64)>,
}

/// How a ball's path fares against the opponents.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane {
    /// The chance that none of them gets to it.
    pub safety: f64,
    /// Where it is most likely to be lost.
    pub weak_spot: Point,
    /// How late the likeliest opponent is, in units of the doubt about it, and that doubt.
    pub margin: f64,
    pub doubt_cycles: f64,
}

impl OpponentModel {
    pub fn new(world: &World, state: &State, tuning: &RivalsTuning) -> Self {
        let mut model = Self {
            runners: Runners::nobody(TURNING),
            spread: [1.0; LANES],
            spread_per_cycle: tuning.spread_per_cycle as f32,
            reaction: tuning.reaction_cycles as f32,
            ball_decay: world.rules.server.ball_decay as f32,
            last_soonest: Cell::new((Point::splat(f64::NAN), 0.0)),
        };
        // In a shoot-out, those who wait in the centre circle take no part.
        let shoot_out = matches!(world.game.play, Play::Penalty { .. });
        let takes_part = |track: &&Track| {
            !shoot_out || track.position.to_vector().length() > CENTRE_CIRCLE_RADIUS
        };
        for (lane, track) in state.opponents.iter().filter(takes_part).enumerate() {
            let sprinter = Sprinter::of(world, track);
            let build = sprinter.build;
            let reach = if track.goalie {
                build.catchable + tuning.goalie_extra_reach_m
            } else {
                build.kickable + tuning.extra_reach_m
            };
            let unseen_m = tuning.unseen_run_m * f64::from(track.age.min(UNSEEN_STEPS));
            model.runners.enter(lane, &sprinter, reach + unseen_m);
            model.spread[lane] =
                (tuning.spread_cycles + tuning.spread_per_age * f64::from(track.age)) as f32;
        }
        if state.their_goalie().is_none() {
            model.suppose_goalie(world, state.ball, tuning);
        }
        model
    }

    /// A goalie that has not been seen is taken to stand between the ball and its goal.
    fn suppose_goalie(&mut self, world: &World, ball: Point, tuning: &RivalsTuning) {
        let (lane, build) = (LANES - 1, world.rules.build(None));
        let place = RIGHT_GOAL + (ball - RIGHT_GOAL).with_max_length(GOAL_AREA_LENGTH / 2.0);
        // From close by it would have been noticed, so the goal is empty.
        if world.view_history.age_toward(place - world.me.position) <= 1
            && world.me.position.distance_to(place) < PENALTY_AREA_LENGTH
        {
            return;
        }
        let goalie = Sprinter::new(build, place, Vector::zero(), None, 0);
        self.runners.enter(lane, &goalie, build.catchable + tuning.goalie_extra_reach_m);
    }

    /// The cycles until the quickest opponent can be at a place.
    #[inline]
    pub fn soonest(&self, place: Point) -> f64 {
        if self.last_soonest.get().0 != place {
            self.last_soonest.set((place, self.work_out_soonest(place.x as f32, place.y as f32)));
        }
        self.last_soonest.get().1
    }

    #[inline(never)]
    fn work_out_soonest(&self, x: f32, y: f32) -> f64 {
        least_of(&self.runners.cycles_to(x, y)).into()
    }

    /// A margin that a lane's cannot exceed, from one place that the ball reaches in so many cycles.
    /// It costs no more than one cycle of the lane.
    pub fn margin_bound(&self, place: Point, cycle: usize, head_start: f64) -> f64 {
        /// More than the lane's rounding can change a margin by.
        const SLACK: f32 = 0.05;
        let available = most(cycle as f32 - self.reaction + head_start as f32, 0.0);
        let flight_spread = self.spread_per_cycle * cycle as f32;
        let mut margins = self.runners.cycles_to(place.x as f32, place.y as f32);
        for (margin, spread) in margins.iter_mut().zip(&self.spread) {
            *margin = (*margin - available) / (spread + flight_spread);
        }
        (least_of(&margins) + SLACK).into()
    }

    /// Follows a ball for so many cycles, against opponents who start `head_start` cycles early.
    pub fn lane(&self, from: Point, velocity: Vector, cycles: usize, head_start: f64) -> Lane {
        let (mut ball, mut step) = (from.to_f32(), velocity.to_f32());
        let mut margins = [NOWHERE; LANES];
        // The cycle in which each opponent has its chance.
        let mut chances: Column = [0.0; LANES];
        let mut cycle = 0.0;
        for _ in 0..cycles {
            cycle += 1.0;
            ball += step;
            step *= self.ball_decay;
            let available = most(cycle - self.reaction + head_start as f32, 0.0);
            let flight_spread = self.spread_per_cycle * cycle;
            let (needed, mut lost) = (self.runners.cycles_to(ball.x, ball.y), false);
            for lane in 0..LANES {
                let margin = (needed[lane] - available) / (self.spread[lane] + flight_spread);
                // An opponent takes the ball at its first chance, not at its best.
                let weaker = (margin < margins[lane]) & (margins[lane] > 0.0);
                chances[lane] = if weaker { cycle } else { chances[lane] };
                margins[lane] = least(margin, margins[lane]);
                lost |= margin < LOST_MARGIN;
            }
            if lost {
                break;
            }
        }
        let weakest = lane_of(&margins, least_of(&margins)).unwrap_or(0);
        let rolled = coasting_factor(self.ball_decay.into(), chances[weakest] as u32);
        let (mut safety, margin) = (0.0, margins[weakest].into());
        if margins[weakest] >= LOST_MARGIN {
            margins.iter_mut().for_each(|margin| *margin = logistic_f32(*margin));
            safety = margins.into_iter().product();
        }
        Lane {
            safety: safety.into(),
            weak_spot: from + velocity * rolled,
            margin,
            doubt_cycles: self.spread[weakest].into(),
        }
    }
}
