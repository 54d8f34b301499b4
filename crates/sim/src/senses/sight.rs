//! The `see` message: what lies in the view cone, blurred as the server blurs it.

use arrayvec::ArrayVec;
use reasm_base::bits::{mask, ones};
use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH};
use reasm_base::geometry::{Angle, Point, Polar, Vector, nearest_whole};
use reasm_rules::physics::vision::{
    DIRECTION_CHANGE_STEP, DISTANCE_CHANGE_STEP, DistanceTable, SPEED_STEP, quantise, seen_distance,
};
use reasm_rules::protocol::{
    ActionMark, Change, Landmark, LandmarkName, Line, See, SeenBall, SeenLandmark, SeenLine,
    SeenPlayer, ServerParams, Side, Sighting,
};

use crate::dice::Dice;
use crate::{Field, Player, PlayerId, quick};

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
    #[inline]
    pub fn is_due(self, period: u32) -> bool {
        self.ticks_since_see + 1 >= period
    }

    #[inline]
    pub fn tick(&mut self, saw: bool) {
        self.ticks_since_see = if saw { 0 } else { self.ticks_since_see + 1 };
    }
}

/// Places in single precision, laid out for vector instructions.
#[derive(Clone, Debug)]
struct Places<const N: usize> {
    x: [f32; N],
    y: [f32; N],
}

impl<const N: usize> Places<N> {
    fn new(places: impl Iterator<Item = Point>) -> Self {
        let (mut x, mut y) = ([0.0; N], [0.0; N]);
        for ((x, y), place) in x.iter_mut().zip(&mut y).zip(places) {
            (*x, *y) = place.to_f32().to_tuple();
        }
        Self { x, y }
    }
}

/// The things that never move.
#[derive(Clone, Debug)]
pub(super) struct Scenery {
    landmarks: Vec<(Landmark, Point)>,
    places: Places<{ Landmark::COUNT.next_multiple_of(4) }>,
    /// For landmarks, and for the ball and players.
    tables: [Option<&'static DistanceTable>; 2],
}

impl Scenery {
    pub fn new(server: &ServerParams) -> Self {
        let landmarks: Vec<_> =
            Landmark::all().map(|it| (it, it.position(server.goal_width))).collect();
        Self {
            places: Places::new(landmarks.iter().map(|(_, place)| *place)),
            tables: [server.quantize_step_l, server.quantize_step].map(DistanceTable::of),
            landmarks,
        }
    }

    pub fn look(&self, field: &Field, me: &Player, eyes: Eyes, dice: &mut Dice, see: &mut See) {
        let (server, kind) = (&*field.server, &me.kind);
        let mut look = Look {
            server,
            landmark_blur: Blur {
                step: server.quantize_step_l,
                table: self.tables[0],
                own_rate: kind.land_dist_noise_rate,
                focus_rate: kind.land_focus_dist_noise_rate,
            },
            mover_blur: Blur {
                step: server.quantize_step,
                table: self.tables[1],
                own_rate: kind.dist_noise_rate,
                focus_rate: kind.focus_dist_noise_rate,
            },
            me,
            eyes,
            ahead: Vector::polar(1.0, me.face()),
            cone_cosine: (me.view_angle(server) / 2.0)
                .clamp(Angle::ZERO, Angle::HALF_TURN)
                .sin_cos()
                .1,
            focus: (eyes.modern && me.focus_distance > 0.0).then(|| me.focus_point()),
            dice,
        };
        see.cycle = field.clock.cycle;
        see.landmarks.clear();
        let mut spots = ArrayVec::new();
        let landmarks = look.may_show(&self.places, Landmark::COUNT);
        look.spot_all(ones(landmarks).map(|index| self.landmarks[index].1), &mut spots);
        for (index, spot) in ones(landmarks).zip(&spots) {
            see.landmarks.extend(look.landmark(self.landmarks[index].0, spot));
        }
        see.ball = look.ball(field);
        see.players.clear();
        let players: Places<{ PlayerId::COUNT.next_multiple_of(4) }> =
            Places::new(field.players.iter().map(|player| player.position));
        let others = look.may_show(&players, PlayerId::COUNT)
            & mask(field.players.iter().map(|other| other.on_pitch & (other.id != me.id)));
        look.spot_all(ones(others).map(|index| field.players[index].position), &mut spots);
        for (index, spot) in ones(others).zip(&spots) {
            see.players.extend(look.player(field, &field.players[index], spot));
        }
        see.lines.clear();
        see.lines.extend(LINES.into_iter().filter_map(|line| look.line(line)));
    }
}

struct Look<'a> {
    server: &'a ServerParams,
    landmark_blur: Blur,
    mover_blur: Blur,
    me: &'a Player,
    eyes: Eyes,
    ahead: Vector,
    cone_cosine: f64,
    /// `None` while the focus is at the eye.
    focus: Option<Point>,
    dice: &'a mut Dice,
}

/// How a place lies from the eye.
struct Spot {
    place: Point,
    distance: f64,
    in_cone: bool,
    /// From the face, in whole degrees.
    direction: Angle,
}

/// Something that is seen or felt, before its change is worked out.
struct Glimpse {
    offset: Vector,
    distance: f64,
    in_view: bool,
    at: Sighting,
}

/// The blur on a distance: the step of the quantiser, and the two rates of the Gaussian model.
#[derive(Clone, Copy)]
struct Blur {
    step: f64,
    table: Option<&'static DistanceTable>,
    own_rate: f64,
    focus_rate: f64,
}

impl Look<'_> {
    /// A bit for each of the first `count` places that is in the cone or near enough to be felt, or
    /// all but so. Most are neither, and cost no more than this.
    fn may_show<const N: usize>(&self, places: &Places<N>, count: usize) -> u64 {
        /// More than single precision is off by.
        const SLACK_M: f32 = 0.01;
        let (eye, ahead) = (self.me.position.to_f32(), self.ahead.to_f32());
        let (cone_cosine, felt_m) = (self.cone_cosine as f32, self.server.visible_distance as f32);
        let mut outside_m = [0.0; N];
        for (lane, outside_m) in outside_m.iter_mut().enumerate() {
            let (dx, dy) = (places.x[lane] - eye.x, places.y[lane] - eye.y);
            let distance = (dx * dx + dy * dy).sqrt();
            let unseen = distance * cone_cosine - (dx * ahead.x + dy * ahead.y);
            *outside_m = if unseen < distance - felt_m { unseen } else { distance - felt_m };
        }
        mask(outside_m.iter().map(|outside_m| *outside_m < SLACK_M)) & ((1 << count) - 1)
    }

    #[inline(always)]
    fn spot(&self, place: Point) -> Spot {
        let offset = place - self.me.position;
        let (forward, distance) = (offset.dot(self.ahead), offset.length());
        let direction = quick::whole_direction(Vector::new(forward, self.ahead.cross(offset)));
        Spot { place, distance, in_cone: forward > distance * self.cone_cosine, direction }
    }

    /// In a loop of its own, with no chance in it, the processor works on several places at once.
    fn spot_all(
        &self,
        places: impl Iterator<Item = Point>,
        spots: &mut ArrayVec<Spot, { Landmark::COUNT }>,
    ) {
        spots.clear();
        places.for_each(|place| spots.push(self.spot(place)));
    }

    fn landmark(&mut self, landmark: Landmark, spot: &Spot) -> Option<SeenLandmark> {
        let kind = &self.me.kind;
        let glimpse = self.glimpse(spot, kind.flag_max_observation_length, self.landmark_blur)?;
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
        let glimpse = self.glimpse(
            &self.spot(field.ball.position),
            kind.ball_max_observation_length,
            self.mover_blur,
        )?;
        let clear =
            self.makes_out(&glimpse, [kind.ball_vel_far_length, kind.ball_vel_too_far_length]);
        let at = self.sighting(&glimpse, clear.then_some(field.ball.velocity));
        Some(SeenBall { at, in_view: glimpse.in_view })
    }

    fn player(&mut self, field: &Field, other: &Player, spot: &Spot) -> Option<SeenPlayer> {
        let (kind, face) = (&self.me.kind, self.me.face());
        let glimpse = self.glimpse(spot, kind.player_max_observation_length, self.mover_blur)?;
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
        if (closing <= 0.0) | ((eye + self.ahead * distance).cross(outward).abs() > half_length) {
            return None;
        }
        let normal = self.me.face().to(quick::direction(toward));
        Some(SeenLine {
            line,
            distance: self.landmark_blur.table.map_or_else(
                || seen_distance(distance, distance, self.landmark_blur.step),
                |table| table.seen(distance),
            ),
            direction: rounded(if normal > Angle::ZERO {
                normal - Angle::RIGHT
            } else {
                normal + Angle::RIGHT
            }),
        })
    }

    #[inline(always)]
    fn glimpse(&mut self, spot: &Spot, range: f64, blur: Blur) -> Option<Glimpse> {
        let Spot { place, distance, in_cone, direction } = *spot;
        let (offset, in_view) = (place - self.me.position, in_cone && distance < range);
        if !in_view && distance > self.server.visible_distance {
            return None;
        }
        let seen = match blur.table {
            Some(table) if self.focus.is_none() && !self.eyes.gaussian => table.seen(distance),
            _ => self.blurred(place, distance, blur),
        };
        Some(Glimpse {
            offset,
            distance,
            in_view,
            at: Sighting { distance: seen, direction, change: None },
        })
    }

    fn blurred(&mut self, place: Point, distance: f64, blur: Blur) -> f64 {
        let from_focus = self.focus.map_or(distance, |focus| focus.distance_to(place));
        if self.eyes.gaussian {
            let deviation = distance * blur.own_rate + from_focus * blur.focus_rate;
            self.dice.normal(distance, deviation).max(0.0)
        } else {
            seen_distance(distance, from_focus, blur.step)
        }
    }

    /// Whether a detail shows, which it does ever less often between two seen distances.
    #[inline]
    fn makes_out(&mut self, glimpse: &Glimpse, [far, too_far]: [f64; 2]) -> bool {
        let distance = glimpse.at.distance;
        if far < too_far && !(far < distance && distance < too_far) {
            return glimpse.in_view && distance <= far;
        }
        glimpse.in_view && !self.dice.chance((distance - far) / (too_far - far))
    }

    #[inline]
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
#[inline]
pub(super) fn rounded(angle: Angle) -> Angle {
    Angle::degrees(nearest_whole(angle.to_degrees()))
}
