//! Who steps into the path of the opponent that has the ball, and where.

use reasm_base::bits::{mask, ones};
use reasm_base::geometry::pitch::{GOAL_AREA_LENGTH, LEFT_GOAL, PENALTY_AREA_LENGTH};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::Unum;

use crate::evaluate::{Positioning, zone};
use crate::predict::{LANES, NOWHERE, Race, Runners, Sprinter, Turning, least_of};

/// A dribble is followed for this many cycles.
const LONGEST_DRIBBLE: u32 = 40;
/// A blocker is on the path when it is within this share of its reach.
const REACH_SHARE: f64 = 0.5;
/// Cycles added to a teammate's time for each step that it is unseen, so that somebody always goes.
const CYCLES_PER_AGE: f64 = 0.3;
/// Among blockers that meet the dribbler equally early, the nearer one goes.
const TIE_BREAK_PER_CYCLE: f64 = 0.1;
/// Cycles added for a blocker whom the rule of illegal defence would soon send away again.
const BARRED_CYCLES: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Where this player would meet the dribbler.
    pub place: Point,
    /// By how many cycles it is a better blocker than the best teammate.
    pub lead_cycles: f64,
    pub best_teammate: Option<Unum>,
}

/// The way that their dribbler is expected to take.
struct Dribble<'a, 'w> {
    positioning: &'a Positioning<'w>,
    start_cycles: f64,
    start: Point,
    along: Vector,
    length_m: f64,
}

/// Where a blocker meets the dribbler, and how bad that is, in cycles.
struct Meeting {
    unum: Unum,
    place: Point,
    cost: f64,
}

pub fn search(positioning: &Positioning, race: &Race) -> Option<Block> {
    let world = positioning.world;
    let start_cycles = race.opponent?.cycles;
    let start = race.path.at(start_cycles);
    // Far out a dribbler heads for the penalty spot; near the goal line, for the goal itself.
    let aim_depth =
        ((start.x - LEFT_GOAL.x) / 3.0).clamp(0.0, PENALTY_AREA_LENGTH - GOAL_AREA_LENGTH);
    let way = LEFT_GOAL + Vector::new(aim_depth, 0.0) - start;
    let dribble = Dribble {
        positioning,
        start_cycles,
        start,
        along: way.resized(1.0),
        length_m: way.length(),
    };
    let mine = dribble.best::<1>([(world.identity.unum, 0, Sprinter::me(world))].into_iter())?;
    let teammates = world.teammates.iter().filter(|track| !track.goalie);
    let best =
        dribble.best::<LANES>(teammates.map(|it| (it.unum, it.age, Sprinter::of(world, it))));
    Some(Block {
        place: mine.place,
        lead_cycles: best.as_ref().map_or(LONGEST_DRIBBLE.into(), |best| best.cost - mine.cost),
        best_teammate: best.map(|best| best.unum),
    })
}

impl Dribble<'_, '_> {
    /// The best meeting among players, each given with its number and the steps that it is unseen.
    fn best<'a, const N: usize>(
        &self,
        players: impl Iterator<Item = (Unum, u32, Sprinter<'a>)>,
    ) -> Option<Meeting> {
        let (positioning, tuning) = (self.positioning, &self.positioning.tuning.defence);
        let (mut runners, mut entered) = (Runners::<N>::nobody(Turning::IN_A_RACE), [(0, 0); N]);
        // A bit for each lane whose player has not met the dribbler yet.
        let mut waiting = 0;
        for (lane, (unum, age, sprinter)) in players.enumerate() {
            runners.enter(lane, &sprinter, REACH_SHARE * sprinter.build.kickable);
            (entered[lane], waiting) = ((unum, age), waiting | 1 << lane);
        }
        let (mut best, mut cycles) = (None::<Meeting>, 0.0);
        // A meeting costs at least its cycles.
        while best.as_ref().is_none_or(|best| cycles < best.cost) {
            let run_m = tuning.block_gap_m + tuning.dribbler_speed * cycles;
            let place = self.start + self.along * run_m.min(self.length_m);
            let is_last = run_m >= self.length_m || cycles >= LONGEST_DRIBBLE.into();
            let lateness = |needed: f32| f64::from(needed) - self.start_cycles - cycles;
            let mut arrivals = runners.arrivals_at(place);
            let mut least_late = lateness(least_of(&arrivals));
            let meeting = match is_last {
                true => waiting,
                false if least_late > 0.0 => 0,
                false => waiting & mask(arrivals.iter().map(|needed| lateness(*needed) <= 0.0)),
            };
            for lane in ones(meeting) {
                let ((unum, age), needed) = (entered[lane], arrivals[lane]);
                let late = lateness(needed);
                runners.withdraw(lane);
                arrivals[lane] = NOWHERE;
                least_late = lateness(least_of(&arrivals));
                let is_back = positioning.formation.role(unum).is_back();
                let out_of_line_m =
                    if is_back { place.x - positioning.place_of(unum).x } else { 0.0 };
                let zone = zone::barred_to(positioning.world, positioning.formation, unum);
                let barred = zone.is_some_and(|it| it.contains(place));
                let cost = cycles
                    + if barred { BARRED_CYCLES } else { 0.0 }
                    + late.max(0.0)
                    + TIE_BREAK_PER_CYCLE * f64::from(needed)
                    + tuning.leave_line_cost * out_of_line_m.max(0.0)
                    + CYCLES_PER_AGE * f64::from(age);
                if best.as_ref().is_none_or(|best| cost < best.cost) {
                    best = Some(Meeting { unum, place, cost });
                }
            }
            waiting &= !meeting;
            if waiting == 0 {
                break;
            }
            // Each cycle of the dribble gains a blocker less than two.
            cycles += f64::from(1 + ((least_late / 2.0) as u32).min(LONGEST_DRIBBLE));
        }
        best
    }
}
