//! How soon the ball needs another look.

use crate::belief::{Party, World};
use crate::predict::Race;
use crate::tuning::LookTuning;

/// A rolling ball whose velocity is known this well, in metres per cycle, can be left for a look round.
const KNOWN_VELOCITY_ERROR: f64 = 0.09;

/// Whether the next look should hold the ball, or search for it.
pub fn ball_is_due(world: &World, tuning: &LookTuning, race: &Race) -> bool {
    let ball = &world.ball;
    if ball.missed_looks > 0 {
        return true;
    }
    let distance = world.ball_distance();
    let others = race.opponent_cycles().min(race.teammate_cycles());
    // A ball at the feet is felt all round; only its velocity needs a look.
    if race.mine == 0.0 {
        return false;
    }
    let steps_allowed = if !world.ball_is_running() {
        if world.game.restart().is_some_and(|(_, by)| by == Party::Them) { 1 } else { 3 }
    } else if race.mine <= others {
        if ball.velocity_error() > KNOWN_VELOCITY_ERROR { 0 } else { 2 }
    } else if others <= 1.0
        && (distance < tuning.close_ball_m
            || (world.identity.goalie && distance < tuning.far_ball_m))
    {
        0
    } else if distance < tuning.far_ball_m
        && (others <= 2.0 || ball.velocity_error() > KNOWN_VELOCITY_ERROR)
    {
        1
    } else {
        2
    };
    ball.age >= steps_allowed || ball.seen_age > steps_allowed + 2
}
