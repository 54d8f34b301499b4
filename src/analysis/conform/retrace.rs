//! Steps the simulator from each frame toward the next.

use std::path::Path;
use std::sync::Arc;

use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::logs::{Frame, LoggedParams, PlayerFlags};
use reasm_rules::physics::stamina::Stamina;
use reasm_rules::protocol::{Card, PlayMode, PlayerType, RefereeCall};
use reasm_sim::{Clock, Play, PlayerId};

use super::commands::{Act, Lead, Meddler, Stretch};
use super::compare::Outcome;
use super::hindsight::{Aim, BALL, Hindsight};
use super::leeway::Leeway;
use super::pile_up::{MOST_RETAKES, look_alike};
use super::report::Conformance;

/// A kick that meets the ball's limits takes up its error only in part, so the rest is tried again.
const KICK_FITTING_ROUNDS: usize = 8;
/// The directions in which the ball's noise is tried where a call has wiped out its trace.
const TRIED_DIRECTIONS: u32 = 16;
/// A monitor names places in whole steps of this length.
const MONITOR_GRID_M: f64 = 1.0 / 16.0;

pub struct Retracer<'a> {
    params: &'a LoggedParams,
    name: String,
    /// At the last frame, with what no log shows (timers, touches, suspects) carried along.
    pub play: Play,
    started: bool,
}

impl<'a> Retracer<'a> {
    pub fn new(params: &'a LoggedParams, rcg: &Path) -> Self {
        let play = Play::new(Arc::new(params.server.clone()), &PlayerType::default(), 0);
        Self { params, name: rcg.display().to_string(), play, started: false }
    }

    /// Whether a drop ball that bears the next frame's time is the referee's, from the step to that
    /// frame. Otherwise it is a monitor's, from just after it.
    pub fn is_referees_drop(&self, next: &Frame, after: Option<&Frame>) -> bool {
        let spot = next.ball.position;
        // Everybody is cleared from a dropped ball, so it lies still for another frame.
        let shows_a_drop = next.mode == PlayMode::PlayOn
            && next.ball.velocity == Vector::zero()
            && after.is_none_or(|after| after.ball.position == spot);
        // So does a ball that a monitor drops where it lies. There only the referee's count can tell.
        let may_be_monitors = self.play.field.mode == PlayMode::PlayOn
            && spot.to_array().iter().all(|it| it % MONITOR_GRID_M == 0.0);
        let is_due = || {
            let idle = Stretch::default();
            let outcome = fit(&self.play, next, &idle, Aim::all(&self.play.field, next));
            outcome.calls().any(|call| *call == RefereeCall::Mode(PlayMode::DropBall))
        };
        shows_a_drop && (!may_be_monitors || is_due())
    }

    /// Checks the way to a frame, and takes the frame as the new state.
    pub fn advance(
        &mut self,
        next: &Frame,
        lead: &Lead,
        report: &mut Conformance,
    ) -> Result<(), String> {
        let (here, there) =
            (self.play.field.clock, Clock { cycle: next.time, stoppage: next.stoppage });
        let follows = there == Clock { cycle: here.cycle + 1, stoppage: 0 }
            || there == Clock { stoppage: here.stoppage + 1, ..here };
        let bodies = next.playing().count() as u64 + 1;
        if self.started && (follows || lead.kick_off.is_some()) {
            self.take_substitutions(next)?;
            self.step(next, &lead.step, lead.kick_off.is_none(), report);
        } else if lead.kick_off.is_none() {
            report.unchecked.no_frame_before += bodies;
            self.play.set_clock(next.time);
        }
        if let Some(stretch) = &lead.kick_off {
            report.unchecked.no_frame_before += bodies;
            // Whoever kicks off at once has not moved, so the frame serves for the one before it.
            self.load(next)?;
            self.play.set_clock(next.time.saturating_sub(1));
            self.play.set_ball(Point::origin(), Vector::zero());
            self.play.field.calls.clear();
            self.play.kick_off();
            self.step(next, stretch, false, report);
        }
        if self.play.field.mode != next.mode {
            self.load(next)?;
            self.play.change_mode(next.mode);
        }
        self.play.field.calls.clear();
        self.play.clear_marks();
        self.started = true;
        self.load(next)
    }

    fn step(
        &mut self,
        next: &Frame,
        stretch: &Stretch,
        both_shown: bool,
        report: &mut Conformance,
    ) {
        let mut aims = Aim::all(&self.play.field, next);
        if !both_shown {
            aims = [Aim::default(); BALL + 1];
        }
        if let Some(meddler) = stretch.meddler {
            *match meddler {
                Meddler::Trainer => &mut report.unchecked.trainer,
                Meddler::Monitor => &mut report.unchecked.monitor,
            } += next.playing().count() as u64 + 1;
            // The step is still taken, for the timers that run on through it.
            self.play = fit(&self.play, next, stretch, aims).play;
            return;
        }
        let outcome = if next.ball.velocity == Vector::zero() && !stretch.calls.is_empty() {
            self.search(next, stretch, aims)
        } else {
            fit(&self.play, next, stretch, aims)
        };
        let place = || format!("{}: cycle {},{}", self.name, next.time, next.stoppage);
        let leeway = both_shown.then(|| self.leeway(next, stretch, &outcome));
        outcome.judge(leeway.as_ref(), report, place);
        self.play = outcome.play;
    }

    /// Takes a step again and again, as long as a body that met another misses its logged motion.
    fn leeway(&self, next: &Frame, stretch: &Stretch, first: &Outcome) -> Leeway {
        let mut leeway = Leeway::default();
        for seed in 0..MOST_RETAKES {
            if !first.misses_in_a_pile_up(&leeway) {
                break;
            }
            let (start, aims) = look_alike(&self.play, first, stretch.has_moves(), seed);
            leeway.widen(&first.play.field, &fit(&start, next, stretch, aims).play.field);
        }
        leeway
    }

    /// Where the referee has put the ball down, looks for noise within the bounds that leads to the
    /// logged calls: none, then toward the logged place, then as much as possible all round.
    fn search<'f>(
        &self,
        next: &'f Frame,
        stretch: &'f Stretch,
        mut aims: [Aim; BALL + 1],
    ) -> Outcome<'f> {
        aims[BALL].velocity = None;
        let calm = fit(&self.play, next, stretch, aims);
        let reach = self.params.server.ball_speed_max;
        let all_round = Angle::evenly_spaced(TRIED_DIRECTIONS)
            .map(|direction| calm.luck.drifts[BALL].velocity + Vector::polar(reach, direction));
        if calm.makes_the_calls() {
            return calm;
        }
        let found = std::iter::once(next.ball.position - self.play.field.ball.position)
            .chain(all_round)
            .map(|velocity| {
                aims[BALL].velocity = Some(velocity);
                fit(&self.play, next, stretch, aims)
            })
            .find(|outcome| outcome.makes_the_calls());
        found.unwrap_or(calm)
    }

    fn kind(&self, id: i32) -> Result<&'a PlayerType, String> {
        let kind = self.params.types.iter().find(|kind| kind.id == id);
        kind.ok_or_else(|| format!("uses player type {id}, which its head does not describe"))
    }

    fn take_substitutions(&mut self, next: &Frame) -> Result<(), String> {
        for (id, shown) in PlayerId::all().zip(&next.players) {
            if shown.flags.contains(PlayerFlags::STAND) && shown.kind != self.play.field[id].kind.id
            {
                self.play.bring_on(id, self.kind(shown.kind)?.clone());
            }
        }
        Ok(())
    }

    /// Overwrites all that a frame shows, but the mode.
    fn load(&mut self, frame: &Frame) -> Result<(), String> {
        for (id, shown) in PlayerId::all().zip(&frame.players) {
            let (kind, has) = (self.kind(shown.kind)?, |flag| shown.flags.contains(flag));
            let player = &mut self.play.field[id];
            player.kind.clone_from(kind);
            (player.on_pitch, player.goalie) = (has(PlayerFlags::STAND), has(PlayerFlags::GOALIE));
            (player.position, player.velocity) = (shown.position, shown.velocity);
            (player.body, player.neck) = (shown.body, shown.neck);
            (player.focus_distance, player.focus_direction) =
                (shown.focus_distance, shown.focus_direction);
            player.card = has(PlayerFlags::YELLOW_CARD).then_some(Card::Yellow);
            player.stamina = Stamina {
                level: shown.stamina,
                effort: shown.effort,
                recovery: shown.recovery,
                // A log of version 4 lacks it, so there our own count runs on.
                capacity: if shown.stamina_capacity < 0.0 {
                    player.stamina.capacity
                } else {
                    shown.stamina_capacity
                },
            };
        }
        for (squad, team) in self.play.field.squads.iter_mut().zip(frame.teams) {
            squad.name = Some(team.name).filter(|name| !name.is_empty());
            squad.goals = team.goals;
            (squad.penalties_scored, squad.penalties_missed) =
                (team.penalties_scored, team.penalties_missed);
        }
        self.play.field.clock = Clock { cycle: frame.time, stoppage: frame.stoppage };
        self.play.set_ball(frame.ball.position, frame.ball.velocity);
        Ok(())
    }
}

/// Shares what the ball's velocity lacks between the kicks' errors and its own drift.
fn fit<'f>(
    start: &Play,
    next: &'f Frame,
    stretch: &'f Stretch,
    aims: [Aim; BALL + 1],
) -> Outcome<'f> {
    let set_off_from = next.ball.position - aims[BALL].velocity.unwrap_or_default();
    let attempt = |push_error| {
        let (mut play, mut luck) = (start.clone(), Hindsight::new(next, &stretch.calls, aims));
        luck.push_error = push_error;
        for act in &stretch.acts {
            match act {
                // A refused command changes nothing, on the server as here.
                Act::Command(id, command) => _ = play.act(*id, command, &mut luck),
                Act::Award(mode) => play.follow_call(*mode, set_off_from),
            }
        }
        play.step(&mut luck);
        Outcome { kick: luck.drifts[BALL], play, luck }
    };
    let mut outcome = attempt(Vector::zero());
    let (without_error, mut error) = (outcome.kick, Vector::zero());
    let bound: f64 = outcome.luck.push_bounds.iter().sum();
    for _ in 0..KICK_FITTING_ROUNDS {
        let drift = outcome.luck.drifts[BALL];
        if bound == 0.0 || drift.asked.length() <= drift.bound {
            break;
        }
        error = (error + drift.asked).with_max_length(bound);
        outcome = Outcome { kick: without_error, ..attempt(error) };
    }
    outcome
}
