//! Parts bodies that overlap.

use reasm_base::bits::{mask, ones};
use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::physics::ball::COLLISION_REBOUND;
use reasm_rules::physics::contact::{CLEARANCE, parted};
use reasm_rules::protocol::PlayMode;

use super::{Field, PlayerId};

/// A crowd that is still tangled after so many rounds is left as it is.
const MOST_ROUNDS: usize = 10;
/// The ball's place in the tables here, after the players.
const BALL: usize = PlayerId::COUNT;

/// The places that one round proposes for each body, which then moves to their mean.
struct Proposals([(Vector, u32); BALL + 1]);

impl Proposals {
    fn add(&mut self, bodies: [usize; 2], places: [Point; 2]) {
        for (body, place) in bodies.into_iter().zip(places) {
            self.0[body].0 += place.to_vector();
            self.0[body].1 += 1;
        }
    }
}

/// Parts all bodies and lets them rebound. `touched` hears of each contact with the ball as it is
/// found, and may stop play.
pub(super) fn resolve(field: &mut Field, mut touched: impl FnMut(&mut Field, PlayerId)) {
    let mut collided = [false; BALL + 1];
    for _ in 0..MOST_ROUNDS {
        let crowded = crowded(field);
        if crowded == 0 {
            break;
        }
        let mut proposals = Proposals([(Vector::zero(), 0); BALL + 1]);
        // A call of the referee may move players.
        let called = part_ball(field, &mut proposals, &mut touched);
        let crowded = if called { self::crowded(field) } else { crowded };
        part_players(field, crowded, &mut proposals);
        let mut moved = false;
        for (body, &(sum, count)) in proposals.0.iter().enumerate().filter(|(_, p)| p.1 > 0) {
            *motion_of(field, body).0 = (sum / f64::from(count)).to_point();
            (collided[body], moved) = (true, true);
        }
        if !moved {
            break;
        }
    }
    for body in (0..=BALL).filter(|&body| collided[body]) {
        *motion_of(field, body).1 *= COLLISION_REBOUND;
    }
}

fn motion_of(field: &mut Field, body: usize) -> (&mut Point, &mut Vector) {
    match field.players.get_mut(body) {
        Some(player) => (&mut player.position, &mut player.velocity),
        None => (&mut field.ball.position, &mut field.ball.velocity),
    }
}

/// Returns whether anybody touches the ball.
fn part_ball(
    field: &mut Field,
    proposals: &mut Proposals,
    touched: &mut impl FnMut(&mut Field, PlayerId),
) -> bool {
    for id in PlayerId::all() {
        let radii = field.server.ball_size + field[id].kind.player_size;
        let apart = (field[id].position - field.ball.position).square_length() >= radii * radii;
        if apart || !field[id].on_pitch || field.ball.holder == Some(id) {
            continue;
        }
        field[id].marks.collisions.ball = true;
        touched(field, id);
        let (ball, player) = (field.ball.position, field[id].position);
        let axis = axis(field, ball, player);
        // A dead ball does not give way.
        let places = if field.mode == PlayMode::PlayOn {
            parted(ball, player, axis, radii)
        } else {
            [ball, ball + axis.resized(radii + CLEARANCE)]
        };
        proposals.add([BALL, id.index()], places);
    }
    proposals.0[BALL].1 > 0
}

fn part_players(field: &mut Field, crowded: u64, proposals: &mut Proposals) {
    let crowded = crowded & !(1 << BALL);
    for first in ones(crowded) {
        for second in ones(crowded & u64::MAX << (first + 1)) {
            let (one, other) = (&field.players[first], &field.players[second]);
            let radii = one.kind.player_size + other.kind.player_size;
            let (pair, present) = ([first, second], one.on_pitch && other.on_pitch);
            let (one, other) = (one.position, other.position);
            if present && (other - one).square_length() < radii * radii {
                pair.iter().for_each(|&body| field.players[body].marks.collisions.player = true);
                proposals.add(pair, parted(one, other, axis(field, one, other), radii));
            }
        }
    }
}

/// A bit for each body that may overlap another. This rough test of all pairs runs in vector
/// instructions.
fn crowded(field: &Field) -> u64 {
    /// The bodies, and one place that is far from them all, to fill the last vector.
    const LANES: usize = BALL + 2;
    /// More than single precision is off by.
    const SLACK_M: f32 = 0.01;
    // Twice round, so that each shift pairs every body with another.
    let (mut x, mut y) = ([[f32::MAX; LANES]; 2], [[f32::MAX; LANES]; 2]);
    let mut largest = field.server.ball_size;
    for (lane, player) in field.players.iter().enumerate() {
        (x[0][lane], y[0][lane]) = player.position.to_f32().to_tuple();
        largest = if player.kind.player_size > largest { player.kind.player_size } else { largest };
    }
    (x[0][BALL], y[0][BALL]) = field.ball.position.to_f32().to_tuple();
    (x[1], y[1]) = (x[0], y[0]);
    let (x, y, reach) = (x.as_flattened(), y.as_flattened(), 2.0 * largest as f32 + SLACK_M);
    let mut crowded = 0;
    for shift in 1..=LANES / 2 {
        let (other_x, other_y) = (&x[shift..][..LANES], &y[shift..][..LANES]);
        let is_near = |lane: usize| {
            let (dx, dy) = (x[lane] - other_x[lane], y[lane] - other_y[lane]);
            dx * dx + dy * dy < reach * reach
        };
        if (0..LANES).map(|lane| u32::from(is_near(lane))).sum::<u32>() > 0 {
            for lane in ones(mask((0..LANES).map(is_near))) {
                crowded |= 1 << lane | 1 << ((lane + shift) % LANES);
            }
        }
    }
    crowded & !(1 << (LANES - 1))
}

/// The line along which two bodies part: any, if they stand on one spot.
fn axis(field: &mut Field, from: Point, to: Point) -> Vector {
    if (to - from).length() < CLEARANCE {
        Vector::polar(1.0, field.dice.heading())
    } else {
        to - from
    }
}
