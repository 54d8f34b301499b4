//! Keepaway: the left team keeps the ball from the right inside a small region, episode by episode.

use reasm_base::geometry::{Point, Vector};
use reasm_rules::physics::stamina::Stamina;
use reasm_rules::protocol::{PlayMode, RefereeCall, ServerParams, Side};

use super::Referee;
use crate::Field;

/// The takers have won the ball once they have had it within reach for so many steps.
const TURNOVER_STEPS: u32 = 4;
/// A player who starts in a corner of the region is up to this far from each of its two sides.
const CORNER_M: f64 = 3.0;
/// The ball starts this far from each of the two sides at the first keeper's corner.
const BALL_INSET_M: f64 = 4.0;
/// The fourth keeper and any after it start up to this far from the centre, on each axis.
const MIDDLE_M: f64 = 1.0;
/// The corners, as the signs of x and y.
const KEEPERS_CORNERS: [Vector; 3] =
    [Vector::new(-1.0, -1.0), Vector::new(1.0, -1.0), Vector::new(1.0, 1.0)];
const TAKERS_CORNER: Vector = Vector::new(-1.0, 1.0);

impl Referee {
    /// Sets the first episode up, when the ball first comes into play.
    pub(super) fn start_keepaway(&mut self, field: &mut Field) {
        if field.server.keepaway && field.mode == PlayMode::PlayOn && self.keepaway.episodes == 0 {
            self.keepaway.keepers = field.team(Side::Left).count();
            self.start_episode(field);
        }
    }

    pub(super) fn watch_keepaway(&mut self, field: &mut Field) {
        let server = &*field.server;
        if !server.keepaway {
            return;
        }
        let (state, ball) = (&mut self.keepaway, field.ball.position);
        state.elapsed_ms += i64::from(server.simulator_step);
        if field.mode != PlayMode::PlayOn {
            if (0..state.elapsed_ms / 1000).contains(&server.keepaway_start.into()) {
                self.set_mode(field, PlayMode::PlayOn);
            }
            return;
        }
        let inside = ball.x.abs() < half_size(server).x && ball.y.abs() < half_size(server).y;
        if !inside || state.taken_steps >= TURNOVER_STEPS {
            field.announce(RefereeCall::NewEpisode);
            return self.start_episode(field);
        }
        // The reach is the standard player's, whatever the type.
        let reach_m = server.player_size + server.kickable_margin + server.ball_size;
        let has_ball = |side| field.team(side).any(|it| it.position.distance_to(ball) < reach_m);
        if has_ball(Side::Right) {
            state.taken_steps += 1;
        } else if has_ball(Side::Left) {
            state.taken_steps = 0;
        }
    }

    fn start_episode(&mut self, field: &mut Field) {
        let Field { server, players, dice, ball, .. } = field;
        let in_corner = |corner: Vector, inset: Vector| {
            (half_size(server) - inset).component_mul(corner).to_point()
        };
        let keepers = self.keepaway.keepers.max(1);
        let mut turn = dice.index(keepers);
        for player in players.iter_mut().filter(|player| player.on_pitch) {
            let mut corner = Some(TAKERS_CORNER);
            if player.side() == Side::Left {
                corner = KEEPERS_CORNERS.get(turn).copied();
                turn = (turn + 1) % keepers;
            }
            let mut draw = |from, to| Vector::new(dice.between(from, to), dice.between(from, to));
            player.place(match corner {
                Some(corner) => in_corner(corner, draw(0.0, CORNER_M)),
                None => Point::origin() + draw(-MIDDLE_M, MIDDLE_M),
            });
            player.stamina = Stamina::fresh(server, &player.kind);
        }
        ball.place(in_corner(KEEPERS_CORNERS[0], Vector::splat(BALL_INSET_M)));
        self.restart_side = None;
        self.keepaway.episodes += 1;
        self.keepaway.taken_steps = 0;
    }
}

fn half_size(server: &ServerParams) -> Vector {
    Vector::new(server.keepaway_length, server.keepaway_width) / 2.0
}
