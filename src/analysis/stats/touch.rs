//! Who played the ball between two frames.

use reasm_base::geometry::Point;
use reasm_rules::logs::{Frame, PlayerFlags, ShownPlayer};
use reasm_rules::protocol::{Cycle, Side, Unum};
use serde::Serialize;

/// In the order in which touches of one step take precedence, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TouchKind {
    /// The ball ran into the player.
    Body,
    Kick,
    Tackle,
    Catch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The cycle in which the player acted.
    pub cycle: Cycle,
    pub side: Side,
    pub unum: Unum,
    pub goalie: bool,
    pub kind: TouchKind,
    /// Where the ball lay.
    pub at: Point,
}

impl Touch {
    /// The touch that counts in the step from `before` to `after`. Of equal touches, that of the
    /// side which has the ball counts, and then that of the nearest player.
    pub fn between(before: &Frame, after: &Frame, owner: Option<Side>) -> Option<Self> {
        let touches = before.players.iter().zip(&after.players).filter_map(|(earlier, player)| {
            let distance = earlier.position.distance_to(before.ball.position);
            Some((kind(earlier, player)?, player, distance))
        });
        let rank = |kind, player: &ShownPlayer| (kind, Some(player.side) == owner);
        let (kind, player, _) =
            touches.max_by(|a, b| rank(a.0, a.1).cmp(&rank(b.0, b.1)).then(b.2.total_cmp(&a.2)))?;
        Some(Self {
            cycle: before.time,
            side: player.side,
            unum: player.unum,
            goalie: player.flags.contains(PlayerFlags::GOALIE),
            kind,
            at: if kind == TouchKind::Body { after.ball.position } else { before.ball.position },
        })
    }

    pub fn has_player_of(&self, other: &Self) -> bool {
        (self.side, self.unum) == (other.side, other.unum)
    }
}

fn kind(earlier: &ShownPlayer, player: &ShownPlayer) -> Option<TouchKind> {
    let did = |action, fault| player.flags.contains(action) && !player.flags.contains(fault);
    if did(PlayerFlags::CATCH, PlayerFlags::CATCH_FAULT) {
        Some(TouchKind::Catch)
    } else if starts_tackle(earlier, player) && did(PlayerFlags::TACKLE, PlayerFlags::TACKLE_FAULT)
    {
        Some(TouchKind::Tackle)
    } else if did(PlayerFlags::KICK, PlayerFlags::KICK_FAULT) {
        Some(TouchKind::Kick)
    } else {
        player.flags.contains(PlayerFlags::BALL_COLLIDE).then_some(TouchKind::Body)
    }
}

/// Whether the player went into a tackle in this step, with or without success.
pub fn starts_tackle(earlier: &ShownPlayer, player: &ShownPlayer) -> bool {
    let is_down = |player: &ShownPlayer| {
        player.flags.intersects(PlayerFlags::TACKLE | PlayerFlags::TACKLE_FAULT)
    };
    is_down(player) && (!is_down(earlier) || player.counts.tackle > earlier.counts.tackle)
}
