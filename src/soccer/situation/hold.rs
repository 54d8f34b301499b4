//! Where to put the ball so that it is still ours in the next cycle: to shield it, or to set it up.

use arrayvec::ArrayVec;

use super::kicker::{Kicker, top_speed};
use super::rivals::Lane;
use super::value::Prospect;
use super::{Kick, Manner, Situation, logistic};
use crate::geometry::pitch::FIELD;
use crate::geometry::{Angle, Point, Polar, Vector, in_body_frame};
use crate::physics::kick::{kick_rate, tackle_chance};
use crate::physics::motion::dash_direction_rate;

/// Spots are tried in this many directions round the player, on two rings.
const DIRECTIONS: u32 = 16;
/// The rings keep this far from the player's body and from the edge of its reach.
const RING_MARGIN_M: f64 = 0.22;
/// Opponents further from the ball cannot touch it in the next cycle.
const THREAT_RANGE_M: f64 = 4.5;
/// The doubt about an opponent's reach, and what each unseen step adds to it.
const REACH_SPREAD_M: f64 = 0.12;
const REACH_SPREAD_PER_AGE_M: f64 = 0.12;
/// Leaving the ball where it rolls frees the body to turn, which is worth this much safety.
const FREE_TURN_BONUS: f64 = 0.02;
/// Among equally safe spots, each metre from the nearest opponent is worth this much safety.
const SHIELD_BONUS_PER_M: f64 = 0.005;
/// Even a safe touch goes astray now and then.
const TOUCH_SUCCESS: f64 = 0.985;

/// A touch that sets a kick up must be this share as safe as the safest.
const SET_UP_SAFETY_SHARE: f64 = 0.97;
/// What the noise of that touch leaves of the speed that it promises.
const SET_UP_SPEED_SHARE: f64 = 0.96;

/// A soft kick that leaves the ball within reach in the next cycle.
pub(super) struct Touch {
    spot: Point,
    velocity: Vector,
    safety: f64,
    /// The strongest push that the next kick can give.
    next_push: f64,
}

pub(super) type Touches = ArrayVec<Touch, { 2 * DIRECTIONS as usize }>;

#[derive(Clone, Copy, Debug)]
pub struct Hold {
    safety: f64,
    /// The velocity to give the ball, or `None` if it rolls to a good spot by itself.
    pub touch: Option<Vector>,
    pub kick: Kick,
}

pub fn search(situation: &Situation, kicker: &Kicker) -> Option<Hold> {
    if !kicker.may_touch_twice {
        return None;
    }
    let world = situation.world;
    let (next_me, rolled) =
        (world.me.position + world.me.velocity, kicker.ball + world.ball.velocity());
    let (inner, outer) = rings(situation);
    let stays = (inner - RING_MARGIN_M / 2.0..=outer + RING_MARGIN_M / 2.0)
        .contains(&next_me.distance_to(rolled));
    let untouched = (stays && FIELD.contains(rolled))
        .then(|| (rolled, None, situation.spot_safety(rolled), FREE_TURN_BONUS));
    let touched = situation
        .touches()
        .iter()
        .map(|touch| (touch.spot, Some(touch.velocity), touch.safety, 0.0));
    let rated = untouched.into_iter().chain(touched).map(|(spot, touch, safety, bonus)| {
        let gaps = world.opponents.iter().map(|track| track.position.distance_to(spot));

        (safety + bonus + SHIELD_BONUS_PER_M * gaps.fold(THREAT_RANGE_M, f64::min), safety, touch)
    });
    let (_, safety, touch) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let value = situation.ground_value(next_me) * situation.composure(next_me, 1);
    let velocity = touch.unwrap_or(world.ball.velocity());
    let kick = Kick {
        lane: Lane { safety, weak_spot: kicker.ball, ..Lane::default() },
        guess: safety * (1.0 - situation.contest()),
        prospect: Prospect { value, ..Prospect::default() },
        ..Kick::new(Manner::Hold, kicker.ball + velocity, velocity, 1)
    };
    let share = situation.tuning.dribble.hold_value * situation.patience();
    Some(Hold { safety, touch, kick: situation.appraised(kick, 1.0, share) })
}

fn rings(situation: &Situation) -> (f64, f64) {
    let build = situation.world.my_build();
    (build.touching + RING_MARGIN_M, build.kickable - RING_MARGIN_M)
}

/// The spots within next cycle's reach that one touch can bring the ball to.
fn spots(situation: &Situation, kicker: &Kicker) -> impl Iterator<Item = Point> {
    let me = &situation.world.me;
    let (inner, outer) = rings(situation);
    let field = FIELD.inflate(-RING_MARGIN_M, -RING_MARGIN_M);
    let rays = Angle::evenly_spaced(DIRECTIONS).map(|turn| Vector::polar(1.0, me.body + turn));
    rays.flat_map(move |ray| [inner, outer].map(|radius| me.position + me.velocity + ray * radius))
        .filter(move |spot| field.contains(*spot) && kicker.can_give(*spot - kicker.ball))
}

impl Situation<'_> {
    /// The chance that an opponent spoils a soft touch in this very cycle.
    pub(super) fn contest(&self) -> f64 {
        if self.race().opponent_cycles() == 0.0 { self.tuning.dribble.contest_loss } else { 0.0 }
    }

    /// The opponents' head start in cycles, and the chance that we keep the ball, if a kick needs
    /// a touch first.
    pub(super) fn set_up_cost(&self, needs_set_up: bool) -> (f64, f64) {
        if !needs_set_up {
            return (0.0, 1.0);
        }
        (
            self.tuning.pass.set_up_head_start,
            self.hold().map_or(0.0, |hold| {
                hold.kick.outlook.success * TOUCH_SUCCESS * self.patience().sqrt()
            }),
        )
    }

    fn touches(&self) -> &Touches {
        self.touches.get_or_init(|| {
            let Some(kicker) = self.kicker().filter(|kicker| kicker.may_touch_twice) else {
                return Touches::new();
            };
            let (me, server) = (&self.world.me, self.server);
            let touch = |spot: Point| {
                let lie = in_body_frame(spot - (me.position + me.velocity), me.body);
                let rate = kick_rate(server, &self.world.my_build().kind, lie);
                Touch {
                    spot,
                    velocity: spot - kicker.ball,
                    safety: self.spot_safety(spot),
                    next_push: (rate * server.maxpower).min(server.ball_accel_max),
                }
            };
            spots(self, kicker).map(touch).collect()
        })
    }

    /// The touches that are about as safe as holding the ball, with the speed that the next kick
    /// could then give along a unit vector.
    fn set_ups(&self, along: Vector) -> impl Iterator<Item = (&Touch, f64)> {
        let safest = self.hold().map_or(1.0, |hold| hold.safety);
        self.touches().iter().filter(move |touch| touch.safety >= SET_UP_SAFETY_SHARE * safest).map(
            move |touch| {
                (
                    touch,
                    top_speed(
                        self.server,
                        touch.velocity * self.server.ball_decay,
                        touch.next_push,
                        along,
                    ),
                )
            },
        )
    }

    /// The speed along a unit vector that a touch and then a kick can be counted on to give.
    pub(super) fn set_up_speed(&self, along: Vector) -> f64 {
        SET_UP_SPEED_SHARE * self.set_ups(along).map(|(_, speed)| speed).fold(0.0, f64::max)
    }

    /// The touch after which the next kick comes nearest to a velocity, and safely.
    pub fn set_up_touch(&self, velocity: Vector) -> Option<Vector> {
        let rated = self.set_ups(velocity.resized(1.0)).map(|(touch, speed)| {
            // Speed to spare is worth a little, as the touch itself is noisy.
            let share = SET_UP_SPEED_SHARE * speed / velocity.length();
            ((share.min(1.0) + FREE_TURN_BONUS * share) * touch.safety, touch.velocity)
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, touch)| touch)
    }

    /// The share of its value that is left to keeping the ball for yet another cycle.
    fn patience(&self) -> f64 {
        (1.0 - self.tuning.dribble.impatience * f64::from(self.world.steps_on_ball)).max(0.0)
    }

    /// The chance that no opponent takes a ball that lies at a spot in the next cycle.
    fn spot_safety(&self, spot: Point) -> f64 {
        let tuning = &self.tuning.dribble;
        let near = self.world.opponents.iter().filter(|track| {
            track.down_steps == 0 && track.position.distance_to(spot) < THREAT_RANGE_M
        });
        near.map(|track| {
            let build = self.world.rules.build(track.player_type);
            let way = spot - (track.position + track.velocity);
            let body = track.heading().unwrap_or(way).direction();
            let lie = in_body_frame(way, body);
            let step = build.push * dash_direction_rate(self.server, lie.direction());
            let (reach, loss) = if track.goalie {
                (build.catchable, 1.0)
            } else {
                (build.kickable, tuning.contest_loss)
            };
            let spread = REACH_SPREAD_M + REACH_SPREAD_PER_AGE_M * f64::from(track.age);
            let kick = loss * logistic((reach + step - way.length()) / spread);
            let stepped =
                Vector::new((lie.x - build.push).max(lie.x.min(build.kind.player_size)), lie.y);
            1.0 - kick.max(tuning.tackle_loss * tackle_chance(self.server, stepped, true))
        })
        .product()
    }
}
