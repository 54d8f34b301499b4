//! Who reaches the ball first, and when.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::{FIELD, LEFT_PENALTY_AREA, RIGHT_PENALTY_AREA};
use reasm_base::geometry::{Area, Point, Vector};
use reasm_rules::protocol::Unum;

use super::{LANES, NOWHERE, Runners, Sprinter, Turning, lane_of, least_of};
use crate::belief::{Party, Track, World};

/// The ball is followed this many cycles ahead; by then it has all but stopped.
pub const HORIZON: usize = 45;
/// How far an unseen opponent is taken to have run toward the ball per step, and for how many.
const UNSEEN_RUN_M: f64 = 0.5;
const UNSEEN_STEPS: u32 = 4;
/// More than the need for a turn can change a time by.
const TURN_SLACK_CYCLES: f32 = 2.0;
/// Keeps a meeting within its cycle when that is rounded up.
const JUST_AFTER: f64 = f64::EPSILON * HORIZON as f64;
/// Beyond the horizon a run counts by this share, so that only the nearest follows a ball out.
const FETCHING_SHARE: f64 = 0.1;
/// Players aim to have the ball this far within their reach.
const CONTROL_MARGIN_M: f64 = 0.1;

/// Where the ball will be in each cycle from now, until it leaves the pitch.
#[derive(Clone, Debug)]
pub struct BallPath {
    pub places: ArrayVec<Point, HORIZON>,
    /// The first place beyond the lines, if it gets there.
    pub exit: Option<Point>,
    is_still: bool,
}

impl BallPath {
    pub fn new(mut position: Point, mut velocity: Vector, decay: f64) -> Self {
        // A ball on the line, seen with an error, is still in play.
        let field = FIELD.inflate(CONTROL_MARGIN_M, CONTROL_MARGIN_M);
        position = position.clamp(FIELD.min, FIELD.max);
        let mut places = ArrayVec::from([position; HORIZON]);
        if velocity == Vector::zero() {
            return Self { places, exit: None, is_still: true };
        }
        for place in &mut places[1..] {
            position += velocity;
            velocity *= decay;
            *place = position;
        }
        // The way is straight, so a ball that ends on the pitch has never left it.
        if field.contains(position) && decay >= 0.0 {
            return Self { places, exit: None, is_still: false };
        }
        let on_pitch = 1 + places[1..].iter().take_while(|place| field.contains(**place)).count();
        let exit = places.get(on_pitch).copied();
        places.truncate(on_pitch);
        Self { places, exit, is_still: false }
    }

    /// The place in a cycle, or the last one on the pitch.
    pub fn at(&self, cycles: f64) -> Point {
        self.places[(cycles.ceil() as usize).min(self.places.len() - 1)]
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
    /// Nobody counts on our goalie unless it is `goalies_lead` cycles ahead of the opponents, as it
    /// may stay at home. With 0 it always counts.
    pub fn new(world: &World, goalies_lead: f64) -> Self {
        let ball = world.ball.position();
        let holder = |party| {
            let mut nearest = None;
            for track in world.squad(party).iter() {
                let farthest = world.rules.build(track.player_type).kickable + UNSEEN_RUN_M;
                if (track.position - ball).square_length() > farthest * farthest {
                    continue;
                }
                let distance = track.position.distance_to(ball);
                if can_kick(world, track, distance) && nearest.is_none_or(|(_, it)| distance < it) {
                    nearest = Some((track.unum, distance));
                }
            }
            nearest.map(|(unum, _)| Arrival { unum, cycles: 0.0 })
        };
        let (teammate, opponent) = (holder(Party::Us), holder(Party::Them));
        // A ball at somebody's feet goes where that player wants, not where it was rolling.
        let held = teammate.is_some() || opponent.is_some();
        let velocity = if held { Vector::zero() } else { world.ball.velocity() };
        let path = BallPath::new(ball, velocity, world.rules.server.ball_decay);
        let mine = if world.ball_is_kickable() {
            0.0
        } else {
            let mut me = Sprinter::me(world).alone(world.my_build().kickable - CONTROL_MARGIN_M);
            first_to_meet(&path, &mut me, None).map_or(f64::INFINITY, |(_, cycles)| cycles)
        };
        let opponent = opponent.or_else(|| quickest(world, Party::Them, &path, 0.0));
        let goalies_limit = opponent
            .filter(|_| goalies_lead > 0.0)
            .map_or(f64::INFINITY, |it| it.cycles - goalies_lead);
        let teammate = teammate.or_else(|| quickest(world, Party::Us, &path, goalies_limit));
        Self { mine, teammate, opponent, path }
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

    /// By how many cycles we win the race. It is negative if we lose it.
    pub fn our_lead(&self) -> f64 {
        self.opponent_cycles().min(HORIZON as f64) - self.our_cycles().min(HORIZON as f64)
    }

    /// Where the ball will next be played.
    pub fn meeting_place(&self) -> Point {
        self.path.at(self.our_cycles().min(self.opponent_cycles()))
    }
}

/// A goalie among the runners.
#[derive(Clone, Copy)]
struct Goalie {
    lane: usize,
    area: Area,
    /// Outside its area, and inside it.
    reach_m: [f32; 2],
    /// Ours leaves a ball to the others that it meets later than this, or outside its area.
    limit_cycles: Option<f64>,
}

fn quickest(world: &World, party: Party, path: &BallPath, goalies_limit: f64) -> Option<Arrival> {
    let (mut runners, mut goalie) = (Runners::nobody(Turning::IN_A_RACE), None);
    let mut numbers = [0; LANES];
    for (lane, track) in world.squad(party).iter().enumerate() {
        let sprinter = Sprinter::of(world, track);
        let unseen_m = UNSEEN_RUN_M * f64::from(track.age.min(UNSEEN_STEPS));
        // Doubt counts for an opponent and against a teammate, so that somebody always goes.
        let (area, doubt_m) = match party {
            Party::Us => (LEFT_PENALTY_AREA, -CONTROL_MARGIN_M - unseen_m / 2.0),
            Party::Them => (RIGHT_PENALTY_AREA, unseen_m),
        };
        let reach_m = [sprinter.build.kickable, sprinter.build.catchable].map(|it| it + doubt_m);
        runners.enter(lane, &sprinter, reach_m[0]);
        numbers[lane] = track.unum;
        if track.goalie {
            let reach_m = reach_m.map(|it| it as f32);
            goalie = Some(Goalie {
                lane,
                area,
                reach_m,
                limit_cycles: (party == Party::Us).then_some(goalies_limit),
            });
        }
    }
    let (lane, cycles) = first_to_meet::<LANES>(path, &mut runners, goalie)?;
    Some(Arrival { unum: numbers[lane], cycles })
}

/// The lane of the first runner that can be at the ball, and the cycle. Its fraction tells how narrowly.
fn first_to_meet<const N: usize>(
    path: &BallPath,
    runners: &mut Runners<N>,
    goalie: Option<Goalie>,
) -> Option<(usize, f64)> {
    let (last, slowest) = (path.places.len() - 1, runners.slowest_cycles_per_metre());
    let mut cycle = 1;
    loop {
        let place = path.places[cycle.min(last)];
        let at_home = goalie.map(|goalie| (goalie, goalie.area.contains(place)));
        // Writing one lane holds up the reading of them all, so it is done only for a change.
        if let Some((goalie, at_home)) = at_home
            && runners.reach[goalie.lane] != goalie.reach_m[usize::from(at_home)]
        {
            runners.reach[goalie.lane] = goalie.reach_m[usize::from(at_home)];
        }
        let arrivals = runners.arrivals_at(place);
        let needed = least_of(&arrivals);
        let late = needed - cycle as f32;
        if late > 0.0 && cycle <= last && path.is_still {
            // The times hold for every cycle, so the meeting is in the first that is late enough.
            let whole = usize::from(needed as u8);
            cycle = whole + usize::from((whole as f32) < needed);
        } else if late > 0.0 && cycle <= last {
            // The ball cannot come nearer faster than it rolls now, so some cycles need no test.
            let closing = 1.0 + place.distance_to(path.places[cycle - 1]) as f32 * slowest;
            let untested = ((late - TURN_SLACK_CYCLES) / closing) as u8;
            cycle += 1 + usize::from(untested).min(HORIZON);
            continue;
        }
        let lane = lane_of(&arrivals, needed).filter(|_| needed < NOWHERE)?;
        let leaves_it = |(goalie, at_home): (Goalie, bool)| {
            goalie.lane == lane
                && goalie.limit_cycles.is_some_and(|limit| !at_home || cycle as f64 > limit)
        };
        if at_home.is_some_and(leaves_it) {
            runners.withdraw(lane);
            continue;
        }
        // A ball that nobody meets on its way is fetched where it ends.
        let fetched = HORIZON as f64 + FETCHING_SHARE * f64::from(needed);
        let earliest = if cycle <= last { cycle as f64 - 1.0 + JUST_AFTER } else { fetched };
        return Some((lane, f64::from(needed).max(earliest)));
    }
}

/// Whether a player this far from the ball can probably kick it now.
fn can_kick(world: &World, track: &Track, distance: f64) -> bool {
    let reach = world.rules.build(track.player_type).kickable + track.error_m().min(UNSEEN_RUN_M);
    track.age <= world.ball.age.saturating_add(1) && track.down_steps == 0 && distance <= reach
}
