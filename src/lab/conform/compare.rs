//! Compares a retraced step with the frame and the calls that the server logged.

use super::commands::Stretch;
use super::hindsight::{BALL, Draw, Hindsight};
use super::report::Conformance;
use crate::geometry::{Angle, Point, Vector};
use crate::logs::{Frame, PlayerFlags, ShownPlayer};
use crate::physics::ball::COLLISION_REBOUND;
use crate::protocol::RefereeCall;
use crate::server::frame_of;
use crate::sim::{Play, Wager};

/// What the log's rounding can add up to, in metres or metres per cycle. A logged vector is off by
/// up to 0.07 mm. A step starts from two, ends at a third, undoes a decay of down to 0.3 on a
/// fourth, and a kick's power turns on two more: 0.7 mm in all.
const LENGTH_ROUNDING: f64 = 0.0007;
/// A half turn at the greatest inertia is off by this much when the speed is by 0.07 mm.
const BODY_ROUNDING: Angle = Angle::degrees(0.1);
/// Two roundings to 0.001°.
const NECK_ROUNDING: Angle = Angle::degrees(0.0011);
/// Two roundings to six digits, as a share of the value.
const DIGITS_ROUNDING: f64 = 1.1e-5;
/// A bound below this is too near the log's rounding to say anything of the noise's spread.
const LEAST_TELLING_DRIFT: f64 = 0.02;
const LEAST_TELLING_TURN: Angle = Angle::degrees(2.0);
/// The flags that follow from the commands and the motion.
const DEEDS: PlayerFlags = PlayerFlags::KICK
    .union(PlayerFlags::KICK_FAULT)
    .union(PlayerFlags::CATCH)
    .union(PlayerFlags::CATCH_FAULT)
    .union(PlayerFlags::TACKLE)
    .union(PlayerFlags::TACKLE_FAULT)
    .union(PlayerFlags::FOUL_CHARGED)
    .union(PlayerFlags::ILLEGAL_DEFENSE);

/// A step as the simulator took it.
pub struct Outcome<'a> {
    pub play: Play,
    pub luck: Hindsight<'a>,
    /// The ball's draw before any of it was put down to a kick.
    pub kick: Draw,
}

impl Outcome<'_> {
    fn calls(&self) -> impl Iterator<Item = &RefereeCall> {
        self.play.field.calls.iter().map(|(_, call)| call)
    }

    pub fn makes_the_calls(&self, next: &Frame, logged: &Stretch) -> bool {
        self.calls().eq(&logged.calls) && (logged.calls.is_empty() || self.puts_ball_down_as(next))
    }

    /// The noise that a call wipes out may have moved its spot, by no more than twice its bound.
    fn puts_ball_down_as(&self, next: &Frame) -> bool {
        let noise = self.luck.drifts[BALL].bound + self.luck.push_bounds.iter().sum::<f64>();
        let miss = self.play.field.ball.position.distance_to(next.ball.position);
        !self.referee_moved(BALL, self.play.field.ball.position)
            || miss <= 2.0 * noise + LENGTH_ROUNDING
    }

    fn referee_moved(&self, body: usize, now: Point) -> bool {
        self.luck.arrivals.is_some_and(|arrivals| arrivals[body] != now)
    }

    /// `both_shown` is false next to a kick-off, where only the calls can be compared.
    pub fn judge(
        &self,
        next: &Frame,
        logged: &Stretch,
        both_shown: bool,
        report: &mut Conformance,
        place: impl Fn() -> String,
    ) {
        let calls = self.calls().count().max(logged.calls.len()) as u64;
        let same = if both_shown {
            self.makes_the_calls(next, logged)
        } else {
            self.calls().eq(&logged.calls)
        };
        report.referee_calls += calls;
        if !same {
            report.referee_mismatches += calls;
            report.note_call(|| {
                let (ours, theirs) = (self.play.field.ball.position, next.ball.position);
                let (our_calls, their_calls) = (listed(self.calls()), listed(logged.calls.iter()));
                format!(
                    "{}: logged [{their_calls}] at {theirs:.2?}, ours [{our_calls}] at {ours:.2?}",
                    place()
                )
            });
        }
        if both_shown {
            self.judge_bodies(next, report, place);
            self.measure_chances(report);
        }
    }

    fn judge_bodies(&self, next: &Frame, report: &mut Conformance, place: impl Fn() -> String) {
        let ours = frame_of(&self.play.field);
        let mut count = |name: &dyn Fn() -> String, fault: Option<String>| {
            report.checked += 1;
            if let Some(fault) = &fault {
                report.outside_noise += 1;
                report.note_transition(|| format!("{}: {}: {fault}", place(), name()));
            }
            fault.is_none()
        };
        let (mut moved, mut moved_alike, mut came_or_went, mut free) = (0, 0, 0, Vec::new());
        for (body, (our, shown)) in ours.players.iter().zip(&next.players).enumerate() {
            let present = [our, shown].map(|player| player.flags.contains(PlayerFlags::STAND));
            let name = || format!("{:?} {}", shown.side, shown.unum);
            if present != [true; 2] {
                came_or_went += u64::from(present[0] != present[1]);
            } else if self.referee_moved(body, our.position) {
                let room = 2.0 * self.luck.drifts[body].bound + self.rounding(body);
                moved += 1;
                moved_alike += u64::from(our.position.distance_to(shown.position) <= room);
                // Only its motion is hidden. What it did and what that cost must still agree.
                if let Some(fault) = player_fault(our, shown) {
                    count(&name, Some(fault));
                }
            } else {
                let fault = self.motion_fault(
                    body,
                    [our.position, shown.position],
                    our.velocity - shown.velocity,
                );
                free.extend(
                    count(&name, fault.or_else(|| player_fault(our, shown))).then_some(body),
                );
            }
        }
        let stopped = ours.ball.velocity == Vector::zero() && self.calls().next().is_some();
        if !stopped {
            let places = [ours.ball.position, next.ball.position];
            let fault = self.motion_fault(BALL, places, ours.ball.velocity - next.ball.velocity);
            free.extend(count(&|| "ball".into(), fault).then_some(BALL));
        }
        report.unchecked.ball_put_down += u64::from(stopped);
        report.unchecked.player_moved_by_referee += moved;
        report.unchecked.player_came_or_went += came_or_went;
        report.moved_alike += moved_alike;
        // A step that lies outside the noise is no sample of it.
        free.into_iter()
            .filter(|&body| !self.luck.aims[body].rebounded)
            .for_each(|body| self.measure_drift(body, report));
    }

    /// A rebound shrinks the velocity from which the noise is read, and so magnifies its rounding.
    fn rounding(&self, body: usize) -> f64 {
        LENGTH_ROUNDING / if self.luck.aims[body].rebounded { COLLISION_REBOUND.abs() } else { 1.0 }
    }

    fn motion_fault(
        &self,
        body: usize,
        [ours, logged]: [Point; 2],
        velocity_miss: Vector,
    ) -> Option<String> {
        let (miss, room) = (ours.distance_to(logged), self.rounding(body));
        if miss > room {
            return Some(format!("position off by {miss:.4} m"));
        }
        let miss = velocity_miss.length();
        (miss > room).then(|| format!("velocity off by {miss:.4} m per cycle"))
    }

    fn measure_drift(&self, body: usize, report: &mut Conformance) {
        let Draw { asked, bound, .. } = self.luck.drifts[body];
        match self.luck.push_bounds[..] {
            [kick] if body == BALL && kick >= LEAST_TELLING_DRIFT => {
                report.noise.kick.add(self.kick.asked.length() / (kick + self.kick.bound));
            }
            _ if bound < LEAST_TELLING_DRIFT => {}
            [] if body == BALL => report.noise.ball.add(asked.length() / bound),
            _ if body == BALL => {}
            _ => report.noise.player.add(asked.length() / bound),
        }
    }

    fn measure_chances(&self, report: &mut Conformance) {
        for (error, bound) in self.luck.turns.iter().filter(|turn| turn.1 >= LEAST_TELLING_TURN) {
            report.noise.turn.add(error.abs().to_degrees() / bound.to_degrees());
        }
        for &(wager, chance, won) in &self.luck.wagers {
            match wager {
                Wager::TackleReaches(_) => report.chances.tackle.add(chance, won),
                Wager::CatchHolds(_) => report.chances.catch.add(chance, won),
                Wager::FoulIsSeen(_) => report.chances.foul_seen.add(chance, won),
                _ => {}
            }
        }
    }
}

fn player_fault(ours: &ShownPlayer, logged: &ShownPlayer) -> Option<String> {
    let angles = [
        ("body", ours.body, logged.body, BODY_ROUNDING),
        ("neck", ours.neck, logged.neck, NECK_ROUNDING),
    ];
    if let Some((name, ours, logged, _)) = angles.into_iter().find(|it| it.1.to(it.2).abs() > it.3)
    {
        return Some(format!(
            "{name} at {:.3}°, logged {:.3}°",
            ours.to_degrees(),
            logged.to_degrees()
        ));
    }
    // What a dash spends is taken off the value that was rounded.
    let spent = ours.stamina.max(logged.stamina) + 100.0;
    let reserves = [
        ("stamina", ours.stamina, logged.stamina, spent),
        ("effort", ours.effort, logged.effort, 1.0),
        ("recovery", ours.recovery, logged.recovery, 1.0),
        (
            "capacity",
            ours.stamina_capacity,
            logged.stamina_capacity,
            spent.max(ours.stamina_capacity),
        ),
    ];
    let differs = |&(_, ours, logged, scale): &(_, f64, f64, f64)| {
        logged >= 0.0 && (ours - logged).abs() > scale * DIGITS_ROUNDING
    };
    if let Some((name, ours, logged, _)) = reserves.into_iter().find(differs) {
        return Some(format!("{name} {ours:.6}, logged {logged}"));
    }
    let (ours, logged) = (ours.flags & DEEDS, logged.flags & DEEDS);
    (ours != logged).then(|| format!("flags {ours:#x}, logged {logged:#x}"))
}

fn listed<'a>(calls: impl Iterator<Item = &'a RefereeCall>) -> String {
    calls.map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
