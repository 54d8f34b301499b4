//! The chance of a tackle, and where best to send the ball with it.

use reasm_base::geometry::{Angle, Polar, Vector};
use reasm_rules::physics::ball::after_push;
use reasm_rules::physics::kick::{tackle_chance, tackle_push};

use crate::belief::World;
use crate::evaluate::{FieldEvaluator, Outlook, loose_ball};

/// Directions are tried this far apart, and this many to each side; further round there is no power.
const STEP: Angle = Angle::degrees(15.0);
const STEPS: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Tackle {
    /// Relative to the body.
    pub direction: Angle,
    /// Of the ball, if the tackle reaches it.
    pub outlook: Outlook,
}

/// The chance that a tackle now reaches the ball.
pub fn chance(world: &World) -> f64 {
    let barred = world.own_restart.is_some() || !world.game.ball_is_live();
    let server = &world.rules.server;
    let farthest_m = server.tackle_dist.max(server.tackle_back_dist) + server.tackle_width;
    if barred || world.ball_distance() > farthest_m || world.me.is_down() || world.ball.age > 1 {
        return 0.0;
    }
    tackle_chance(server, world.me.relative(world.ball.position()), false)
}

pub fn search(evaluator: &FieldEvaluator) -> Option<Tackle> {
    let FieldEvaluator { world: World { me, ball, .. }, server, tuning, .. } = *evaluator;
    let lie = me.relative(ball.position());
    let tackles = (-STEPS..=STEPS).map(|step| {
        let direction = STEP * f64::from(step);
        let power = tackle_push(server, lie, direction);
        let push = Vector::polar(power, me.body + direction);
        let (_, outlook) = loose_ball(evaluator, after_push(server, ball.velocity(), push));
        Tackle { direction, outlook }
    });
    tackles.max_by(|a, b| a.outlook.worth(tuning).total_cmp(&b.outlook.worth(tuning)))
}
