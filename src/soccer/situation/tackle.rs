//! The chance of a tackle, and where best to send the ball with it.

use super::{Outlook, Situation};
use crate::geometry::{Angle, Polar, Vector};
use crate::physics::ball::after_push;
use crate::physics::kick::{tackle_chance, tackle_push};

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

impl Situation<'_> {
    /// The chance that a tackle now reaches the ball.
    pub fn tackle_chance(&self) -> f64 {
        let world = self.world;
        let barred = world.own_restart.is_some() || !world.game.ball_is_live();
        if barred || world.me.is_down() || world.ball.age > 1 {
            return 0.0;
        }
        tackle_chance(self.server, world.me.relative(world.ball.position()), false)
    }

    pub fn tackle(&self) -> Option<Tackle> {
        if self.tackle_chance() == 0.0 {
            return None;
        }
        let (me, ball) = (&self.world.me, &self.world.ball);
        let tackles = (-STEPS..=STEPS).map(|step| {
            let direction = STEP * f64::from(step);
            let push = Vector::polar(
                tackle_push(self.server, me.relative(ball.position()), direction),
                me.body + direction,
            );
            Tackle {
                direction,
                outlook: self.loose_ball(after_push(self.server, ball.velocity(), push)).1,
            }
        });
        tackles.max_by(|a, b| self.worth(a.outlook).total_cmp(&self.worth(b.outlook)))
    }
}
