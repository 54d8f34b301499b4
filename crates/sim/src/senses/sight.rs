//! The `see` message: what lies in the view cone, blurred as the server blurs it.

use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH};
use reasm_base::geometry::{Angle, Point, Polar, Vector};
use reasm_rules::physics::vision::{
    DIRECTION_CHANGE_STEP, DISTANCE_CHANGE_STEP, SPEED_STEP, quantise, seen_distance,
};
use reasm_rules::protocol::{
    ActionMark, Change, Landmark, LandmarkName, Line, See, SeenBall, SeenLandmark, SeenLine,
    SeenPlayer, ServerParams, Side, Sighting,
};

use crate::dice::Dice;
use crate::{Field, Player};

/// Before protocol 18, a player's team fades from sight between these distances.
const OLD_TEAM_FADE: [f64; 2] = [40.0, 60.0];
/// The deviation of a seen arm's direction at no distance.
const LEAST_ARM_NOISE: Angle = Angle::degrees(1.25);

/// Each line with the direction out of the pitch, its distance from the centre and half its length.
const LINES: [(Line, Vector, f64, f64); 4] = [
    (Line::Goal(Side::Left), Vector::new(-1.0, 0.0), HALF_LENGTH, HALF_WIDTH),
    (Line::Goal(Side::Right), Vector::new(1.0, 0.0), HALF_LENGTH, HALF_WIDTH),
    (Line::Top, Vector::new(0.0, -1.0), HALF_WIDTH, HALF_LENGTH),
    (Line::Bottom, Vector::new(0.0, 1.0), HALF_WIDTH, HALF_LENGTH),
];

/// How one player sees.
#[derive(Clone, Copy, Debug, Default)]
pub struct Eyes {
    /// Protocol 18 or later: has a focus point, and tells teams apart as far as its type allows.
    pub modern: bool,
    pub gaussian: bool,
    pub ticks_since_see: u32,
}

impl Eyes {
    /// Whether the timer's next tick brings a `see`.
    pub fn is_due(self, period: u32) -> bool {
        self.ticks_since_see + 1 >= period
    }

    pub fn tick(&mut self, saw: bool) {
        self.ticks_since_see = if saw { 0 } else { self.ticks_since_see + 1 };
    }
}

/// The things that never move.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    landmarks: Vec<(Landmark, Point)>,
}

impl Scenery {
    pub fn new(server: &ServerParams) -> Self {
        Self { landmarks: Landmark::all().map(|it| (it, it.position(server.goal_width))).collect() }
    }

    pub fn look(&self, field: &Field, me: &Player, eyes: Eyes, dice: &mut Dice, see: &mut See) {
        let mut look = Look {
            server: &field.server,
            me,
            eyes,
            ahead: Vector::polar(1.0, me.face()),
            cone_cosine: (me.view_angle(&field.server) / 2.0)
                .clamp(Angle::ZERO, Angle::HALF_TURN)
                .sin_cos()
                .1,
            focus: (eyes.modern && me.focus_distance > 0.0).then(|| me.focus_point()),
            dice,
        };
        see.cycle = field.clock.cycle;
        see.landmarks.clear();
        see.landmarks.extend(self.landmarks.iter().filter_map(|&(it, at)| look.landmark(it, at)));
        see.ball = look.ball(field);
        see.players.clear();
        let others = field.active().filter(|other| other.id != me.id);
        see.players.extend(others.filter_map(|other| look.player(field, other)));
        see.lines.clear();
        see.lines.extend(LINES.into_iter().filter_map(|line| look.line(line)));
    }
}

struct Look<'a> {
    server: &'a ServerParams,
    me: &'a Player,
    eyes: Eyes,
    ahead: Vector,
    cone_cosine: f64,
    /// `None` while the focus is at the eye.
    focus: Option<Point>,
    dice: &'a mut Dice,
}

/// Something that is seen or felt, before its change is worked out.
struct Glimpse {
    offset: Vector,
    distance: f64,
    in_view: bool,
    at: Sighting,
}

/// The blur on a distance: the step of the quantiser, and the two rates of the Gaussian model.
struct Blur(f64, f64, f64);

impl Look<'_> {
    fn landmark(&mut self, landmark: Landmark, place: Point) -> Option<SeenLandmark> {
        let kind = &self.me.kind;
        let blur = Blur(
            self.server.quantize_step_l,
            kind.land_dist_noise_rate,
            kind.land_focus_dist_noise_rate,
        );
        let glimpse = self.glimpse(place, kind.flag_max_observation_length, blur)?;
        let name = match glimpse.in_view {
            true => LandmarkName::Named(landmark),
            false if landmark.name().starts_with('g') => LandmarkName::NearGoal,
            false => LandmarkName::NearFlag,
        };
        let clear =
            self.makes_out(&glimpse, [kind.flag_chg_far_length, kind.flag_chg_too_far_length]);
        Some(SeenLandmark { name, at: self.sighting(&glimpse, clear.then(Vector::zero)) })
    }

    fn ball(&mut self, field: &Field) -> Option<SeenBall> {
        let kind = &self.me.kind;
        let glimpse =
            self.glimpse(field.ball.position, kind.ball_max_observation_length, self.blur())?;
        let clear =
            self.makes_out(&glimpse, [kind.ball_vel_far_length, kind.ball_vel_too_far_length]);
        let at = self.sighting(&glimpse, clear.then_some(field.ball.velocity));
        Some(SeenBall { at, in_view: glimpse.in_view })
    }

    fn player(&mut self, field: &Field, other: &Player) -> Option<SeenPlayer> {
        let (kind, face) = (&self.me.kind, self.me.face());
        let glimpse =
            self.glimpse(other.position, kind.player_max_observation_length, self.blur())?;
        let team_fade = if self.eyes.modern {
            [kind.team_far_length, kind.team_too_far_length]
        } else {
            OLD_TEAM_FADE
        };
        let shirt = self.makes_out(&glimpse, team_fade);
        let number =
            shirt && self.makes_out(&glimpse, [kind.unum_far_length, kind.unum_too_far_length]);
        let target = other.pointing_at(self.server).filter(|_| shirt);
        Some(SeenPlayer {
            at: self.sighting(&glimpse, number.then_some(other.velocity)),
            in_view: glimpse.in_view,
            team: field.squads[other.side().index()].name.filter(|_| shirt),
            unum: number.then(|| other.id.unum()),
            goalie: number && other.goalie,
            body: number.then(|| rounded(face.to(other.body))),
            face: number.then(|| rounded(face.to(other.face()))),
            arm: target.map(|target| self.arm(target - other.position, glimpse.distance)),
            mark: other.action_mark().filter(|&mark| shirt && mark != ActionMark::Fouled),
        })
    }

    fn arm(&mut self, pointing: Vector, distance: f64) -> Angle {
        let square = (distance / self.me.kind.team_too_far_length).powi(2);
        let deviation = LEAST_ARM_NOISE + (Angle::HALF_TURN - LEAST_ARM_NOISE) * (square * square);
        let heading = pointing.direction() + deviation * self.dice.normal(0.0, 1.0);
        rounded(self.me.face().to(heading))
    }

    fn line(
        &self,
        (line, outward, offset, half_length): (Line, Vector, f64, f64),
    ) -> Option<SeenLine> {
        let eye = self.me.position.to_vector();
        let gap = offset - eye.dot(outward);
        let toward = if gap < 0.0 { -outward } else { outward };
        let closing = self.ahead.dot(toward);
        let distance = gap.abs() / closing;
        if closing <= 0.0 || (eye + self.ahead * distance).cross(outward).abs() > half_length {
            return None;
        }
        let normal = self.me.face().to(toward.direction());
        Some(SeenLine {
            line,
            distance: seen_distance(distance, distance, self.server.quantize_step_l),
            direction: rounded(if normal > Angle::ZERO {
                normal - Angle::RIGHT
            } else {
                normal + Angle::RIGHT
            }),
        })
    }

    fn blur(&self) -> Blur {
        let kind = &self.me.kind;
        Blur(self.server.quantize_step, kind.dist_noise_rate, kind.focus_dist_noise_rate)
    }

    /// Most things are out of view, so this decides that before any dear function is called.
    #[inline]
    fn glimpse(&mut self, place: Point, range: f64, blur: Blur) -> Option<Glimpse> {
        let offset = place - self.me.position;
        let (forward, distance) = (offset.dot(self.ahead), offset.length());
        let in_view = forward > distance * self.cone_cosine && distance < range;
        if !in_view && distance > self.server.visible_distance {
            return None;
        }
        let Blur(step, own_rate, focus_rate) = blur;
        let from_focus = self.focus.map_or(distance, |focus| focus.distance_to(place));
        let seen = if self.eyes.gaussian {
            self.dice.normal(distance, distance * own_rate + from_focus * focus_rate).max(0.0)
        } else {
            seen_distance(distance, from_focus, step)
        };
        let direction = rounded(<Vector>::new(forward, self.ahead.cross(offset)).direction());
        Some(Glimpse {
            offset,
            distance,
            in_view,
            at: Sighting { distance: seen, direction, change: None },
        })
    }

    /// Whether a detail shows, which it does ever less often between two seen distances.
    fn makes_out(&mut self, glimpse: &Glimpse, [far, too_far]: [f64; 2]) -> bool {
        glimpse.in_view && !self.dice.chance((glimpse.at.distance - far) / (too_far - far))
    }

    fn sighting(&self, glimpse: &Glimpse, velocity: Option<Vector>) -> Sighting {
        let Glimpse { offset, distance, at, .. } = *glimpse;
        let change = velocity.map(|velocity| {
            let relative = (velocity - self.me.velocity) / (distance * distance);
            let (growth, sweep) = (offset.dot(relative), Angle::radians(offset.cross(relative)));
            Change {
                distance: if self.eyes.gaussian {
                    quantise(at.distance * growth, SPEED_STEP)
                } else {
                    at.distance * quantise(growth, DISTANCE_CHANGE_STEP)
                },
                direction: Angle::degrees(quantise(
                    sweep.to_degrees(),
                    DIRECTION_CHANGE_STEP.to_degrees(),
                )),
            }
        });
        Sighting { change, ..at }
    }
}

/// Rounded to whole degrees, and never to a negative zero.
pub(super) fn rounded(angle: Angle) -> Angle {
    Angle::degrees(libm::rint(angle.to_degrees()) + 0.0)
}
