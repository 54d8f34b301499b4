//! What the referee remembers from step to step, for each law.

use arrayvec::ArrayVec;
use reasm_base::geometry::Point;
use reasm_rules::protocol::{Cycle, Side, TEAM_SIZE};

use crate::{Clock, PlayerId};

#[derive(Clone, Debug, Default)]
pub struct Referee {
    /// A trainer may run a match alone.
    pub absent: bool,
    /// Whose ball it is when play is stopped; nobody's at a drop ball.
    pub restart_side: Option<Side>,
    /// The steps since the goal or fault that stopped the clock.
    pub waited: u32,
    /// Where the ball was after the last step.
    pub ball_before: Point,
    pub halves_played: u32,
    pub stuck: StuckBall,
    pub offside: Offside,
    pub restart: Restart,
    pub touches: Touches,
    pub passes: Passes,
    pub packing: Packing,
    pub keepaway: Keepaway,
    pub shoot_out: Option<ShootOut>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Restart {
    /// The steps until the ball is dropped; zero if it never is.
    pub steps_left: u32,
    /// Who took the restart, with its count of dashes then, until somebody else plays the ball.
    pub taken: Option<(PlayerId, u32)>,
    /// The goal kicks in a row that did not leave the penalty area.
    pub goal_kicks: i32,
}

/// How long the ball has stayed near one place in open play.
#[derive(Clone, Copy, Debug, Default)]
pub struct StuckBall {
    pub near: Point,
    pub steps: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Offside {
    /// Those who were offside at the last touch, each with its place projected onto the line.
    pub suspects: ArrayVec<(PlayerId, Point), TEAM_SIZE>,
    pub touched_at: Option<Clock>,
    /// The side of the last push, and how hard it was. A mere touch does not change the side.
    pub pusher: Option<Side>,
    pub strength: f64,
    pub offence: Point,
}

/// Who played the ball last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touches {
    pub side: Option<Side>,
    pub cycle: Cycle,
    /// Of several touches in one cycle, the hardest counts.
    pub strength: f64,
    /// After an indirect free kick no goal counts until a second player has touched the ball.
    pub indirect: bool,
    pub indirect_taker: Option<PlayerId>,
}

/// The last two players to kick the ball.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passes {
    pub last: Option<PlayerId>,
    pub last_at: Cycle,
    pub before_last: Option<PlayerId>,
    /// The sides that touched the ball in this step. A ball that both did is nobody's pass.
    pub touched: [bool; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    /// The side that kicked or tackled the ball last; neither if both did in one cycle.
    pub attackers: Option<Side>,
    pub kicked_at: Option<Cycle>,
    /// Each side's steps in a row with too many in its zone. A stoppage pauses the count.
    pub steps: [u32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Keepaway {
    /// The episodes that have begun.
    pub episodes: u32,
    /// The keepers at the start of the first episode, among whom the starting places go round.
    pub keepers: usize,
    /// The steps in which a taker had the ball since a keeper last had it alone.
    pub taken_steps: u32,
    /// The server's wall clock, as a match in real time would have moved it.
    pub elapsed_ms: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct ShootOut {
    /// The side at whose goal all kicks are taken.
    pub goal: Side,
    pub turn: Side,
    /// Who last played the ball in this attempt.
    pub kicker: Option<PlayerId>,
    /// Nobody kicks twice until all eleven have.
    pub has_kicked: [bool; PlayerId::COUNT],
    pub steps_left: u32,
    pub decided: bool,
}
