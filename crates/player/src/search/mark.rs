//! Who marks whom. Every defender works out the best assignment for the whole team, from what it
//! sees and from the formation's places, which all of them know alike. So they agree without a word.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::LEFT_GOAL;
use reasm_base::geometry::{Point, Polar};
use reasm_mind::assignment::best_pairing;
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::Block;
use crate::belief::{Party, Track};
use crate::evaluate::{Positioning, danger, zone};
use crate::formation::Role;
use crate::predict::{Race, ramp};

/// An opponent unseen for longer is not marked.
const MARKED_AGE: u32 = 12;
/// A marker leads a moving opponent by at least this many times its velocity.
const LEAD_CYCLES: f64 = 2.5;
/// A marker this near its man can follow any run.
const IN_TOUCH_M: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub place: Point,
    /// Where the marked opponent is about to be.
    pub opponent: Point,
    /// What the ball would be worth to the marked opponent.
    pub danger: f64,
}

pub fn search(positioning: &Positioning, race: &Race, block: Option<Block>) -> Option<Mark> {
    let (world, tuning) = (positioning.world, &positioning.tuning.defence);
    let man = assigned_man(positioning, race, block)?;
    let gap_m = world.me.position.distance_to(man.position);
    let mut opponent = man.position + man.velocity * (LEAD_CYCLES + tuning.mark_lead_per_m * gap_m);
    if opponent.x < tuning.tight_x_m {
        let run_m = (tuning.runner_speed * (gap_m - IN_TOUCH_M)).clamp(0.0, tuning.mark_run_m);
        opponent += (LEFT_GOAL - opponent).with_max_length(run_m);
    }
    Some(Mark {
        place: positioning.legal_place(marking_place(positioning, race, opponent)),
        opponent,
        danger: danger(&positioning.tuning.value, opponent),
    })
}

/// How far from its place a player goes for a man who is no threat. `None` if it marks nobody.
fn zone_m(positioning: &Positioning, unum: Unum) -> Option<f64> {
    let tuning = &positioning.tuning.defence;
    let zone_m = match positioning.formation.role(unum) {
        Role::CentreBack | Role::SideBack => tuning.back_zone_m,
        Role::DefensiveMidfielder | Role::AttackingMidfielder => tuning.midfield_zone_m,
        Role::Winger | Role::Striker => tuning.forward_zone_m,
        Role::Goalie => 0.0,
    };
    (zone_m > 0.0).then_some(zone_m)
}

/// Pairs markers with opponents. A pair scores the metres by which the opponent stands inside the
/// marker's zone, and the zone is wider for an opponent who threatens our goal.
fn assigned_man<'w>(
    positioning: &Positioning<'w>,
    race: &Race,
    block: Option<Block>,
) -> Option<&'w Track> {
    let (world, tuning) = (positioning.world, &positioning.tuning.defence);
    zone_m(positioning, world.identity.unum)?;
    let on_ball = race.opponent.map(|arrival| arrival.unum);
    let live = world.game.ball_is_live();
    let block = block.filter(|block| live && block.lead_cycles < 0.0);
    let blocker = block.and_then(|block| block.best_teammate);
    let restart_pull_m = if live { 0.0 } else { tuning.restart_pull_m };
    let pull_m = |man: &Track| {
        let threat = ramp(man.position.distance_to(LEFT_GOAL), tuning.threat_range_m, 0.0);
        restart_pull_m + tuning.threat_pull_m * threat
    };
    let men: ArrayVec<&Track, TEAM_SIZE> = (world.opponents.iter())
        .filter(|track| !track.goalie && track.age <= MARKED_AGE && Some(track.unum) != on_ball)
        .collect();
    // One array for each quantity, for vector instructions. A place without a man gains nothing.
    let [mut x, mut y, mut pulls_m] = [[0.0; TEAM_SIZE], [0.0; TEAM_SIZE], [f64::MIN; TEAM_SIZE]];
    for (index, man) in men.iter().enumerate() {
        (x[index], y[index], pulls_m[index]) = (man.position.x, man.position.y, pull_m(man));
    }
    let gains_of = |(unum, position): (Unum, Point)| {
        let (zone_m, place) = (zone_m(positioning, unum)?, positioning.place_of(unum));
        let from = place.lerp(position, tuning.standing_share);
        let step_out_cost =
            tuning.step_out_cost * f64::from(positioning.formation.role(unum).is_back());
        let mut gains = [0.0; TEAM_SIZE];
        for (man, gain) in gains.iter_mut().enumerate() {
            let (dx, dy) = (x[man] - from.x, y[man] - from.y);
            let out_of_line_m = if x[man] > place.x { x[man] - place.x } else { 0.0 };
            *gain =
                zone_m + pulls_m[man] - (dx * dx + dy * dy).sqrt() - step_out_cost * out_of_line_m;
        }
        if let Some(zone) = zone::barred_to(world, positioning.formation, unum) {
            let barred = gains.iter_mut().zip(&men).filter(|(_, man)| zone.contains(man.position));
            barred.for_each(|(gain, _)| *gain = 0.0);
        }
        Some(gains)
    };
    let mine = gains_of((world.identity.unum, world.me.position))?;
    mine.iter().find(|gain| **gain > 0.0)?;
    let others = world.teammates.iter().filter(|track| Some(track.unum) != blocker);
    let others = others.filter_map(|track| gains_of((track.unum, track.position)));
    let gains: ArrayVec<_, TEAM_SIZE> = [mine].into_iter().chain(others).take(TEAM_SIZE).collect();
    Some(men[best_pairing(&gains)[0]?])
}

fn marking_place(positioning: &Positioning, race: &Race, opponent: Point) -> Point {
    let tuning = &positioning.tuning.defence;
    let tight = opponent
        + (LEFT_GOAL - opponent).resized(tuning.mark_goal_side_m)
        + (race.meeting_place() - opponent).resized(tuning.mark_ball_side_m);
    let line_x = positioning.place_of(positioning.world.identity.unum).x;
    let restart = positioning.world.game.restart();
    let no_offside = restart.is_some_and(|(kind, by)| by == Party::Them && kind.has_no_offside());
    if !positioning.formation.role(positioning.world.identity.unum).is_back()
        || line_x < tuning.tight_x_m
    {
        return tight;
    }
    let drop_m = if no_offside { f64::INFINITY } else { tuning.line_drop_m };
    Point::new((opponent.x - tuning.line_cushion_m).min(line_x).max(line_x - drop_m), tight.y)
}
