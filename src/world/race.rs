//! Who reaches the ball first, and when.

use arrayvec::ArrayVec;

use super::rules::Build;
use super::{Party, Track, World};
use crate::geometry::pitch::{FIELD, LEFT_PENALTY_AREA, RIGHT_PENALTY_AREA};
use crate::geometry::{Angle, Point, Polar, Vector};
use crate::protocol::Unum;

/// The ball is followed this many cycles ahead; by then it has all but stopped.
pub const HORIZON: usize = 45;
/// How far an unseen opponent is taken to have run toward the ball per step, and for how many.
const UNSEEN_RUN_M: f64 = 0.5;
const UNSEEN_STEPS: u32 = 4;
/// A run this far off the body's direction, as a cosine, starts with a turn.
const STRAIGHT_COSINE: f64 = 0.92;
/// The share of a cycle that a turn is taken to cost when the body's direction is not known.
const UNKNOWN_TURN: f64 = 0.5;
/// More than the need for a turn can change a time by.
const TURN_SLACK_CYCLES: f64 = 2.0;
/// Players aim to have the ball this far within their reach.
const CONTROL_MARGIN_M: f64 = 0.1;

/// Where the ball will be in each cycle from now, until it leaves the pitch.
#[derive(Clone, Debug)]
pub struct BallPath {
    pub places: ArrayVec<Point, HORIZON>,
    /// The first place beyond the lines, if it gets there.
    pub exit: Option<Point>,
}

impl BallPath {
    pub fn new(mut position: Point, mut velocity: Vector, decay: f64) -> Self {
        let mut places = ArrayVec::new();
        // A ball on the line, seen with an error, is still in play.
        let field = FIELD.inflate(CONTROL_MARGIN_M, CONTROL_MARGIN_M);
        position = position.clamp(FIELD.min, FIELD.max);
        while !places.is_full() {
            if !field.contains(position) && !places.is_empty() {
                return Self { places, exit: Some(position) };
            }
            places.push(position);
            position += velocity;
            velocity *= decay;
        }
        Self { places, exit: None }
    }

    /// The place in a cycle, or the last one on the pitch.
    pub fn at(&self, cycles: f64) -> Point {
        self.places[(cycles.ceil() as usize).min(self.places.len() - 1)]
    }
}

/// A player about to run.
#[derive(Clone, Copy, Debug)]
pub struct Sprinter<'a> {
    pub build: &'a Build,
    /// Where it drifts to if it does nothing.
    pub start: Point,
    /// A unit vector along its body, if that is known.
    pub heading: Option<Vector>,
    /// Cycles until it can move.
    pub delay: f64,
}

impl<'a> Sprinter<'a> {
    pub fn new(
        build: &'a Build,
        position: Point,
        velocity: Vector,
        body: Option<Angle>,
        delay: u32,
    ) -> Self {
        Self {
            build,
            start: position + velocity * (1.0 + build.kind.player_decay),
            heading: body.map(|body| Vector::polar(1.0, body)),
            delay: f64::from(delay),
        }
    }

    /// The cycles, with their fraction, until it is within `reach_m` of a place.
    pub fn cycles_to(&self, place: Point, reach_m: f64) -> f64 {
        let offset = place - self.start;
        let distance = offset.length();
        let run = distance - reach_m;
        if run <= 0.0 {
            return self.delay;
        }
        let turn = match self.heading {
            None => UNKNOWN_TURN,
            Some(heading) if heading.dot(offset) >= STRAIGHT_COSINE * distance => 0.0,
            Some(_) => 1.0,
        };
        self.delay + self.build.dashes_for(run) + turn * (run / self.build.push).min(1.0)
    }

    /// The first cycle in which it can be at the ball. The fraction tells how narrowly.
    fn meets(&self, path: &BallPath, reach_m: impl Fn(Point) -> f64, by_cycle: f64) -> f64 {
        let mut cycle = 1;
        while cycle < path.places.len() && (cycle as f64) < by_cycle + 1.0 {
            let place = path.places[cycle];
            let needed = self.cycles_to(place, reach_m(place));
            let late = needed - cycle as f64;
            if late <= 0.0 {
                return needed.max(cycle as f64 - 1.0 + f64::EPSILON * HORIZON as f64);
            }
            // The ball cannot come nearer faster than it rolls now, so some cycles need no test.
            let closing = 1.0 + place.distance_to(path.places[cycle - 1]) / self.build.top_speed;
            cycle += 1 + ((late - TURN_SLACK_CYCLES) / closing).clamp(0.0, HORIZON as f64) as usize;
        }
        let rest = path.at(HORIZON as f64);
        if cycle < path.places.len() {
            f64::INFINITY
        } else {
            self.cycles_to(rest, reach_m(rest)).max(HORIZON as f64)
        }
    }
}

/// The quickest player of a team to the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    pub unum: Unum,
    /// 0 if it can kick the ball now.
    pub cycles: f64,
}

/// The race for the ball.
#[derive(Clone, Debug)]
pub struct Race {
    pub path: BallPath,
    /// This player's own cycles, by the same measure as the others'.
    pub mine: f64,
    pub teammate: Option<Arrival>,
    pub opponent: Option<Arrival>,
}

impl Race {
    pub fn new(world: &World) -> Self {
        let ball = world.ball.position();
        let holder = |party| {
            let near =
                world.squad(party).iter().map(|track| (track, track.position.distance_to(ball)));
            let holders = near.filter(|(track, distance)| world.can_kick(track, *distance));
            holders
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(track, _)| Arrival { unum: track.unum, cycles: 0.0 })
        };
        let (teammate, opponent) = (holder(Party::Us), holder(Party::Them));
        // A ball at somebody's feet goes where that player wants, not where it was rolling.
        let held = teammate.is_some() || opponent.is_some();
        let velocity = if held { Vector::zero() } else { world.ball.velocity() };
        let path = BallPath::new(ball, velocity, world.rules.server.ball_decay);
        let mine = if world.ball_is_kickable() {
            0.0
        } else {
            let build = world.my_build();
            world.my_sprint().meets(&path, |_| build.kickable - CONTROL_MARGIN_M, f64::INFINITY)
        };
        Self {
            mine,
            teammate: teammate.or_else(|| quickest(world, Party::Us, &path)),
            opponent: opponent.or_else(|| quickest(world, Party::Them, &path)),
            path,
        }
    }

    pub fn teammate_cycles(&self) -> f64 {
        self.teammate.map_or(f64::INFINITY, |arrival| arrival.cycles)
    }

    pub fn opponent_cycles(&self) -> f64 {
        self.opponent.map_or(f64::INFINITY, |arrival| arrival.cycles)
    }

    pub fn our_cycles(&self) -> f64 {
        self.mine.min(self.teammate_cycles())
    }

    /// Where the ball will next be played.
    pub fn meeting_place(&self) -> Point {
        self.path.at(self.our_cycles().min(self.opponent_cycles()))
    }
}

fn quickest(world: &World, party: Party, path: &BallPath) -> Option<Arrival> {
    let mut best: Option<Arrival> = None;
    for track in world.squad(party).iter() {
        let sprinter = world.sprint(track);
        let unseen_m = UNSEEN_RUN_M * f64::from(track.age.min(UNSEEN_STEPS));
        // Doubt counts for an opponent and against a teammate, so that somebody always goes.
        let (box_area, doubt_m) = match party {
            Party::Us => (LEFT_PENALTY_AREA, -CONTROL_MARGIN_M - unseen_m / 2.0),
            Party::Them => (RIGHT_PENALTY_AREA, unseen_m),
        };
        let reach_m = |place| {
            let catches = track.goalie && box_area.contains(place);
            doubt_m + if catches { sprinter.build.catchable } else { sprinter.build.kickable }
        };
        let to_beat = best.map_or(f64::INFINITY, |arrival| arrival.cycles);
        let cycles = sprinter.meets(path, reach_m, to_beat);
        let stays_home = party == Party::Us && track.goalie && !box_area.contains(path.at(cycles));
        if cycles < to_beat && !stays_home {
            best = Some(Arrival { unum: track.unum, cycles });
        }
    }
    best
}

impl World {
    /// Another player, about to run.
    pub fn sprint(&self, track: &Track) -> Sprinter<'_> {
        Sprinter::new(
            self.rules.build(track.player_type),
            track.position,
            track.velocity,
            track.body(),
            track.down_steps,
        )
    }

    /// This player, about to run.
    pub fn my_sprint(&self) -> Sprinter<'_> {
        let me = &self.me;
        let down = me.sensed.tackle_cycles_left.max(me.sensed.fouled_cycles_left);
        Sprinter::new(self.my_build(), me.position, me.velocity, Some(me.body), down)
    }

    /// Whether a player this far from the ball can probably kick it now.
    pub fn can_kick(&self, track: &Track, distance: f64) -> bool {
        let reach =
            self.rules.build(track.player_type).kickable + track.error_m().min(UNSEEN_RUN_M);
        track.age <= self.ball.age.saturating_add(1) && track.down_steps == 0 && distance <= reach
    }
}
