//! Each player's place in the formation, within the rules.

use super::{Situation, ramp};
use crate::geometry::pitch::{CENTRE_CIRCLE_RADIUS, FIELD, RIGHT_PENALTY_AREA};
use crate::geometry::{Point, Polar, Vector};
use crate::protocol::{TEAM_SIZE, Unum};
use crate::soccer::formation::Phase;
use crate::world::{Party, Play, Restart};

/// The team's shape goes from defence to attack as our lead in the race for the ball, in cycles,
/// goes from the first figure to the second.
const POSSESSION_LEAD: (f64, f64) = (-1.0, 3.0);
/// Kept to a boundary that the referee enforces.
pub const RULE_MARGIN_M: f64 = 1.0;
/// At our restart, everybody but the taker keeps this far from the ball.
pub const TAKERS_ROOM_M: f64 = 5.0;

impl Situation<'_> {
    /// A player's place in the formation.
    pub fn place_of(&self, unum: Unum) -> Point {
        self.places.get_or_init(|| self.formation_places())
            [usize::from(unum).clamp(1, TEAM_SIZE) - 1]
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
            && me.x <= self.offside_line().max(0.0)
    }

    /// By how many cycles we win the race for the ball.
    pub fn possession_lead(&self) -> f64 {
        let race = self.race();
        let limit = race.path.places.capacity() as f64;
        race.opponent_cycles().min(limit) - race.our_cycles().min(limit)
    }

    fn formation_places(&self) -> [Point; TEAM_SIZE] {
        let phase = match self.world.game.play {
            Play::LineUp { by } | Play::Restart { kind: Restart::KickOff, by, .. } => {
                [Phase::OurKickOff, Phase::TheirKickOff][by as usize]
            }
            Play::Restart { kind: Restart::GoalKick | Restart::GoalieBall, by, .. } => {
                [Phase::OurGoalKick, Phase::TheirGoalKick][by as usize]
            }
            Play::Restart { by, .. } => [Phase::OurRestart, Phase::TheirRestart][by as usize],
            _ => return self.open_play_places(),
        };
        self.formation.places(phase, self.world.ball.position())
    }

    fn open_play_places(&self) -> [Point; TEAM_SIZE] {
        let race = self.race();
        let ball = race.path.at(race
            .our_cycles()
            .min(race.opponent_cycles())
            .min(self.tuning.shape.look_ahead_cycles));
        match ramp(self.possession_lead(), POSSESSION_LEAD.0, POSSESSION_LEAD.1) {
            0.0 => self.formation.places(Phase::Defence, ball),
            1.0 => self.formation.places(Phase::Attack, ball),
            share => {
                let [defence, attack] =
                    [Phase::Defence, Phase::Attack].map(|phase| self.formation.places(phase, ball));
                std::array::from_fn(|index| defence[index].lerp(attack[index], share))
            }
        }
    }

    /// The nearest place to a wanted one that is onside, keeps the distances of a restart, and is
    /// no illegal defence.
    pub fn legal_place(&self, wanted: Point) -> Point {
        let mut place = self.out_of_zone(wanted).clamp(FIELD.min, FIELD.max);
        let last_x = match self.world.game.play {
            Play::LineUp { .. } | Play::Restart { kind: Restart::KickOff, .. } => -RULE_MARGIN_M,
            Play::Restart {
                kind: Restart::GoalKick | Restart::GoalieBall,
                by: Party::Them,
                ..
            } => RIGHT_PENALTY_AREA.min.x.min(self.offside_line()) - RULE_MARGIN_M,
            _ if place.x < -self.tuning.shape.onside_margin_m => place.x,
            _ => self.offside_line() - self.tuning.shape.onside_margin_m,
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
