//! The true state of a match.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::protocol::{
    Cycle, PlayMode, PlayerType, RefereeCall, ServerParams, Side, TeamName,
};

use super::dice::{Dice, Stream};
use super::{Player, PlayerId};

/// The greatest force and gustiness that `wind_random` draws.
const RANDOM_WIND: (f64, f64) = (100.0, 0.5);

/// A step's place in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    pub cycle: Cycle,
    /// The steps for which the cycle has stood still.
    pub stoppage: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball {
    pub position: Point,
    pub velocity: Vector,
    /// The sum of this cycle's kicks.
    pub(super) push: Vector,
    /// The goalie who holds it.
    pub(super) holder: Option<PlayerId>,
}

impl Ball {
    /// Puts the ball down at rest.
    #[inline]
    pub(super) fn place(&mut self, position: Point) {
        *self = Self { position, holder: self.holder, ..Self::default() };
    }
}

/// One team's name and tally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squad {
    /// `None` until a player has joined.
    pub name: Option<TeamName>,
    pub goals: u32,
    pub penalties_scored: u32,
    pub penalties_missed: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wind {
    pub force: Vector,
    /// The most that a gust adds on each axis. At zero the server lets no wind blow at all.
    pub gustiness: f64,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub server: Arc<ServerParams>,
    pub clock: Clock,
    pub mode: PlayMode,
    pub ball: Ball,
    pub players: [Player; PlayerId::COUNT],
    /// Left, then right.
    pub squads: [Squad; 2],
    /// Who won the shoot-out, by kicks or by the toss of a coin.
    pub shoot_out_winner: Option<Side>,
    /// The referee's calls that nobody has been told yet.
    pub calls: Vec<(Clock, RefereeCall)>,
    pub(super) wind: Wind,
    /// For the chance that no log can show: gusts, and where to put a player who is in the way.
    pub(super) dice: Dice,
}

impl Field {
    pub(super) fn new(server: Arc<ServerParams>, standard: &PlayerType, seed: u64) -> Self {
        let mut dice = Dice::new(seed, Stream::Field);
        let wind = if server.wind_none {
            Wind::default()
        } else if server.wind_random {
            Wind { force: dice.offset(RANDOM_WIND.0), gustiness: dice.between(0.0, RANDOM_WIND.1) }
        } else {
            let force = Vector::polar(server.wind_force, Angle::degrees(server.wind_dir));
            Wind { force, gustiness: server.wind_rand }
        };
        let mut ids = PlayerId::all();
        Self {
            clock: Clock::default(),
            mode: PlayMode::BeforeKickOff,
            ball: Ball::default(),
            players: std::array::from_fn(|_| {
                Player::new(ids.next().expect("an id for each place"), &server, standard.clone())
            }),
            squads: [server.start_goal_l, server.start_goal_r]
                .map(|goals| Squad { goals: count(goals), ..Squad::default() }),
            shoot_out_winner: None,
            calls: Vec::new(),
            wind,
            dice,
            server,
        }
    }

    /// Gives the field's own chance, such as the way that bodies on one spot part, another course.
    pub fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed, Stream::Field);
    }

    /// The players on the pitch.
    #[inline]
    pub fn active(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.on_pitch)
    }

    /// One side's players on the pitch.
    #[inline]
    pub fn team(&self, side: Side) -> impl Iterator<Item = &Player> {
        self.active().filter(move |player| player.side() == side)
    }

    #[inline]
    pub(super) fn active_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.players.iter_mut().filter(|player| player.on_pitch)
    }

    #[inline]
    pub(super) fn team_mut(&mut self, side: Side) -> impl Iterator<Item = &mut Player> {
        self.active_mut().filter(move |player| player.side() == side)
    }

    /// The goals of the left team, then of the right.
    pub fn score(&self) -> [u32; 2] {
        self.squads.map(|squad| squad.goals)
    }

    /// The side that plays under a name.
    pub fn side_named(&self, name: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.squads[side.index()].name.as_deref() == Some(name))
    }

    pub(super) fn announce(&mut self, call: RefereeCall) {
        self.calls.push((self.clock, call));
    }

    pub(super) fn send_away(&mut self, id: PlayerId) {
        self.ball.holder = self.ball.holder.filter(|&holder| holder != id);
        self[id].leave_pitch();
    }
}

impl Index<PlayerId> for Field {
    type Output = Player;
    #[inline]
    fn index(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }
}

impl IndexMut<PlayerId> for Field {
    #[inline]
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }
}

/// A parameter that counts something; a negative one counts nothing.
#[inline]
pub(super) fn count(parameter: i32) -> u32 {
    parameter.max(0).unsigned_abs()
}
