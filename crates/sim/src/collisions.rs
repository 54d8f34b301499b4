//! Parts bodies that overlap.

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
        let mut proposals = Proposals([(Vector::zero(), 0); BALL + 1]);
        part_ball(field, &mut proposals, &mut touched);
        part_players(field, &mut proposals);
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

fn part_ball(
    field: &mut Field,
    proposals: &mut Proposals,
    touched: &mut impl FnMut(&mut Field, PlayerId),
) {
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
}

fn part_players(field: &mut Field, proposals: &mut Proposals) {
    let discs = field.players.each_ref().map(|player| (player.position, player.kind.player_size));
    for (first, &(one, one_radius)) in discs.iter().enumerate() {
        for (second, &(other, other_radius)) in discs.iter().enumerate().skip(first + 1) {
            let (pair, radii) = ([first, second], one_radius + other_radius);
            if (other - one).square_length() < radii * radii
                && pair.iter().all(|&body| field.players[body].on_pitch)
            {
                pair.iter().for_each(|&body| field.players[body].marks.collisions.player = true);
                proposals.add(pair, parted(one, other, axis(field, one, other), radii));
            }
        }
    }
}

/// The line along which two bodies part: any, if they stand on one spot.
fn axis(field: &mut Field, from: Point, to: Point) -> Vector {
    if (to - from).length() < CLEARANCE {
        Vector::polar(1.0, field.dice.heading())
    } else {
        to - from
    }
}
