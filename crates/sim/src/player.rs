//! The true state of one player.

use std::fmt;

use reasm_base::geometry::pitch::bench_place;
use reasm_base::geometry::{Angle, Body, Point, Polar, Vector, in_body_frame};
use reasm_rules::physics::kick::kickable_distance;
use reasm_rules::physics::stamina::Stamina;
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::{
    ActionMark, Card, Collisions, CommandCounts, PlayerType, ServerParams, Side, Stride, TEAM_SIZE,
    Unum, ViewWidth,
};

/// One of the 22 places in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerId(u8);

/// As users name a player: `l7` or `r11`.
impl fmt::Display for PlayerId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.side(), self.unum())
    }
}

impl PlayerId {
    pub const COUNT: usize = 2 * TEAM_SIZE;

    /// `None` unless the number is 1 to 11.
    #[inline]
    pub fn new(side: Side, unum: Unum) -> Option<Self> {
        let place = usize::from(unum).checked_sub(1).filter(|&place| place < TEAM_SIZE)?;
        Some(Self((side.index() * TEAM_SIZE + place) as u8))
    }

    /// The left team by number, then the right.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn side(self) -> Side {
        if self.index() < TEAM_SIZE { Side::Left } else { Side::Right }
    }

    #[inline]
    pub const fn unum(self) -> Unum {
        self.0 % TEAM_SIZE as u8 + 1
    }
}

/// How a try for the ball went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Succeeded,
    /// Within reach, but out of luck.
    Missed,
    /// Out of reach, or not allowed now.
    Futile,
}

/// What a game log shows of a player's last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub kick: Option<Attempt>,
    pub catch: Option<Attempt>,
    /// Stays while the player lies.
    pub tackle: Option<Attempt>,
    /// Stays while the player lies.
    pub fouled: bool,
    /// A kick or tackle of this very step moved the ball.
    pub struck_ball: bool,
    pub back_pass: bool,
    pub free_kick_fault: bool,
    /// One of too many before their own goal.
    pub illegal_defence: bool,
    pub collisions: Collisions,
}

/// The last thing that a player did with its arm.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    pub target: Point,
    pub age: u32,
}

/// The commands that arrived in this cycle and wait for the step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pending {
    pub body_used: bool,
    pub legs_used: bool,
    pub legs: [Option<Stride>; 2],
    pub body: Option<Angle>,
    pub neck: Option<Angle>,
}

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub id: PlayerId,
    /// Connected and not sent off.
    pub on_pitch: bool,
    pub goalie: bool,
    pub kind: PlayerType,
    pub position: Point,
    pub velocity: Vector,
    pub body: Angle,
    /// Relative to the body.
    pub neck: Angle,
    pub stamina: Stamina,
    pub card: Option<Card>,
    pub marks: Marks,
    pub counts: CommandCounts,
    pub view_width: ViewWidth,
    /// Sees in step with the cycles, and not on the timer of the protocols before 18.
    pub synch_see: bool,
    pub focus_distance: f64,
    /// Relative to the face.
    pub focus_direction: Angle,
    pub attention: Option<PlayerId>,
    pub arm: Arm,
    /// The oldest and the newest version of the coach language that it says it understands.
    pub(super) clang_versions: (u32, u32),
    pub(super) pending: Pending,
    pub(super) push: Vector,
    pub(super) steps_since_kick: u32,
    pub(super) steps_since_dash: u32,
    pub(super) tackle_cycles_left: u32,
    pub(super) fouled_cycles_left: u32,
    pub(super) catch_ban_left: u32,
    pub(super) moves_since_catch: u32,
}

impl Player {
    pub(super) fn new(id: PlayerId, server: &ServerParams, kind: PlayerType) -> Self {
        Self {
            id,
            position: bench_seat(id),
            stamina: Stamina::fresh(server, &kind),
            kind,
            arm: Arm { target: Point::origin(), age: u32::MAX },
            steps_since_kick: u32::MAX,
            steps_since_dash: u32::MAX,
            ..Self::default()
        }
    }

    #[inline]
    pub fn side(&self) -> Side {
        self.id.side()
    }

    #[inline]
    pub fn face(&self) -> Angle {
        self.body + self.neck
    }

    /// The full width of the view cone.
    #[inline]
    pub fn view_angle(&self, server: &ServerParams) -> Angle {
        if self.synch_see {
            return view_angle(server, self.view_width);
        }
        let share = match self.view_width {
            ViewWidth::Narrow => 0.5,
            ViewWidth::Normal => 1.0,
            ViewWidth::Wide => 2.0,
        };
        Angle::degrees(server.visible_angle * share)
    }

    pub fn focus_point(&self) -> Point {
        self.position + Vector::polar(self.focus_distance, self.face() + self.focus_direction)
    }

    /// The place that the arm points at, while it does.
    #[inline]
    pub fn pointing_at(&self, server: &ServerParams) -> Option<Point> {
        (i64::from(self.arm.age) < i64::from(server.point_to_duration)).then_some(self.arm.target)
    }

    #[inline]
    pub fn can_kick(&self, server: &ServerParams, ball: Point) -> bool {
        let reach = kickable_distance(server, &self.kind);
        (ball - self.position).square_length() <= reach * reach
    }

    #[inline]
    pub(super) fn relative(&self, place: Point) -> Vector<Body> {
        in_body_frame(place - self.position, self.body)
    }

    /// What others can see the player doing.
    #[inline]
    pub(super) fn action_mark(&self) -> Option<ActionMark> {
        if self.tackle_cycles_left > 0 {
            Some(ActionMark::Tackling)
        } else if self.steps_since_kick <= 1 {
            Some(ActionMark::Kicked)
        } else {
            (self.fouled_cycles_left > 0).then_some(ActionMark::Fouled)
        }
    }

    /// Puts the player down at rest.
    #[inline]
    pub(super) fn place(&mut self, at: Point) {
        (self.position, self.velocity, self.push) = (at, Vector::zero(), Vector::zero());
    }

    pub(super) fn leave_pitch(&mut self) {
        self.on_pitch = false;
        self.pending = Pending::default();
        self.place(bench_seat(self.id));
    }

    /// Lets one step pass for everything that counts steps.
    #[inline]
    pub(super) fn age(&mut self) {
        for age in [&mut self.steps_since_kick, &mut self.steps_since_dash, &mut self.arm.age] {
            *age = age.saturating_add(1);
        }
        for left in
            [&mut self.tackle_cycles_left, &mut self.fouled_cycles_left, &mut self.catch_ban_left]
        {
            *left = left.saturating_sub(1);
        }
        let lying = self.tackle_cycles_left > 0 || self.fouled_cycles_left > 0;
        self.pending = Pending { body_used: lying, ..Pending::default() };
    }

    #[inline]
    pub(super) fn clear_marks(&mut self) {
        self.marks = Marks {
            tackle: self.marks.tackle.filter(|_| self.tackle_cycles_left > 0),
            fouled: self.marks.fouled && self.fouled_cycles_left > 0,
            ..Marks::default()
        };
    }
}

fn bench_seat(id: PlayerId) -> Point {
    bench_place(id.side().sign(), id.unum())
}
