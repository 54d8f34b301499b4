//! One shown step of a match, with every field that a game log holds.

use reasm_base::geometry::{Angle, Point, Vector};

use crate::protocol::{CommandCounts, Cycle, PlayMode, Side, TEAM_SIZE, TeamName, TrueBall, Unum};

/// The true state after a step, in the pitch's frame: nothing is mirrored for the right team.
/// [`RcgVersion`](super::RcgVersion) tells which fields an old log has filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub time: Cycle,
    /// Steps since the clock stopped at `time`. Only JSON logs state it; for the others the reader
    /// counts the frames that share a time.
    pub stoppage: u32,
    pub mode: PlayMode,
    /// Left, then right.
    pub teams: [TeamScore; 2],
    pub ball: TrueBall,
    /// Left 1 to 11, then right 1 to 11.
    pub players: [ShownPlayer; 2 * TEAM_SIZE],
}

impl Frame {
    /// The place of a player in [`Frame::players`], if the number exists.
    pub fn index(side: Side, unum: Unum) -> Option<usize> {
        let place = usize::from(unum).checked_sub(1).filter(|&place| place < TEAM_SIZE)?;
        Some(side.index() * TEAM_SIZE + place)
    }

    /// Puts a player in the place that its side and number give it.
    pub fn set_player(&mut self, player: ShownPlayer) {
        if let Some(index) = Self::index(player.side, player.unum) {
            self.players[index] = player;
        }
    }

    pub fn side_named(&self, team: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| *self.teams[side.index()].name == *team)
    }

    /// The goals of the left and the right team, without the shoot-out.
    pub fn score(&self) -> [u32; 2] {
        self.teams.map(|team| team.goals)
    }

    /// The goals of the shoot-out, if one has begun.
    pub fn penalties(&self) -> Option<[u32; 2]> {
        let has_begun =
            self.teams.iter().any(|team| team.penalties_scored > 0 || team.penalties_missed > 0);
        has_begun.then(|| self.teams.map(|team| team.penalties_scored))
    }

    /// The players that are in the match.
    pub fn playing(&self) -> impl Iterator<Item = &ShownPlayer> {
        self.players.iter().filter(|player| player.is_playing())
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            time: 0,
            stoppage: 0,
            mode: PlayMode::default(),
            teams: Default::default(),
            ball: TrueBall::default(),
            players: std::array::from_fn(|index| {
                ShownPlayer::absent(Side::BOTH[index / TEAM_SIZE], (index % TEAM_SIZE) as Unum + 1)
            }),
        }
    }
}

/// One half of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TeamScore {
    /// Empty until the team connects.
    pub name: TeamName,
    pub goals: u32,
    pub penalties_scored: u32,
    pub penalties_missed: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShownPlayer {
    pub side: Side,
    pub unum: Unum,
    /// The id of its player type.
    pub kind: i32,
    pub flags: PlayerFlags,
    pub position: Point,
    pub velocity: Vector,
    pub body: Angle,
    /// Relative to the body.
    pub neck: Angle,
    pub pointing_at: Option<Point>,
    pub high_quality: bool,
    /// The whole width of the view cone.
    pub view_angle: Angle,
    /// Zero in logs before version 6 and in rcssserver's JSON logs, as is `focus_direction`.
    pub focus_distance: f64,
    pub focus_direction: Angle,
    pub stamina: f64,
    pub effort: f64,
    pub recovery: f64,
    /// Negative where there is no limit, and in logs before version 5, which lack it.
    pub stamina_capacity: f64,
    pub attention: Option<(Side, Unum)>,
    pub counts: CommandCounts,
}

impl ShownPlayer {
    pub fn is_playing(&self) -> bool {
        self.flags.contains(PlayerFlags::STAND)
    }

    /// A player that has not connected.
    pub fn absent(side: Side, unum: Unum) -> Self {
        Self { side, unum, high_quality: true, stamina_capacity: -1.0, ..Self::default() }
    }
}

bitflags::bitflags! {
    /// A player's state, with the server's bits. An action's bit shows in the frame after the
    /// command; a failed one has its `_FAULT` bit set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PlayerFlags: u32 {
        /// Connected and in the match.
        const STAND = 0x1;
        const KICK = 0x2;
        const KICK_FAULT = 0x4;
        const GOALIE = 0x8;
        const CATCH = 0x10;
        const CATCH_FAULT = 0x20;
        const BALL_TO_PLAYER = 0x40;
        const PLAYER_TO_BALL = 0x80;
        const DISCARD = 0x100;
        const LOST = 0x200;
        const BALL_COLLIDE = 0x400;
        const PLAYER_COLLIDE = 0x800;
        /// Stays set while the tackler lies on the ground.
        const TACKLE = 0x1000;
        const TACKLE_FAULT = 0x2000;
        const BACK_PASS = 0x4000;
        const FREE_KICK_FAULT = 0x8000;
        const POST_COLLIDE = 0x1_0000;
        const FOUL_CHARGED = 0x2_0000;
        const YELLOW_CARD = 0x4_0000;
        const RED_CARD = 0x8_0000;
        const ILLEGAL_DEFENSE = 0x10_0000;
    }
}
