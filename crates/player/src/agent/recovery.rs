//! Making up for what the server says only once, when that datagram was lost.

use reasm_base::geometry::pitch::{LEFT_PENALTY_AREA, RIGHT_PENALTY_AREA};
use reasm_rules::protocol::{Cycle, Heard, Message, PlayMode, RefereeCall, SenseBody};

use crate::belief::{Party, Play, Restart, World};

/// The cycles by which a call may trail what it announces.
const CALL_DELAY: Cycle = 3;
/// The cycles by which a restart may outlast the server's `drop_ball_time`.
const DROP_DELAY: Cycle = 10;
/// A ball that is surely faster than this, in so many looks in a row, has been played.
const ROLLING_SPEED: f64 = 0.3;
const ROLLING_SIGMAS: f64 = 2.0;
const ROLLING_LOOKS: u32 = 2;
/// The server prints an effort in six digits.
const EFFORT_TOLERANCE: f64 = 1e-5;

/// Compares the believed state of play with the clock and the ball.
#[derive(Clone, Debug, Default)]
pub struct Recovery {
    /// The state of play at the last decision, its steps by then, and the cycle in which it began.
    believed: Option<(Play, u32, Cycle)>,
    rolling_looks: u32,
}

impl Recovery {
    /// A message that the player must have missed. The ball's speed can mislead, so it counts only
    /// on a line that is known to be lossy.
    pub fn missed(&mut self, world: &World, is_lossy: bool) -> Option<Message> {
        self.missed_mode(world, is_lossy)
            .map(|mode| call(world, mode))
            .or_else(|| missed_type(world))
    }

    fn missed_mode(&mut self, world: &World, is_lossy: bool) -> Option<PlayMode> {
        let (play, steps) = (world.game.play, world.game.steps_in_play);
        let began = match self.believed {
            Some((same, earlier, began)) if same == play && earlier <= steps => began,
            _ => {
                self.rolling_looks = 0;
                world.cycle
            }
        };
        self.believed = Some((play, steps, began));
        let clock_run = world.cycle.saturating_sub(began);
        let own = world.identity.side;
        let side = |party| if party == Party::Us { own } else { own.other() };
        match play {
            _ if clock_run < CALL_DELAY => None,
            // The clock stands still in these two.
            Play::LineUp { by } => Some(PlayMode::KickOff(side(by))),
            Play::Restart { whistled: false, kind, by } => Some(match kind {
                Restart::IndirectFreeKick => PlayMode::IndirectFreeKick(side(by)),
                _ => PlayMode::FreeKick(side(by)),
            }),
            Play::Restart { kind, .. } => {
                if world.ball.seen_age == 0 {
                    let rolls = is_lossy && ball_has_been_played(world, kind);
                    self.rolling_looks = if rolls { self.rolling_looks + 1 } else { 0 };
                }
                let is_overdue = Cycle::try_from(world.rules.server.drop_ball_time)
                    .is_ok_and(|limit| limit > 0 && clock_run > limit + DROP_DELAY);
                (is_overdue || self.rolling_looks >= ROLLING_LOOKS).then_some(PlayMode::PlayOn)
            }
            _ => None,
        }
    }
}

/// The `play_on` that must have come before this `sense_body`, if that counts the player's own kick
/// at a restart. Without it the taker would go after the ball, and play it twice.
pub fn missed_by_taker(world: &World, sensed: &SenseBody) -> Option<Message> {
    let Play::Restart { kind, by: Party::Us, whistled: true } = world.game.play else {
        return None;
    };
    let has_kicked =
        world.game.steps_in_play > 0 && sensed.counts.kick > world.me.sensed.counts.kick;
    (has_kicked && kind != Restart::GoalKick).then(|| call(world, PlayMode::PlayOn))
}

fn call(world: &World, mode: PlayMode) -> Message {
    Message::Hear { cycle: world.cycle, heard: Heard::Referee(RefereeCall::Mode(mode)) }
}

fn ball_has_been_played(world: &World, restart: Restart) -> bool {
    let ball = &world.ball;
    let is_in_area =
        [LEFT_PENALTY_AREA, RIGHT_PENALTY_AREA].iter().any(|area| area.contains(ball.position()));
    ball.velocity().length() - ROLLING_SIGMAS * ball.velocity_error() > ROLLING_SPEED
        && !(is_in_area && matches!(restart, Restart::GoalKick | Restart::GoalieBall))
}

/// A substitute comes on fresh, and its full effort tells its type from all others.
fn missed_type(world: &World) -> Option<Message> {
    let (sensed, rules) = (&world.me.sensed, &world.rules);
    let fits = |effort_max: f64| (effort_max - sensed.effort).abs() < EFFORT_TOLERANCE;
    if sensed.stamina < rules.server.stamina_max || fits(world.my_build().kind.effort_max) {
        return None;
    }
    let kind = rules.types().find(|kind| fits(kind.effort_max))?;
    Some(Message::ChangePlayerType { unum: world.identity.unum, player_type: Some(kind.id) })
}
