//! Moves players who stand where they may not.

use reasm_base::geometry::pitch::{
    CENTRE_CIRCLE_RADIUS, GOAL_AREA_LENGTH, HALF_LENGTH, HALF_WIDTH, MARGIN, PENALTY_AREA_LENGTH,
};
use reasm_base::geometry::{Area, Point};
use reasm_rules::protocol::{PlayMode, Side};

use super::places::{depth, from_goal_line, onto_circle, onto_edge, penalty_area};
use super::{Referee, leads_to_indirect_kick};
use crate::Field;

/// How far past the ring round the ball a player is put, so that it is not moved again.
const RING_SLACK: f64 = 1e-5;
/// Moved players may collide their way back into the ring; the referee tries so many times.
const MOST_ROUNDS: usize = 10;
/// The pitch with its margin.
const GROUND: Area = Area::new(
    Point::new(-HALF_LENGTH - MARGIN, -HALF_WIDTH - MARGIN),
    Point::new(HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN),
);

impl Referee {
    /// Makes one side, or both, keep its distance from the ball.
    pub(super) fn clear_from_ball(&mut self, field: &mut Field, side: Option<Side>) {
        use PlayMode::{BackPass, FoulCharge, FoulPush, IndirectFreeKick};
        let closer =
            leads_to_indirect_kick(field) || matches!(field.mode, PlayMode::IllegalDefense(_));
        let distance = if closer { GOAL_AREA_LENGTH } else { CENTRE_CIRCLE_RADIUS };
        let may_guard_line =
            matches!(field.mode, BackPass(_) | FoulCharge(_) | FoulPush(_) | IndirectFreeKick(_));
        for _ in 0..MOST_ROUNDS {
            let ring = Ring { ball: field.ball.position, distance, may_guard_line };
            let mut moved = false;
            for player in field.active_mut().filter(|p| side.is_none_or(|side| p.side() == side)) {
                if let Some(place) = ring.way_out(player.position, player.kind.player_size) {
                    player.place(place);
                    moved = true;
                }
            }
            if !moved {
                break;
            }
            self.part_bodies(field);
        }
    }

    /// Sends both teams to their halves, and those who do not kick off out of the centre circle.
    pub(super) fn line_up_for_kick_off(&self, field: &mut Field) {
        let just_behind =
            field.server.forbid_kick_off_offside && matches!(field.mode, PlayMode::KickOff(_));
        for player in field.players.iter_mut().filter(|player| player.on_pitch) {
            let (side, size) = (player.side(), player.kind.player_size);
            if player.position.x * side.sign() > 0.0 {
                player.position = if just_behind {
                    Point::new(-side.sign() * size, player.position.y)
                } else {
                    let x = from_goal_line(side, field.dice.between(0.0, HALF_LENGTH));
                    Point::new(x, field.dice.between(-HALF_WIDTH, HALF_WIDTH))
                };
            }
            let radius = CENTRE_CIRCLE_RADIUS + size;
            if self.restart_side != Some(side) && player.position.to_vector().length() <= radius {
                player.position = onto_circle(Point::origin(), radius, player.position);
            }
        }
    }
}

/// The space that a restart claims round the ball.
struct Ring {
    ball: Point,
    distance: f64,
    /// At an indirect free kick, defenders may stand on the goal line however near the ball is.
    may_guard_line: bool,
}

impl Ring {
    /// Where a player of this size is put, if it stands too near.
    fn way_out(&self, from: Point, size: f64) -> Option<Point> {
        let (ball, radius) = (self.ball, self.distance + size);
        if from.distance_to(ball) > radius || (self.may_guard_line && from.x.abs() >= HALF_LENGTH) {
            return None;
        }
        let opposite = |place: Point| ball - (place - ball);
        let mut to = onto_circle(ball, radius + RING_SLACK, from);
        let room = GROUND.max.to_vector() - ball.to_vector().abs();
        let cornered = room.x < self.distance && room.y < self.distance;
        if cornered && to.x.abs() > HALF_LENGTH && to.y.abs() > HALF_WIDTH {
            to = opposite(to);
        }
        if self.may_guard_line && to.x.abs() > HALF_LENGTH && to.x != ball.x {
            to = ball.lerp(to, (HALF_LENGTH.copysign(to.x) - ball.x) / (to.x - ball.x));
            to.x = HALF_LENGTH.copysign(to.x);
        }
        // Where the ring leaves the ground, the player slides round it to the ground's edge.
        let slide = |room: f64, toward: f64| {
            ((radius * radius - room * room).max(0.0).sqrt() + RING_SLACK).copysign(toward)
        };
        if to.x.abs() > GROUND.max.x {
            to = Point::new(GROUND.max.x.copysign(to.x), ball.y + slide(room.x, to.y - ball.y));
        }
        if to.y.abs() > GROUND.max.y {
            to = Point::new(ball.x + slide(room.y, to.x - ball.x), GROUND.max.y.copysign(to.y));
        }
        Some(if GROUND.contains_inclusive(to) { to } else { opposite(to) })
    }
}

pub(super) fn keep_on_ground(field: &mut Field) {
    for player in field.active_mut().filter(|player| !GROUND.contains_inclusive(player.position)) {
        player.position = onto_edge(GROUND, player.position);
    }
}

/// Puts the opponents of the side that takes a goal kick out of its penalty area.
pub(super) fn clear_penalty_area(field: &mut Field, side: Side) {
    for player in field.team_mut(side.other()) {
        let size = player.kind.player_size;
        let area = penalty_area(side).inflate(size, size);
        if area.contains_inclusive(player.position) {
            player.position = onto_edge(area, player.position);
            if depth(side, player.position) <= 0.0 {
                player.position.x = from_goal_line(side, PENALTY_AREA_LENGTH + size);
            }
        }
    }
}
