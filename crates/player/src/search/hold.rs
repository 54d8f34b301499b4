//! Where to put the ball so that it is still ours in the next cycle: to shield it, or to set it up.

use arrayvec::ArrayVec;
use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Angle, Point, Polar, Vector, in_body_frame};
use reasm_rules::physics::kick::{kick_rate, tackle_chance};
use reasm_rules::physics::motion::dash_direction_rate;
use reasm_rules::protocol::ServerParams;

use crate::evaluate::{FieldEvaluator, Kick, KickType, Prospect, appraised, ground_value};
use crate::predict::{Kicker, Lane, Race, logistic, top_speed};
use crate::tuning::Tuning;

/// Spots are tried in this many directions round the player, on two rings.
const DIRECTIONS: u32 = 16;
const SPOTS: usize = 2 * DIRECTIONS as usize;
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
struct Touch {
    velocity: Vector,
    safety: f64,
    /// The strongest push that the next kick can give.
    next_push: f64,
}

/// The best way to keep the ball for a cycle.
pub struct Hold {
    /// The velocity to give the ball, or `None` if it rolls to a good spot by itself.
    pub touch: Option<Vector>,
    pub kick: Kick,
    /// The touches that are about as safe, and so can set the ball up for a harder kick.
    set_ups: ArrayVec<Touch, SPOTS>,
    /// For each of those, the ball's velocity at the next kick and the square of that kick's push,
    /// laid out for vector instructions.
    rolling_x: [f64; SPOTS],
    rolling_y: [f64; SPOTS],
    square_pushes: [f64; SPOTS],
    /// The chance that the ball is still ours after one of those.
    kept: f64,
}

pub fn search(evaluator: &FieldEvaluator, kicker: &Kicker, race: &Race) -> Option<Hold> {
    if !kicker.may_touch_twice {
        return None;
    }
    let FieldEvaluator { world, server, tuning, .. } = *evaluator;
    let (me, build) = (&world.me, world.my_build());
    let (next_me, rolled) = (me.position + me.velocity, kicker.ball + world.ball.velocity());
    let (inner, outer) = (build.touching + RING_MARGIN_M, build.kickable - RING_MARGIN_M);
    let mut best = None;
    let mut rate = |spot: Point, touch: Option<Vector>, bonus: f64| {
        let safety = spot_safety(evaluator, spot);
        let gap_m =
            world.opponents.distance_to(spot).map_or(THREAT_RANGE_M, |it| it.min(THREAT_RANGE_M));
        let rating = safety + bonus + SHIELD_BONUS_PER_M * gap_m;
        if best.is_none_or(|(best, _, _)| rating.total_cmp(&best).is_ge()) {
            best = Some((rating, safety, touch));
        }
        safety
    };
    let in_reach = inner - RING_MARGIN_M / 2.0..=outer + RING_MARGIN_M / 2.0;
    if in_reach.contains(&next_me.distance_to(rolled)) && FIELD.contains(rolled) {
        rate(rolled, None, FREE_TURN_BONUS);
    }
    let (field, mut set_ups) = (FIELD.inflate(-RING_MARGIN_M, -RING_MARGIN_M), ArrayVec::new());
    let rays = Angle::evenly_spaced(DIRECTIONS).map(|turn| Vector::polar(1.0, me.body + turn));
    for spot in rays.flat_map(|ray| [inner, outer].map(|radius| next_me + ray * radius)) {
        let velocity = spot - kicker.ball;
        if field.contains(spot) && kicker.can_give(velocity) {
            let next_rate = kick_rate(server, &build.kind, in_body_frame(spot - next_me, me.body));
            let next_push = (next_rate * server.maxpower).min(server.ball_accel_max);
            set_ups.push(Touch { velocity, safety: rate(spot, Some(velocity), 0.0), next_push });
        }
    }
    let (_, safety, touch) = best?;
    set_ups.retain(|touch| touch.safety >= SET_UP_SAFETY_SHARE * safety);
    let value = ground_value(&tuning.value, next_me) * evaluator.composure(next_me, 1);
    let velocity = touch.unwrap_or(world.ball.velocity());
    let kick = Kick {
        lane: Lane { safety, weak_spot: kicker.ball, ..Lane::default() },
        guess: safety * (1.0 - contest(tuning, race)),
        prospect: Prospect { value, ..Prospect::default() },
        ..Kick::new(KickType::Hold, kicker.ball + velocity, velocity, 1)
    };
    // The longer the player has stood on the ball, the less another cycle of it is worth.
    let patience = (1.0 - tuning.dribble.impatience * f64::from(world.steps_on_ball)).max(0.0);
    let kick = appraised(evaluator, kick, 1.0, tuning.dribble.hold_value * patience);
    let kept = kick.outlook.success * TOUCH_SUCCESS * patience.sqrt();
    let [mut rolling_x, mut rolling_y, mut square_pushes] = [[0.0; SPOTS]; 3];
    for (index, touch) in set_ups.iter().enumerate() {
        (rolling_x[index], rolling_y[index]) = (touch.velocity * server.ball_decay).to_tuple();
        square_pushes[index] = touch.next_push * touch.next_push;
    }
    Some(Hold { touch, kick, set_ups, rolling_x, rolling_y, square_pushes, kept })
}

/// The chance that an opponent spoils a soft touch in this very cycle.
pub(super) fn contest(tuning: &Tuning, race: &Race) -> f64 {
    if race.opponent_cycles() == 0.0 { tuning.dribble.contest_loss } else { 0.0 }
}

/// What it costs if a kick needs a touch first: the opponents' head start in cycles, and the
/// chance that we keep the ball.
pub(super) fn set_up_cost(tuning: &Tuning, hold: Option<&Hold>, is_needed: bool) -> (f64, f64) {
    let kept = hold.map_or(0.0, |hold| hold.kept);
    if is_needed { (tuning.pass.set_up_head_start, kept) } else { (0.0, 1.0) }
}

/// The speed along a unit vector that a touch and then a kick can be counted on to give.
pub(super) fn set_up_speed(server: &ServerParams, hold: Option<&Hold>, along: Vector) -> f64 {
    let Some(Hold { rolling_x, rolling_y, square_pushes, set_ups, .. }) = hold else { return 0.0 };
    // This is `top_speed` for two touches at a time. One that cannot go that way gives NaN, which
    // is never the greater.
    let mut fastest = [0.0; 2];
    for pair in 0..set_ups.len().div_ceil(2).min(SPOTS / 2) {
        for (touch, fastest) in (2 * pair..).zip(&mut fastest) {
            let (x, y) = (rolling_x[touch], rolling_y[touch]);
            let sideways = x * along.y - y * along.x;
            let speed =
                x * along.x + y * along.y + (square_pushes[touch] - sideways * sideways).sqrt();
            *fastest = if speed > *fastest { speed } else { *fastest };
        }
    }
    SET_UP_SPEED_SHARE * fastest[0].max(fastest[1]).min(server.ball_speed_max).max(0.0)
}

impl Hold {
    /// The touch after which the next kick comes nearest to a velocity, and safely.
    pub fn set_up_touch(&self, server: &ServerParams, velocity: Vector) -> Option<Vector> {
        let along = velocity.resized(1.0);
        let rated = self.set_ups.iter().map(|touch| {
            // Speed to spare is worth a little, as the touch itself is noisy.
            let share = SET_UP_SPEED_SHARE * touch.next_speed(server, along) / velocity.length();
            ((share.min(1.0) + FREE_TURN_BONUS * share) * touch.safety, touch.velocity)
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, touch)| touch)
    }
}

impl Touch {
    /// The speed that the next kick could give along a unit vector.
    fn next_speed(&self, server: &ServerParams, along: Vector) -> f64 {
        top_speed(server, self.velocity * server.ball_decay, self.next_push, along)
    }
}

/// The chance that no opponent takes a ball that lies at a spot in the next cycle.
fn spot_safety(evaluator: &FieldEvaluator, spot: Point) -> f64 {
    let tuning = &evaluator.tuning.dribble;
    let near = evaluator.world.opponents.iter().filter(|track| {
        track.down_steps == 0
            && (track.position - spot).square_length() < THREAT_RANGE_M * THREAT_RANGE_M
    });
    near.map(|track| {
        let build = evaluator.world.rules.build(track.player_type);
        let way = spot - (track.position + track.velocity);
        let body = track.heading().unwrap_or(way).direction();
        let lie = in_body_frame(way, body);
        let step = build.push * dash_direction_rate(evaluator.server, lie.direction());
        let (reach, loss) = if track.goalie {
            (build.catchable, 1.0)
        } else {
            (build.kickable, tuning.contest_loss)
        };
        let spread = REACH_SPREAD_M + REACH_SPREAD_PER_AGE_M * f64::from(track.age);
        let kick = loss * logistic((reach + step - way.length()) / spread);
        let stepped =
            Vector::new((lie.x - build.push).max(lie.x.min(build.kind.player_size)), lie.y);
        1.0 - kick.max(tuning.tackle_loss * tackle_chance(evaluator.server, stepped, true))
    })
    .product()
}
