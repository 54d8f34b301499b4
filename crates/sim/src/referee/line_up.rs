//! Where everybody must stand at a shoot-out kick.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{CENTRE_CIRCLE_RADIUS, HALF_LENGTH, PENALTY_AREA_HALF_WIDTH};
use reasm_rules::protocol::{PlayMode, Side};

use super::memory::ShootOut;
use super::places::{depth, from_goal_line, on_wing_of, onto_circle};
use crate::{Field, Player, PlayerId};

/// How near the ball the taker stands, and how near its waiting place the idle goalie.
const NEARBY: f64 = 2.0;
/// How far off its place a goalie may be, and how far behind its limit a straying one is put.
const GOALIE_LEEWAY: f64 = 1.5;
/// The idle goalie waits behind the goal line, this far from the long axis.
const WAITING_Y: f64 = 25.0;

pub(super) struct LineUp(pub ShootOut);

impl LineUp {
    /// Puts players in their places if the rules let the referee, or else names the side at fault.
    pub fn enforce(&self, field: &mut Field) -> Option<Side> {
        let takers = self.0.turn;
        let in_order = [self.takers_are_ready(field), self.keepers_are_ready(field)];
        match in_order {
            [true, true] => return None,
            [false, _] if !field.server.pen_coach_moves_players => return Some(takers),
            _ if !field.server.pen_coach_moves_players => return Some(takers.other()),
            _ => {}
        }
        if !in_order[0] {
            self.place_takers(field);
        }
        if !in_order[1] {
            self.place_keepers(field);
        }
        None
    }

    fn takers_are_ready(&self, field: &Field) -> bool {
        let Some(goalie) = field.team(self.0.turn).find(|player| player.goalie) else {
            return false;
        };
        let setting_up = matches!(field.mode, PlayMode::PenaltySetup(_));
        let at_ball = |player: &Player| player.position.distance_to(field.ball.position) <= NEARBY;
        let has_kicked = |player: &Player| self.0.has_kicked[player.id.index()];
        let goalie_waits = goalie.position.x.abs() >= HALF_LENGTH - GOALIE_LEEWAY
            && goalie.position.y.abs() >= PENALTY_AREA_HALF_WIDTH - GOALIE_LEEWAY;
        let mut outside = field.team(self.0.turn).filter(|player| strays(player));
        match (outside.next(), outside.next()) {
            (None, _) => !(setting_up && at_ball(goalie) && has_kicked(goalie)),
            (Some(taker), None) => {
                goalie_waits && (!setting_up || at_ball(taker) && !has_kicked(taker))
            }
            _ => false,
        }
    }

    fn keepers_are_ready(&self, field: &Field) -> bool {
        let (side, server) = (self.0.turn.other(), &field.server);
        let in_goal = |goalie: &Player| {
            goalie.position.x.abs() >= HALF_LENGTH - server.pen_max_goalie_dist_x
                && goalie.position.y.abs() <= server.goal_width / 2.0
        };
        field.team(side).any(|player| player.goalie && (is_taken(field) || in_goal(player)))
            && !field.team(side).any(strays)
    }

    fn place_takers(&self, field: &mut Field) {
        let taker = self.0.kicker.or_else(|| self.next_taker(field));
        let (ball, taken) = (field.ball.position, is_taken(field));
        for player in field.team_mut(self.0.turn) {
            if Some(player.id) == taker {
                if !taken {
                    keep_within(player, ball, NEARBY);
                }
            } else if player.goalie {
                let x = from_goal_line(self.0.goal, -NEARBY);
                keep_within(player, Point::new(x, on_wing_of(player.position, WAITING_Y)), NEARBY);
            } else {
                keep_within(player, Point::origin(), circle_for(player));
            }
        }
    }

    fn place_keepers(&self, field: &mut Field) {
        let (limit, taken) = (field.server.pen_max_goalie_dist_x, is_taken(field));
        for player in field.team_mut(self.0.turn.other()) {
            if !player.goalie {
                keep_within(player, Point::origin(), circle_for(player));
            } else if !taken && depth(self.0.goal, player.position) > limit {
                player.position =
                    Point::new(from_goal_line(self.0.goal, limit - GOALIE_LEEWAY), 0.0);
            }
        }
    }

    /// The player nearest the ball who has not kicked yet; the goalie last.
    fn next_taker(&self, field: &Field) -> Option<PlayerId> {
        let distance = |player: &Player| player.position.distance_to(field.ball.position);
        field
            .team(self.0.turn)
            .filter(|player| !self.0.has_kicked[player.id.index()])
            .min_by(|a, b| a.goalie.cmp(&b.goalie).then(distance(a).total_cmp(&distance(b))))
            .map(|player| player.id)
    }
}

fn is_taken(field: &Field) -> bool {
    matches!(field.mode, PlayMode::PenaltyTaken(_))
}

fn circle_for(player: &Player) -> f64 {
    CENTRE_CIRCLE_RADIUS - player.kind.player_size
}

/// Whether a field player is outside the centre circle.
fn strays(player: &Player) -> bool {
    !player.goalie && player.position.to_vector().length() > circle_for(player)
}

fn keep_within(player: &mut Player, centre: Point, radius: f64) {
    if player.position.distance_to(centre) > radius {
        player.position = onto_circle(centre, radius, player.position);
    }
}
