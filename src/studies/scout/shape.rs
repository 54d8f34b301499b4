//! A team's formation, from where its players stood for each place of the ball.

use std::array::from_fn;

use reasm_base::geometry::pitch::FIELD;
use reasm_base::geometry::{Point, Vector};
use reasm_player::formation::{Phase, Places, Role, Sample, text_of};
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};

/// The places of the ball that get a sample.
const GRID_X: [f64; 9] = [-50.0, -42.0, -30.0, -15.0, 0.0, 15.0, 30.0, 42.0, 50.0];
const GRID_Y: [f64; 5] = [-30.0, -15.0, 0.0, 15.0, 30.0];
/// A sighting of the team counts less and less as its ball lies further than this from a sample's.
const KERNEL_M: f64 = 7.0;
/// A sample needs sightings that count for as much as so many right at it.
const LEAST_WEIGHT: f64 = 3.0;
/// A team shifts by this share of the ball's way, along the pitch and across it.
const FOLLOWING: Vector = Vector::new(0.6, 0.3);
/// Players within this of the hindmost are backs, and of the foremost forwards.
const LINE_DEPTH_M: f64 = 6.0;
/// Further than this from the long axis is a flank.
const FLANK_M: f64 = 9.0;

/// Sightings of a team, in its own frame.
#[derive(Default)]
pub struct Shape(Vec<(Phase, Sample)>);

/// The phase that a team is in, unless the players are on their way to one.
pub fn phase_of(mode: PlayMode, side: Side, has_ball: Option<bool>) -> Option<Phase> {
    let by = |taker, ours, theirs| Some(if taker == side { ours } else { theirs });
    match mode {
        PlayMode::PlayOn => Some(if has_ball? { Phase::Attack } else { Phase::Defence }),
        PlayMode::KickOff(taker) => by(taker, Phase::OurKickOff, Phase::TheirKickOff),
        PlayMode::GoalKick(taker) => by(taker, Phase::OurGoalKick, Phase::TheirGoalKick),
        _ => by(reasm_sim::taker(mode)?, Phase::OurRestart, Phase::TheirRestart),
    }
}

impl Shape {
    pub fn add(&mut self, phase: Phase, ball: Point, places: Places) {
        self.0.push((phase, Sample { ball, places }));
    }

    /// The formation's file, if the team has been seen both attacking and defending.
    pub fn formation(&self) -> Option<String> {
        use Phase::*;
        let grid = || GRID_X.into_iter().flat_map(|x| GRID_Y.map(|y| Point::new(x, y)));
        let mut phases = Vec::new();
        for (phase, like) in
            [(Attack, Attack), (Defence, Defence), (OurRestart, Attack), (TheirRestart, Defence)]
        {
            let samples = grid().filter_map(|ball| {
                self.sample(phase, ball, KERNEL_M).or_else(|| {
                    [1.0, 2.0, 8.0]
                        .into_iter()
                        .find_map(|wider| self.sample(like, ball, wider * KERNEL_M))
                })
            });
            phases.push((phase, Some(Vec::from_iter(samples)).filter(|it| !it.is_empty())?));
        }
        let goal_kick = Point::new(FIELD.max.x - KERNEL_M, 0.0);
        let balls = [
            (OurKickOff, Point::origin()),
            (TheirKickOff, Point::origin()),
            (OurGoalKick, -goal_kick),
            (TheirGoalKick, goal_kick),
        ];
        phases.extend(balls.into_iter().filter_map(|(phase, ball)| {
            Some((phase, vec![self.sample(phase, ball, 2.0 * KERNEL_M)?]))
        }));
        let roles = roles(&self.sample(Defence, Point::origin(), 8.0 * KERNEL_M)?.places);
        Some(text_of(&roles, "Mean places in the logs.", phases))
    }

    /// The weighted mean of the sightings, each moved as if its ball had been here.
    fn sample(&self, phase: Phase, ball: Point, kernel_m: f64) -> Option<Sample> {
        let (mut sums, mut total) = ([Vector::zero(); TEAM_SIZE], 0.0);
        for (_, seen) in self.0.iter().filter(|(of, _)| *of == phase) {
            let way = ball - seen.ball;
            let weight = libm::exp(-way.square_length() / (kernel_m * kernel_m));
            for (sum, place) in sums.iter_mut().zip(seen.places) {
                *sum += (place.to_vector() + way.component_mul(FOLLOWING)) * weight;
            }
            total += weight;
        }
        let places = sums.map(|sum| (sum / total).to_point().clamp(FIELD.min, FIELD.max));
        (total >= LEAST_WEIGHT).then_some(Sample { ball, places })
    }
}

/// From the places in defence. The goalie comes first.
fn roles(places: &Places) -> [Role; TEAM_SIZE] {
    let xs = || places[1..].iter().map(|place| place.x);
    let (last_x, first_x) = (xs().fold(f64::MAX, f64::min), xs().fold(f64::MIN, f64::max));
    from_fn(|player| {
        let (x, is_wide) = (places[player].x, places[player].y.abs() > FLANK_M);
        let by_width = |central, wide| if is_wide { wide } else { central };
        match player {
            0 => Role::Goalie,
            _ if x < last_x + LINE_DEPTH_M => by_width(Role::CentreBack, Role::SideBack),
            _ if x > first_x - LINE_DEPTH_M => by_width(Role::Striker, Role::Winger),
            _ => by_width(Role::DefensiveMidfielder, Role::AttackingMidfielder),
        }
    })
}
