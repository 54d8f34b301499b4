//! How far apart the outcomes of a pile-up can lie.

use reasm_base::geometry::{Point, Vector};
use reasm_sim::Field;

use super::hindsight::BALL;

/// The retakes are only samples, so the true state may lead this many times as far as any of them.
pub const SAMPLE_MARGIN: f64 = 2.0;

/// How far the retakes have taken each body's position and velocity from the first outcome.
#[derive(Default)]
pub struct Leeway([[f64; 2]; BALL + 1]);

impl Leeway {
    pub fn widen(&mut self, first: &Field, retaken: &Field) {
        for (body, [position, velocity]) in self.0.iter_mut().enumerate() {
            let (first, retaken) = (motion_of(first, body), motion_of(retaken, body));
            *position = position.max(first.0.distance_to(retaken.0));
            *velocity = velocity.max((first.1 - retaken.1).length());
        }
    }

    /// In metres, and in metres per cycle.
    pub fn of(&self, body: usize) -> [f64; 2] {
        self.0[body].map(|spread| SAMPLE_MARGIN * spread)
    }
}

pub fn motion_of(field: &Field, body: usize) -> (Point, Vector) {
    let ball = (field.ball.position, field.ball.velocity);
    field.players.get(body).map_or(ball, |player| (player.position, player.velocity))
}
