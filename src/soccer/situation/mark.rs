//! Who marks whom. Every defender works out the whole assignment, mostly from the formation's
//! places, which all of them know alike, and so they agree without a word.

use arrayvec::ArrayVec;

use super::Situation;
use crate::geometry::pitch::LEFT_GOAL;
use crate::geometry::{Point, Polar};
use crate::protocol::{TEAM_SIZE, Unum};
use crate::soccer::formation::Role;

/// An opponent unseen for longer is not marked.
const MARKED_AGE: u32 = 12;
/// A marker's cost is measured from between its place and where it stands, this far toward the latter.
const STANDING_SHARE: f64 = 0.35;
/// A pairing costs this many metres less per unit of the opponent's danger.
const METRES_PER_DANGER: f64 = 25.0;
/// A marker leads a moving opponent by this many times its velocity.
const LEAD_CYCLES: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub place: Point,
    /// Where the marked opponent is about to be.
    pub opponent: Point,
    /// What the ball would be worth to the marked opponent.
    pub danger: f64,
}

pub fn search(situation: &Situation) -> Option<Mark> {
    let (world, tuning) = (situation.world, &situation.tuning.defence);
    let zone = |unum| match situation.formation.role(unum) {
        Role::CentreBack | Role::SideBack => Some(tuning.back_zone_m),
        Role::DefensiveMidfielder | Role::AttackingMidfielder => Some(tuning.midfield_zone_m),
        Role::Goalie | Role::Winger | Role::Striker => None,
    };
    zone(world.identity.unum)?;
    let on_ball = situation.race().opponent.map(|arrival| arrival.unum);
    let block =
        situation.block().filter(|block| world.game.ball_is_live() && block.lead_cycles < 0.0);
    let blocker = block.and_then(|block| block.best_teammate);
    let mut markers: ArrayVec<(Unum, Point, Point, f64), TEAM_SIZE> = ArrayVec::new();
    let standing = world.teammates.iter().map(|track| (track.unum, track.position));
    for (unum, position) in standing
        .chain([(world.identity.unum, world.me.position)])
        .filter(|(unum, _)| Some(*unum) != blocker)
    {
        if let Some(zone) = zone(unum) {
            let place = situation.place_of(unum);
            markers.push((unum, place, place.lerp(position, STANDING_SHARE), zone));
        }
    }
    let mut pairs: ArrayVec<(f64, Unum, Unum), { TEAM_SIZE * TEAM_SIZE }> = ArrayVec::new();
    for opponent in world
        .opponents
        .iter()
        .filter(|track| !track.goalie && track.age <= MARKED_AGE && Some(track.unum) != on_ball)
    {
        let mut danger = None;
        for (unum, _, from, _) in markers
            .iter()
            .filter(|(_, place, _, zone)| place.distance_to(opponent.position) <= *zone)
        {
            let danger = *danger.get_or_insert_with(|| situation.danger(opponent.position));
            pairs.push((
                from.distance_to(opponent.position) - METRES_PER_DANGER * danger,
                *unum,
                opponent.unum,
            ));
        }
    }
    let marked = loop {
        let (_, marker, marked) = *pairs.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        if marker == world.identity.unum {
            break world.opponents.get(marked)?;
        }
        pairs.retain(|pair| pair.1 != marker && pair.2 != marked);
    };
    let opponent = marked.position + marked.velocity * LEAD_CYCLES;
    Some(Mark {
        place: situation.legal_place(marking_place(situation, opponent)),
        opponent,
        danger: situation.danger(opponent),
    })
}

fn marking_place(situation: &Situation, opponent: Point) -> Point {
    let tuning = &situation.tuning.defence;
    let tight = opponent
        + (LEFT_GOAL - opponent).resized(tuning.mark_goal_side_m)
        + (situation.race().meeting_place() - opponent).resized(tuning.mark_ball_side_m);
    let line_x = situation.place_of(situation.world.identity.unum).x;
    if !situation.role().is_back() || line_x < tuning.tight_x_m {
        return tight;
    }
    Point::new(
        (opponent.x - tuning.line_cushion_m).min(line_x).max(line_x - tuning.line_drop_m),
        tight.y,
    )
}
