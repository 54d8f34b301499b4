//! What to say, and whom to listen to. A player hears one teammate per cycle.

use reasm_base::geometry::Point;

use super::Actions;
use crate::belief::{BallReport, Party, PlayerReport, Report, World};
use crate::situation::Situation;

/// The ball is reported only when it is known this well: metres, and metres per cycle.
const BALL_POSITION_ERROR: f64 = 0.3;
const BALL_VELOCITY_ERROR: f64 = 0.12;
/// A player's number is passed on only if it was read within so many steps.
const UNUM_STEPS: u32 = 10;

/// Calls a pass, or reports the ball or the players near it, and listens to whoever has the ball.
pub fn talk(situation: &Situation, actions: &mut Actions) {
    let (world, race) = (situation.world, situation.race());
    // At a restart the teammate who is nearest to the ball will take it, unless this player does.
    let is_others_restart = world.game.restart().is_some() && !situation.is_taker();
    let first = race.teammate.filter(|arrival| arrival.cycles < race.mine || is_others_restart);
    let on_ball = first.map(|arrival| arrival.unum);
    if on_ball != world.me.sensed.attention.map(|(_, unum)| unum) {
        actions.attention = Some(on_ball);
    }
    actions.say = report(situation, actions);
}

fn report(situation: &Situation, actions: &Actions) -> Option<Report> {
    let (world, tuning, race) = (situation.world, &situation.tuning.look, situation.race());
    let velocity = actions.kicked.unwrap_or(world.ball.velocity());
    let ball = BallReport {
        position: world.ball.position() + velocity,
        velocity: velocity * situation.server.ball_decay,
    };
    if let Some((receiver, target, kicked)) = actions.pass {
        return Some(Report::Pass { receiver, target, ball: kicked.then_some(ball) });
    }
    let myself =
        PlayerReport { party: Party::Us, unum: world.identity.unum, position: world.me.position };
    let ball_known = world.ball.seen_age == 0
        && world.ball.position_error() < BALL_POSITION_ERROR
        && world.ball.velocity_error() < BALL_VELOCITY_ERROR;
    let undisturbed = race.opponent_cycles() > 0.0 && race.teammate_cycles() > 0.0;
    if actions.kicked.is_some()
        || (ball_known && undisturbed && race.mine <= race.teammate_cycles())
    {
        return Some(Report::Ball { ball, player: myself });
    }
    let my_turn = (world.step + u32::from(world.identity.unum)).is_multiple_of(tuning.talk_period);
    if !my_turn || world.ball_distance() > tuning.talk_range_m {
        return None;
    }
    let [first, second] = nearest_fresh_opponents(world, world.me.position);
    Some(Report::Players {
        speaker: world.me.position,
        others: [first.unwrap_or(myself), second.unwrap_or(myself)],
    })
}

fn nearest_fresh_opponents(world: &World, place: Point) -> [Option<PlayerReport>; 2] {
    let fresh =
        world.opponents.iter().filter(|track| track.age <= 1 && track.unum_age <= UNUM_STEPS);
    let nearest = |except| {
        let others = fresh.clone().filter(|track| Some(track.unum) != except);
        let gaps = others.map(|track| (track, track.position.distance_to(place)));
        let (track, _) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(PlayerReport { party: Party::Them, unum: track.unum, position: track.position })
    };
    let first = nearest(None);
    [first, nearest(first.map(|player| player.unum))]
}
