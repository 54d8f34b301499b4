//! Who steps into the path of the opponent that has the ball, and where.

use super::Situation;
use crate::geometry::pitch::{GOAL_AREA_LENGTH, LEFT_GOAL, PENALTY_AREA_LENGTH};
use crate::geometry::{Point, Polar, Vector};
use crate::protocol::Unum;
use crate::world::runners::Sprinter;

/// A dribble is followed for this many cycles.
const LONGEST_DRIBBLE: u32 = 40;
/// A blocker is on the path when it is within this share of its reach.
const REACH_SHARE: f64 = 0.5;
/// Cycles added to a teammate's time for each step that it is unseen, so that somebody always goes.
const CYCLES_PER_AGE: f64 = 0.3;
/// Among blockers that meet the dribbler equally early, the nearer one goes.
const TIE_BREAK_PER_CYCLE: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Where this player would meet the dribbler.
    pub place: Point,
    /// By how many cycles it is a better blocker than the best teammate.
    pub lead_cycles: f64,
    pub best_teammate: Option<Unum>,
}

pub fn search(situation: &Situation) -> Option<Block> {
    let (world, tuning, race) = (situation.world, &situation.tuning.defence, situation.race());
    let start_cycles = race.opponent?.cycles;
    let start = race.path.at(start_cycles);
    // Far out a dribbler heads for the penalty spot; near the goal line, for the goal itself.
    let aim_depth =
        ((start.x - LEFT_GOAL.x) / 3.0).clamp(0.0, PENALTY_AREA_LENGTH - GOAL_AREA_LENGTH);
    let way = LEFT_GOAL + Vector::new(aim_depth, 0.0) - start;
    let (along, length) = (way.resized(1.0), way.length());
    let meeting = |unum: Unum, sprinter: Sprinter| {
        let (blocker, mut cycles) = (sprinter.alone(REACH_SHARE * sprinter.build.kickable), 0);
        loop {
            let run = tuning.block_gap_m + tuning.dribbler_speed * f64::from(cycles);
            let place = start + along * run.min(length);
            let needed = blocker.arrival_at(place);
            let late = needed - start_cycles - f64::from(cycles);
            if late <= 0.0 || run >= length || cycles >= LONGEST_DRIBBLE {
                let is_back = situation.formation.role(unum).is_back();
                let out_of_line =
                    if is_back { (place.x - situation.place_of(unum).x).max(0.0) } else { 0.0 };
                let cost = f64::from(cycles)
                    + late.max(0.0)
                    + TIE_BREAK_PER_CYCLE * needed
                    + tuning.leave_line_cost * out_of_line;
                return (cost, place);
            }
            // Each cycle of the dribble gains the blocker less than two.
            cycles += 1 + ((late / 2.0) as u32).min(LONGEST_DRIBBLE);
        }
    };
    let (my_cost, place) = meeting(world.identity.unum, world.my_sprint());
    let teammates = world.teammates.iter().filter(|track| !track.goalie);
    let costs = teammates.map(|track| {
        (
            meeting(track.unum, world.sprint(track)).0 + CYCLES_PER_AGE * f64::from(track.age),
            track.unum,
        )
    });
    let best = costs.min_by(|a, b| a.0.total_cmp(&b.0));
    Some(Block {
        place,
        lead_cycles: best.map_or(f64::from(LONGEST_DRIBBLE), |(cost, _)| cost - my_cost),
        best_teammate: best.map(|(_, unum)| unum),
    })
}
