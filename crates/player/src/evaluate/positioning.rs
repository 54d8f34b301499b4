//! Each player's place in the formation, within the rules.

use reasm_base::geometry::pitch::{
    CENTRE_CIRCLE_RADIUS, FIELD, LEFT_PENALTY_AREA, RIGHT_PENALTY_AREA,
};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::{RULE_MARGIN_M, zone};
use crate::belief::{Party, Play, Restart, World};
use crate::formation::{Formation, Phase, Places, Role};
use crate::predict::{Race, ramp};
use crate::tuning::{StyleTuning, Tuning};

/// The team's shape goes from defence to attack as our lead in the race for the ball, in cycles,
/// goes from the first figure to the second.
const POSSESSION_LEAD: (f64, f64) = (-1.0, 3.0);
/// At our restart, everybody but the taker keeps this far from the ball.
pub const TAKERS_ROOM_M: f64 = 5.0;

/// What a player is at a place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    KeepShape,
    GetFree,
    Mark,
    Block,
    GuardGoal,
}

/// Where the formation and the rules want the team's players in this cycle.
pub struct Positioning<'a> {
    pub world: &'a World,
    pub tuning: &'a Tuning,
    pub formation: &'a Formation,
    pub(super) offside_line: f64,
    places: Places,
}

impl<'a> Positioning<'a> {
    pub fn new(
        world: &'a World,
        tuning: &'a Tuning,
        formation: &'a Formation,
        race: &Race,
    ) -> Self {
        let places = match restart_phase(world.game.play) {
            Some(phase) => formation.places(phase, world.ball.position()),
            None => open_play_places(tuning, formation, race),
        };
        Self { world, tuning, formation, offside_line: world.offside_line(), places }
    }

    /// A player's place in the formation.
    pub fn place_of(&self, unum: Unum) -> Point {
        self.places[usize::from(unum).clamp(1, TEAM_SIZE) - 1]
    }

    /// This player's place in the formation, as far as the rules allow it now.
    pub fn home(&self) -> Point {
        self.legal_place(self.place_of(self.world.identity.unum))
    }

    /// How near to a place is near enough, which grows with the distance from the ball.
    pub fn place_tolerance_m(&self) -> f64 {
        let tuning = &self.tuning.run;
        tuning.tolerance_m + tuning.tolerance_per_ball_m * self.world.ball_distance()
    }

    /// Whether the player is onside, and near enough to its place in the formation.
    pub fn is_settled(&self) -> bool {
        let me = self.world.me.position;
        me.distance_to(self.home()) <= self.place_tolerance_m()
            && me.x <= self.offside_line.max(0.0)
    }

    /// The nearest place to a wanted one that is onside, keeps the distances of a restart, and is
    /// no illegal defence.
    pub fn legal_place(&self, wanted: Point) -> Point {
        let outside =
            zone::out_of_zone(self.world, self.formation, wanted, self.place_tolerance_m());
        let mut place = outside.clamp(FIELD.min, FIELD.max);
        let last_x = match self.world.game.play {
            Play::LineUp { .. } | Play::Restart { kind: Restart::KickOff, .. } => -RULE_MARGIN_M,
            Play::Restart {
                kind: Restart::GoalKick | Restart::GoalieBall,
                by: Party::Them,
                ..
            } => RIGHT_PENALTY_AREA.min.x.min(self.offside_line) - RULE_MARGIN_M,
            _ if place.x < -self.tuning.shape.onside_margin_m => place.x,
            _ => self.offside_line - self.tuning.shape.onside_margin_m,
        };
        place.x = place.x.min(last_x);
        let room = match self.world.game.play {
            Play::Restart { by: Party::Them, .. } | Play::LineUp { by: Party::Them } => {
                CENTRE_CIRCLE_RADIUS + RULE_MARGIN_M / 2.0
            }
            Play::Restart { by: Party::Us, .. } => TAKERS_ROOM_M,
            _ => return place,
        };
        let ball = self.world.ball.position();
        if place.distance_to(ball) >= room {
            return place;
        }
        let away = ball + (place - ball).try_normalize().unwrap_or(Vector::new(-1.0, 0.0)) * room;
        if FIELD.contains(away) { away } else { ball - ball.to_vector().resized(room) }
    }
}

fn restart_phase(play: Play) -> Option<Phase> {
    Some(match play {
        Play::LineUp { by } | Play::Restart { kind: Restart::KickOff, by, .. } => {
            [Phase::OurKickOff, Phase::TheirKickOff][by as usize]
        }
        Play::Restart { kind: Restart::GoalKick | Restart::GoalieBall, by, .. } => {
            [Phase::OurGoalKick, Phase::TheirGoalKick][by as usize]
        }
        Play::Restart { by, .. } => [Phase::OurRestart, Phase::TheirRestart][by as usize],
        _ => return None,
    })
}

fn open_play_places(tuning: &Tuning, formation: &Formation, race: &Race) -> Places {
    let next_touch = race.our_cycles().min(race.opponent_cycles());
    let ball = race.path.at(next_touch.min(tuning.shape.look_ahead_cycles));
    let in_phase = |phase| reshaped(&tuning.style, formation, phase, ball);
    match ramp(race.our_lead(), POSSESSION_LEAD.0, POSSESSION_LEAD.1) {
        0.0 => in_phase(Phase::Defence),
        1.0 => in_phase(Phase::Attack),
        share => {
            let [defence, attack] = [Phase::Defence, Phase::Attack].map(in_phase);
            std::array::from_fn(|index| defence[index].lerp(attack[index], share))
        }
    }
}

/// The places of open play, as the team's style moves them.
fn reshaped(style: &StyleTuning, formation: &Formation, phase: Phase, ball: Point) -> Places {
    let (mut places, attacks) = (formation.places(phase, ball), phase == Phase::Attack);
    let (spread, line_m) =
        if attacks { (style.attack_spread, 0.0) } else { (style.defence_spread, style.line_m) };
    // The line moves less and less as the ball nears our goal.
    let line_m = line_m * ramp(ball.x, LEFT_PENALTY_AREA.max.x, 0.0);
    for (unum, place) in (1..).zip(&mut places) {
        place.x += match formation.role(unum) {
            Role::Goalie => continue,
            Role::SideBack if attacks => {
                style.overlap_m
                    * ramp(ball.x, LEFT_PENALTY_AREA.max.x / 2.0, RIGHT_PENALTY_AREA.min.x)
            }
            Role::Winger | Role::Striker if !attacks => {
                line_m - style.track_back * (place.x - ball.x).max(0.0)
            }
            _ => line_m,
        };
        place.y *= 1.0 + spread;
    }
    places
}
