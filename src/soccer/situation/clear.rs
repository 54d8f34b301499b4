//! The search for the best clearance: as hard as one kick goes, to nobody in particular.

use super::kicker::Kicker;
use super::{Kick, Outlook, Situation};
use crate::geometry::pitch::{HALF_LENGTH, LEFT_GOAL};
use crate::geometry::{Angle, Point, Polar, Vector};
use crate::world::{BallPath, Play};

const DIRECTIONS: u32 = 24;
/// A clearance has done its job if it gets away for this many cycles.
const GETAWAY_CYCLES: usize = 6;
/// A ball over our goal line this near a post counts as in, for its noise.
const POST_MARGIN_M: f64 = 2.5;

pub fn search(situation: &Situation, kicker: &Kicker) -> Option<Kick> {
    if matches!(situation.world.game.play, Play::Penalty { .. }) {
        return None;
    }
    let mut best = None;
    for index in 0..DIRECTIONS {
        let along =
            Vector::polar(1.0, Angle::HALF_TURN * (2.0 * f64::from(index) / f64::from(DIRECTIONS)));
        let velocity = along * kicker.top_speed(along);
        let (target, outlook) = situation.loose_ball(velocity);
        situation.keep_better(
            &mut best,
            Kick {
                target,
                velocity,
                cycles: GETAWAY_CYCLES,
                needs_set_up: false,
                receiver: None,
                outlook,
            },
        );
    }
    best
}

impl Situation<'_> {
    /// Where a ball that is sent off with this velocity is next played, and what that promises.
    pub(super) fn loose_ball(&self, velocity: Vector) -> (Point, Outlook) {
        let ball = self.world.ball.position();
        let path = BallPath::new(ball, velocity, self.server.ball_decay);
        let on_pitch = path.places.len() - 1;
        let lane = self.rivals().lane(ball, velocity, on_pitch.min(GETAWAY_CYCLES), 0.0);
        let taken = (GETAWAY_CYCLES..=on_pitch)
            .find(|cycle| self.rivals().soonest(path.places[*cycle]) < *cycle as f64);
        let end = path.places[taken.unwrap_or(on_pitch)];
        let recovery = self.tuning.dribble.clear_recovery;
        let half_goal = self.server.goal_width / 2.0;
        let (gain, risk) = match path.exit {
            Some(exit) if exit.x < LEFT_GOAL.x && exit.y.abs() < half_goal + POST_MARGIN_M => {
                (0.0, 1.0)
            }
            Some(exit) if taken.is_none() && exit.x > HALF_LENGTH && exit.y.abs() < half_goal => {
                (1.0, 0.0)
            }
            // A corner, or a kick-in: theirs, but our defence has time to form.
            Some(exit) if taken.is_none() => (0.0, self.danger(exit) * (1.0 - recovery)),
            _ => (recovery * self.ground_value(end), (1.0 - recovery) * self.danger(end)),
        };
        let blocked = (1.0 - lane.safety) * self.danger(lane.weak_spot).max(risk);
        (
            end,
            Outlook {
                success: lane.safety,
                gain: lane.safety * gain,
                risk: lane.safety * risk + blocked,
            },
        )
    }
}
