//! What a player steers by, and the four jobs that steer. `docs/reference/steering.md` describes them.

use std::iter::once;

use reasm_base::files::{FileError, Value};
use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Point, Polar, Vector, nearest_on_segment};
use reasm_mind::steering::{Heading, Maps, Percept, Profile, Steering};

use crate::belief::{Track, World};
use crate::evaluate::Kick;
use crate::situation::Situation;

/// The kinds of thing that a profile's behaviors may name.
#[derive(Clone, Copy)]
enum Thing {
    Target,
    Teammate,
    Opponent,
    Ball,
    Line,
    OffsideLine,
    PassLane,
    Run,
}

const THINGS: [&str; 8] =
    ["target", "teammate", "opponent", "ball", "line", "offside_line", "pass_lane", "run"];

/// A player unseen for so many steps counts half.
const HALF_SURE_STEPS: f64 = 3.0;
/// Steering that has rested for longer starts afresh. The longest dribble between touches is shorter.
const MEMORY_STEPS: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Any other run to a place.
    Run,
    Mark,
    GetFree,
    Dribble,
}

impl Job {
    pub const NAMES: [&str; 4] = ["run", "mark", "get_free", "dribble"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A team file's `[steering]`: a profile for each job, and whether it is in use.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SteeringProfiles([(bool, Profile); Job::NAMES.len()]);

impl SteeringProfiles {
    /// Keys of the table itself go to every job, and those of a job's own table then to that job.
    /// A job's own table turns it on, unless either says otherwise.
    pub fn overlay(&mut self, table: Value) -> Result<(), FileError> {
        let keys = [Profile::KEYS, &["enabled"]].concat();
        let shared = table.table(&[&keys[..], &Job::NAMES].concat())?;
        for (name, (enabled, profile)) in Job::NAMES.into_iter().zip(&mut self.0) {
            let own = shared.read(name, |own| own.table(&keys))?;
            *enabled |= own.is_some();
            for table in once(&shared).chain(&own) {
                table.update("enabled", enabled, Value::boolean)?;
                profile.overlay(table, &THINGS)?;
            }
        }
        Ok(())
    }

    fn of(&self, job: Job) -> Option<&Profile> {
        let (enabled, profile) = &self.0[job as usize];
        enabled.then_some(profile)
    }
}

/// What one player's steering remembers from cycle to cycle.
#[derive(Clone, Debug, Default)]
pub struct SteeringState {
    steering: Steering,
    last: Option<Steered>,
}

/// What was steered, and when.
#[derive(Clone, Copy, Debug)]
pub struct Steered {
    pub job: Job,
    pub step: u32,
    /// The number of directions in the maps, evenly spaced from the team's +x.
    pub directions: usize,
}

impl SteeringState {
    /// The job, maps and heading of this step, if the player has steered in it.
    pub fn this_step(&self, world: &World) -> Option<(Steered, &Maps, Option<Heading>)> {
        let last = self.last.filter(|last| last.step == world.step)?;
        Some((last, self.steering.maps(), self.steering.heading()))
    }

    /// Where to aim a run that is bound for `target`, and at what share of its pace.
    pub fn run(
        &mut self,
        situation: &Situation,
        profiles: &SteeringProfiles,
        job: Job,
        target: Point,
    ) -> (Point, f64) {
        let Some(profile) = profiles.of(job) else { return (target, 1.0) };
        let (me, ball) = (situation.world.me.position, situation.world.ball.position());
        let way = target - me;
        let man = if job == Job::Mark { situation.mark() } else { None };
        let lane = man.map(|mark| nearest_on_segment(ball, mark.opponent, me));
        // What lies beyond the target must not keep the player from it.
        let percepts = surroundings(situation)
            .chain(lane.map(|lane| Percept::at(Thing::PassLane as usize, lane)))
            .filter(move |percept| (percept.place - me).square_length() < way.square_length())
            .chain(once(Percept::at(Thing::Target as usize, target)));
        let Some(heading) = self.steer(situation.world, job, profile, percepts) else {
            return (target, 1.0);
        };
        // The maps cannot tell a smaller detour from the straight way.
        let detour = way.direction().to(heading.direction.direction()).abs();
        let straight = detour < profile.resolution() / 2.0;
        (if straight { target } else { me + heading.direction * way.length() }, heading.speed)
    }

    /// The dribble to play, among the best in each direction.
    pub fn dribble(&mut self, situation: &Situation, profiles: &SteeringProfiles) -> Option<Kick> {
        let best = situation.dribble()?;
        let Some(profile) = profiles.of(Job::Dribble) else { return Some(best) };
        let (runs, me) = (situation.dribbles(), situation.world.me.position);
        let stake = best.outlook.gain.max(situation.tuning.value.base).max(f64::EPSILON);
        let worth = |kick: &Kick| kick.outlook.worth(situation.tuning);
        let rated = runs.iter().map(|(along, kick)| Percept {
            strength: 1.0 - (worth(&best) - worth(kick)) / stake,
            ..Percept::at(Thing::Run as usize, me + *along)
        });
        let percepts = surroundings(situation).chain(rated);
        let Some(heading) = self.steer(situation.world, Job::Dribble, profile, percepts) else {
            return Some(best);
        };
        let agreement = |along: &Vector| along.dot(heading.direction);
        runs.iter().max_by(|a, b| agreement(&a.0).total_cmp(&agreement(&b.0))).map(|run| run.1)
    }

    fn steer(
        &mut self,
        world: &World,
        job: Job,
        profile: &Profile,
        percepts: impl Iterator<Item = Percept>,
    ) -> Option<Heading> {
        let now = Steered { job, step: world.step, directions: profile.directions() };
        let carries_on = |last: Steered| {
            (last.job, last.directions) == (job, now.directions)
                && now.step.wrapping_sub(last.step) <= MEMORY_STEPS
        };
        if !self.last.replace(now).is_some_and(carries_on) {
            self.steering.forget();
        }
        self.steering.steer(profile, world.me.position, percepts)
    }
}

/// The other players, the ball, and the nearest point of each line.
fn surroundings<'a>(situation: &Situation<'a>) -> impl Iterator<Item = Percept> + 'a {
    let (world, me) = (situation.world, situation.world.me.position);
    let player = |thing: Thing| {
        move |track: &Track| Percept {
            kind: thing as usize,
            place: track.position,
            velocity: track.velocity,
            strength: HALF_SURE_STEPS / (HALF_SURE_STEPS + f64::from(track.age)),
        }
    };
    let ball = Percept::at(Thing::Ball as usize, world.ball.position());
    // A line that the player has crossed lies behind it, and fleeing it would lead further out.
    let line = |thing: Thing, inside: bool, x: f64, y: f64| {
        inside.then(|| Percept::at(thing as usize, Point::new(x, y)))
    };
    let (on_field, offside_x) = (FIELD.contains(me), situation.offside_line());
    let lines = [
        line(Thing::Line, on_field, FIELD.max.x.copysign(me.x), me.y),
        line(Thing::Line, on_field, me.x, FIELD.max.y.copysign(me.y)),
        line(Thing::OffsideLine, me.x < offside_x, offside_x, me.y),
    ];
    (world.teammates.iter().map(player(Thing::Teammate)))
        .chain(world.opponents.iter().map(player(Thing::Opponent)))
        .chain(once(Percept { velocity: world.ball.velocity(), ..ball }))
        .chain(lines.into_iter().flatten())
}
