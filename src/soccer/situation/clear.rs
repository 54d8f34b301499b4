//! The search for the best clearance: as hard as one kick goes, to nobody in particular.

use super::kicker::Kicker;
use super::{Kick, Manner, Outlook, Situation, logistic, shot};
use crate::geometry::pitch::{HALF_LENGTH, LEFT_GOAL};
use crate::geometry::{Angle, Point, Polar, Vector};
use crate::world::{BallPath, Play};

const DIRECTIONS: u32 = 24;
/// A clearance has done its job if it gets away for this many cycles.
const GETAWAY_CYCLES: usize = 6;
/// A ball over our goal line this near a post counts as in, for its noise.
const POST_MARGIN_M: f64 = 2.5;
/// The doubt about a race for a ball that nobody has called.
const LOOSE_BALL_SPREAD_CYCLES: f64 = 2.0;

pub fn search(situation: &Situation, kicker: &Kicker) -> Option<Kick> {
    if matches!(situation.world.game.play, Play::Penalty { .. }) {
        return None;
    }
    let mut best = None;
    for direction in Angle::evenly_spaced(DIRECTIONS) {
        let along = Vector::polar(1.0, direction);
        let velocity = along * kicker.top_speed(along);
        // A kick at their goal is a shot, and only the network may call for one.
        if is_on_target(situation, kicker.ball, velocity) {
            continue;
        }
        let (target, outlook) = situation.loose_ball(velocity);
        let kick = Kick::new(Manner::Clearance, target, velocity, GETAWAY_CYCLES);
        situation.keep_better(&mut best, Kick { outlook, ..kick });
    }
    best
}

fn is_on_target(situation: &Situation, ball: Point, velocity: Vector) -> bool {
    let exit = BallPath::new(ball, velocity, situation.server.ball_decay).exit;
    exit.is_some_and(|exit| {
        exit.x > HALF_LENGTH && exit.y.abs() < situation.server.goal_width / 2.0 + POST_MARGIN_M
    })
}

impl Situation<'_> {
    /// The chance that we win a loose ball that the opponents reach at a place in so many cycles.
    /// Whoever has sent it there is left behind or on the ground.
    fn recovery_at(&self, place: Point, cycles: usize) -> f64 {
        let (world, tuning) = (self.world, &self.tuning.dribble);
        let onside = world.teammates.iter().filter(|it| it.position.x <= self.offside_line());
        let gap_m = onside.map(|it| it.position.distance_to(place)).fold(f64::INFINITY, f64::min);
        let lead_cycles = cycles as f64 - gap_m / self.server.player_speed_max;
        let won = logistic(lead_cycles / LOOSE_BALL_SPREAD_CYCLES - 1.0);
        tuning.clear_recovery + tuning.clear_support * (won - tuning.clear_recovery)
    }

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
            Some(exit)
                if exit.x > HALF_LENGTH && ball.distance_to(exit) < self.tuning.shot.range_m =>
            {
                let unsaved = self
                    .rivals()
                    .lane(ball, velocity, on_pitch, self.tuning.rivals.alert_cycles)
                    .safety;
                (
                    unsaved
                        * shot::on_target(
                            self,
                            ball,
                            ball.lerp(exit, (HALF_LENGTH - ball.x) / (exit.x - ball.x)),
                        ),
                    self.danger(exit),
                )
            }
            // A corner, or a kick-in: theirs, but our defence has time to form.
            Some(exit) if taken.is_none() => (0.0, self.danger(exit) * (1.0 - recovery)),
            _ => {
                let recovery = self.recovery_at(end, taken.unwrap_or(on_pitch));
                (recovery * self.ground_value(end), (1.0 - recovery) * self.danger(end))
            }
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
