//! Compares a retraced step with the frame and the calls that the server logged.

use reasm_base::geometry::{Angle, Point, Vector};
use reasm_rules::logs::{PlayerFlags, ShownPlayer};
use reasm_rules::physics::ball::COLLISION_REBOUND;
use reasm_rules::protocol::RefereeCall;
use reasm_sim::{Play, Wager, frame_of};

use super::hindsight::{BALL, Draw, Hindsight};
use super::leeway::{Leeway, motion_of};
use super::report::{Conformance, note};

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
    pub fn calls(&self) -> impl Iterator<Item = &RefereeCall> {
        self.play.field.calls.iter().map(|(_, call)| call)
    }

    pub fn makes_the_calls(&self) -> bool {
        self.calls().eq(self.luck.calls) && (self.luck.calls.is_empty() || self.puts_ball_down_as())
    }

    /// The noise that a call wipes out may have moved its spot, by no more than twice its bound.
    fn puts_ball_down_as(&self) -> bool {
        let miss = self.play.field.ball.position.distance_to(self.luck.next.ball.position);
        !self.referee_moved(BALL, self.play.field.ball.position)
            || miss <= 2.0 * self.noise_bound(BALL) + LENGTH_ROUNDING
    }

    fn referee_moved(&self, body: usize, now: Point) -> bool {
        self.luck.arrivals.is_some_and(|arrivals| arrivals[body] != now)
    }

    /// How far chance can change the velocity with which a body sets off.
    pub fn noise_bound(&self, body: usize) -> f64 {
        let pushes = if body == BALL { self.luck.push_bounds.iter().sum() } else { 0.0 };
        self.luck.drifts[body].bound + pushes
    }

    /// Whether the referee has wiped out the trace of a body's noise.
    pub fn hides_noise_of(&self, body: usize) -> bool {
        let field = &self.play.field;
        match field.players.get(body) {
            Some(player) => self.referee_moved(body, player.position),
            None => field.ball.velocity == Vector::zero() && self.calls().next().is_some(),
        }
    }

    /// Whether a body met another, here or in the log.
    fn met_another(&self, body: usize) -> bool {
        let players = &self.play.field.players;
        self.luck.aims[body].rebounded
            || match players.get(body) {
                Some(player) => player.marks.collisions.player || player.marks.collisions.ball,
                None => players.iter().any(|player| player.marks.collisions.ball),
            }
    }

    /// Whether a hair's breadth may have decided a body's step: by a collision, or by taking it
    /// into the ring that the referee clears round the ball.
    fn is_touchy(&self, body: usize) -> bool {
        self.met_another(body) || self.luck.aims[body].is_rest()
    }

    pub fn misses_in_a_pile_up(&self, leeway: &Leeway) -> bool {
        let present = |body: usize| {
            body == BALL
                || (self.play.field.players[body].on_pitch
                    && self.luck.next.players[body].flags.contains(PlayerFlags::STAND))
        };
        (0..=BALL).filter(|&body| present(body) && self.is_touchy(body)).any(|body| {
            !self.hides_noise_of(body) && self.motion_fault(body, leeway.of(body)).is_some()
        })
    }

    /// There is no `leeway` next to a kick-off, where only the calls can be compared.
    pub fn judge(
        &self,
        leeway: Option<&Leeway>,
        report: &mut Conformance,
        place: impl Fn() -> String,
    ) {
        let calls = self.calls().count().max(self.luck.calls.len()) as u64;
        let same = if leeway.is_some() {
            self.makes_the_calls()
        } else {
            self.calls().eq(self.luck.calls)
        };
        report.referee_calls += calls;
        if !same {
            report.referee_mismatches += calls;
            note(&mut report.mismatch_examples, || {
                let (ours, theirs) = (self.play.field.ball.position, self.luck.next.ball.position);
                let (our_calls, their_calls) =
                    (listed(self.calls()), listed(self.luck.calls.iter()));
                format!(
                    "{}: logged [{their_calls}] at {theirs:.2?}, ours [{our_calls}] at {ours:.2?}",
                    place()
                )
            });
        }
        if let Some(leeway) = leeway {
            self.judge_bodies(leeway, report, place);
            self.measure_chances(report);
        }
    }

    fn judge_bodies(&self, leeway: &Leeway, report: &mut Conformance, place: impl Fn() -> String) {
        let ours = frame_of(&self.play.field);
        for body in 0..=BALL {
            let player = ours.players.get(body).zip(self.luck.next.players.get(body));
            if let Some((our, shown)) = player {
                let present = [our, shown].map(|it| it.flags.contains(PlayerFlags::STAND));
                if present != [true; 2] {
                    report.unchecked.player_came_or_went += u64::from(present[0] != present[1]);
                    continue;
                }
            }
            // Where only the motion is hidden, what a player did and what that cost must still agree.
            let deed_fault = player.and_then(|(our, shown)| player_fault(our, shown));
            let fault = if deed_fault.is_some() {
                deed_fault
            } else if self.hides_noise_of(body) {
                self.count_hidden(body, report);
                continue;
            } else {
                let fault = self.motion_fault(body, [0.0; 2]);
                let left_open = || self.motion_fault(body, leeway.of(body)).is_none();
                if fault.is_some() && self.is_touchy(body) && left_open() {
                    if self.met_another(body) {
                        report.unchecked.pile_up += 1;
                    } else {
                        self.count_hidden(body, report);
                    }
                    continue;
                }
                fault
            };
            report.checked += 1;
            if let Some(fault) = fault {
                let name =
                    player.map_or("ball".into(), |(it, _)| format!("{:?} {}", it.side, it.unum));
                report.outside_noise += 1;
                note(&mut report.outside_examples, || format!("{}: {name}: {fault}", place()));
            } else if !self.luck.aims[body].rebounded {
                self.measure_drift(body, report);
            }
        }
    }

    fn count_hidden(&self, body: usize, report: &mut Conformance) {
        let Some(shown) = self.luck.next.players.get(body) else {
            return report.unchecked.ball_put_down += 1;
        };
        let room = 2.0 * self.noise_bound(body) + self.rounding(body);
        let miss = self.play.field.players[body].position.distance_to(shown.position);
        report.unchecked.player_moved_by_referee += 1;
        report.moved_alike += u64::from(miss <= room);
    }

    /// A rebound shrinks the velocity from which the noise is read, and so magnifies its rounding.
    fn rounding(&self, body: usize) -> f64 {
        LENGTH_ROUNDING / if self.luck.aims[body].rebounded { COLLISION_REBOUND.abs() } else { 1.0 }
    }

    /// `leeway` is the room for the position and for the velocity, beyond the rounding.
    fn motion_fault(&self, body: usize, leeway: [f64; 2]) -> Option<String> {
        let ours = motion_of(&self.play.field, body);
        let ball = (self.luck.next.ball.position, self.luck.next.ball.velocity);
        let logged = self.luck.next.players.get(body).map_or(ball, |it| (it.position, it.velocity));
        let (miss, room) = (ours.0.distance_to(logged.0), self.rounding(body));
        if miss > room + leeway[0] {
            return Some(format!("position off by {miss:.4} m"));
        }
        let miss = (ours.1 - logged.1).length();
        (miss > room + leeway[1]).then(|| format!("velocity off by {miss:.4} m per cycle"))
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
                Wager::FoulIsSeen { .. } => report.chances.foul_seen.add(chance, won),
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
