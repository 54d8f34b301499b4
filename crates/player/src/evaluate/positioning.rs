//! Each player's place in the formation, within the rules.

use reasm_base::geometry::pitch::{CENTRE_CIRCLE_RADIUS, FIELD, RIGHT_PENALTY_AREA};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::protocol::{TEAM_SIZE, Unum};

use super::{RULE_MARGIN_M, zone};
use crate::belief::{Party, Play, Restart, World};
use crate::formation::{Formation, Phase, Places};
use crate::predict::{Race, ramp};
use crate::tuning::Tuning;

/// The team's shape goes from defence to attack as our lead in the race for the ball, in cycles,
/// goes from the first figure to the second.
const POSSESSION_LEAD: (f64, f64) = (-1.0, 3.0);
/// At our restart, everybody but the taker keeps this far from the ball.
pub const TAKERS_ROOM_M: f64 = 5.0;

/// Where the formation and the rules want the team's players in this cycle.
pub struct Positioning<'a> {
    pub world: &'a World,
    pub tuning: &'a Tuning,
    pub formation: &'a Formation,
    offside_line: f64,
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
    match ramp(race.our_lead(), POSSESSION_LEAD.0, POSSESSION_LEAD.1) {
        0.0 => formation.places(Phase::Defence, ball),
        1.0 => formation.places(Phase::Attack, ball),
        share => {
            let [defence, attack] =
                [Phase::Defence, Phase::Attack].map(|phase| formation.places(phase, ball));
            std::array::from_fn(|index| defence[index].lerp(attack[index], share))
        }
    }
}
