//! Luck that follows a log, as far as the noise's bounds allow.

use reasm_base::geometry::{Angle, Point, Vector};
use reasm_rules::logs::{Frame, PlayerFlags};
use reasm_rules::physics::ball::COLLISION_REBOUND;
use reasm_rules::physics::contact::travel;
use reasm_rules::protocol::{PlayMode, RefereeCall, Side};
use reasm_sim::{Field, Luck, Mover, PlayerId, Wager};

/// The most that a logged coordinate is off by, in metres or metres per cycle.
pub const LOGGED_ROUNDING: f64 = 0.00005;

/// A draw of noise that the log asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draw {
    /// The velocity before the noise.
    pub velocity: Vector,
    pub asked: Vector,
    pub bound: f64,
}

/// A body as the log shows it after the step, with its collisions and decay undone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aim {
    /// The velocity with which it must have set off; `None` to take no noise.
    pub velocity: Option<Vector>,
    /// The most that each coordinate of that velocity is off by.
    pub rounding: f64,
    /// Whether it met a body or a post, which magnifies the log's rounding.
    pub rebounded: bool,
}

impl Aim {
    /// Whether the log shows the body at rest, as it does one that the referee has put down.
    pub fn is_rest(self) -> bool {
        self.velocity == Some(Vector::zero())
    }

    /// The players, then the ball.
    pub fn all(field: &Field, next: &Frame) -> [Self; PlayerId::COUNT + 1] {
        let (server, hit) =
            (&field.server, PlayerFlags::BALL_COLLIDE | PlayerFlags::PLAYER_COLLIDE);
        let aim = |position: Point, velocity: Vector, radius: f64, decay: f64, collided: bool| {
            let kept = if collided { decay * COLLISION_REBOUND } else { decay };
            // A bounce off a post runs backward as it does forward.
            let back = travel(server, radius, position, -velocity / kept);
            Self {
                velocity: (kept != 0.0).then_some(-back.velocity),
                rounding: LOGGED_ROUNDING / kept.abs(),
                rebounded: collided || back.hit_post,
            }
        };
        std::array::from_fn(|index| match (next.players.get(index), field.players.get(index)) {
            (Some(shown), Some(player)) => {
                let (size, decay) = (player.kind.player_size, player.kind.player_decay);
                aim(shown.position, shown.velocity, size, decay, shown.flags.intersects(hit))
            }
            _ => {
                let collided = next.playing().any(|p| p.flags.contains(PlayerFlags::BALL_COLLIDE));
                let ball = &next.ball;
                aim(ball.position, ball.velocity, server.ball_size, server.ball_decay, collided)
            }
        })
    }
}

/// The ball's place in tables of bodies, after the players.
pub const BALL: usize = PlayerId::COUNT;

#[derive(Clone, Debug)]
pub struct Hindsight<'a> {
    /// The frame that the step led to, and the calls that were logged in it.
    pub next: &'a Frame,
    pub calls: &'a [RefereeCall],
    pub aims: [Aim; BALL + 1],
    /// What this cycle's kicks and tackles still have to err by.
    pub push_error: Vector,
    pub push_bounds: Vec<f64>,
    pub drifts: [Draw; BALL + 1],
    /// Each turn's error and its bound.
    pub turns: Vec<(Angle, Angle)>,
    /// Each wager with its chance and its outcome.
    pub wagers: Vec<(Wager, f64, bool)>,
    /// Where the bodies were before the referee looked at them.
    pub arrivals: Option<[Point; BALL + 1]>,
}

impl<'a> Hindsight<'a> {
    pub fn new(next: &'a Frame, calls: &'a [RefereeCall], aims: [Aim; BALL + 1]) -> Self {
        Self {
            next,
            calls,
            aims,
            push_error: Vector::zero(),
            push_bounds: Vec::new(),
            drifts: [Draw::default(); BALL + 1],
            turns: Vec::new(),
            wagers: Vec::new(),
            arrivals: None,
        }
    }

    fn happened(&self, wager: Wager) -> bool {
        use RefereeCall::*;
        let called = |call| self.calls.contains(&call);
        // A player who is sent off shows nothing but the card.
        let failed = |id: PlayerId, fault| self.next.players[id.index()].flags.contains(fault);
        match wager {
            Wager::TackleReaches(id) => !failed(id, PlayerFlags::TACKLE_FAULT),
            Wager::CatchHolds(id) => !failed(id, PlayerFlags::CATCH_FAULT),
            Wager::FoulIsSeen { offender, bookable } => {
                let (side, unum) = (offender.side(), offender.unum());
                let booked = called(YellowCard(side, unum)) || called(RedCard(side, unum));
                (called(Mode(PlayMode::FoulCharge(side))) && (booked || !bookable))
                    || called(PenaltyFoul(side))
            }
            Wager::FoulIsGrave { offender, meant } => {
                called(YellowCard(offender.side(), offender.unum())) != meant
            }
            Wager::ShootOutAtLeftGoal => called(PenaltyOnField(Side::Left)),
            Wager::LeftShootsFirst => called(Mode(PlayMode::PenaltySetup(Side::Left))),
            Wager::LeftWinsToss => called(PenaltyWinner(Side::Left)),
        }
    }
}

impl Luck for Hindsight<'_> {
    fn drift(&mut self, mover: Mover, velocity: Vector, bound: f64) -> Vector {
        let body = match mover {
            Mover::Ball => BALL,
            Mover::Player(id) => id.index(),
        };
        let asked = self.aims[body].velocity.map_or(Vector::zero(), |aim| aim - velocity);
        self.drifts[body] = Draw { velocity, asked, bound };
        asked.with_max_length(bound)
    }

    fn push_error(&mut self, bound: f64) -> Vector {
        let error = self.push_error.with_max_length(bound);
        self.push_error -= error;
        self.push_bounds.push(bound);
        error
    }

    fn turn_error(&mut self, player: PlayerId, heading: Angle, bound: Angle) -> Angle {
        let asked = heading.to(self.next.players[player.index()].body);
        self.turns.push((asked, bound));
        asked.clamp(-bound, bound)
    }

    fn wins(&mut self, wager: Wager, chance: f64) -> bool {
        let won = chance >= 1.0 || (chance > 0.0 && self.happened(wager));
        self.wagers.push((wager, chance, won));
        won
    }

    fn bodies_moved(&mut self, field: &Field) {
        let place =
            |body: usize| field.players.get(body).map_or(field.ball.position, |p| p.position);
        self.arrivals = Some(std::array::from_fn(place));
    }
}
