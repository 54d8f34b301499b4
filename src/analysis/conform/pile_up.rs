//! How far a log leaves the outcome of a pile-up open.
//!
//! The server parts bodies in rounds, each along the line between two centres. When bodies overlap
//! deeply or only just, a difference that the log rounds away can move them by decimetres. So the
//! step is taken again from other states that would have been logged the same.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use reasm_base::geometry::{Angle, Polar, Vector};
use reasm_sim::{Field, Play};

use super::compare::Outcome;
use super::hindsight::{Aim, BALL, LOGGED_ROUNDING};

/// The steps that are taken again, at most, before a miss counts against the simulator.
pub const MOST_RETAKES: u64 = 200;

/// Another state and other noise that the log cannot tell from those of `first`. `after_moves` says
/// that players were placed by `move`.
pub fn look_alike(
    start: &Play,
    first: &Outcome,
    after_moves: bool,
    seed: u64,
) -> (Play, [Aim; BALL + 1]) {
    let (mut play, mut aims) = (start.clone(), first.luck.aims);
    // The server parts all bodies again whenever it places one, and each time they rebound. The
    // log does not say how often, so their noise cannot be read from it.
    let parted_again = after_moves || (0..BALL).any(|body| first.hides_noise_of(body));
    let mut random = Pcg32::seed_from_u64(seed);
    let mut draw = || random.random_range(-1.0..1.0);
    // Bodies on one spot part in a direction that is drawn.
    play.field.reseed(seed);
    let Field { players, ball, .. } = &mut play.field;
    let positions = players.iter_mut().map(|it| &mut it.position).chain([&mut ball.position]);
    for (body, (position, aim)) in positions.zip(&mut aims).enumerate() {
        *position += Vector::new(draw(), draw()) * LOGGED_ROUNDING;
        let hidden = first.hides_noise_of(body) || aim.is_rest() || (parted_again && aim.rebounded);
        aim.velocity = if hidden {
            let noise = Vector::polar(draw() * first.noise_bound(body), Angle::HALF_TURN * draw());
            Some(first.luck.drifts[body].velocity + noise)
        } else {
            aim.velocity.map(|velocity| velocity + Vector::new(draw(), draw()) * aim.rounding)
        };
    }
    (play, aims)
}
