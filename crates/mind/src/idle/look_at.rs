//! Look-At: where to turn the head, and when the body must follow.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use reasm_base::geometry::{Angle, Point, Polar, SECTOR, SECTORS};

/// How much a look in each sector would tell.
#[derive(Clone, Debug)]
pub struct Survey([f64; SECTORS]);

impl Survey {
    /// Starts from the steps since each sector was looked in.
    #[inline]
    pub fn new(importance: f64, stale_steps: [u32; SECTORS]) -> Self {
        let mut sectors = [importance; SECTORS];
        sectors.iter_mut().zip(stale_steps).for_each(|(told, steps)| *told *= f64::from(steps));
        Self(sectors)
    }

    /// Adds a target to its sector. It weighs its importance times its staleness.
    #[inline]
    pub fn add(&mut self, sector: usize, importance: f64, stale_steps: u32) {
        self.0[sector] += importance * f64::from(stale_steps);
    }

    /// The best turn from the body between two limits for a cone of this width, and what it would tell.
    pub fn best(&self, body: Angle, [least, most]: [Angle; 2], cone: Angle) -> (Angle, f64) {
        let span = ((cone.to_degrees() / SECTOR.to_degrees()) as usize).clamp(1, SECTORS);
        let steps =
            ((most - least).to_degrees() / SECTOR.to_degrees()).ceil().clamp(1.0, SECTORS as f64);
        let (stride, to_first) = ((most - least) / steps, SECTOR * ((span as f64 - 1.0) / 2.0));
        // Twice round, so that a cone never wraps.
        let ring = [self.0; 2];
        let turn = |step: usize| least + stride * f64::from(step as u32);
        let mut told = [0.0; SECTORS + 1];
        let told = &mut told[..=steps as usize];
        for (step, told) in told.iter_mut().enumerate() {
            let seen = &ring.as_flattened()[(body + turn(step) - to_first).sector()..][..span];
            // The two outermost sectors count for half, as what is at the edge may have left.
            *told = sum(seen) - (seen[0] + seen[span - 1]) / 2.0;
        }
        let best =
            told.iter().fold(f64::NEG_INFINITY, |best, &it| if it > best { it } else { best });
        let step = told.iter().rposition(|told| *told == best);
        (step.map_or(least, |step| turn(step).clamp(least, most)), best)
    }
}

/// The sum from left to right. The usual cones span six sectors or a multiple, which needs few branches.
#[inline]
fn sum(sectors: &[f64]) -> f64 {
    let (sixes, rest) = sectors.as_chunks::<6>();
    let add = |sum, sector: &f64| sum + sector;
    rest.iter().fold(sixes.iter().fold(0.0, |sum, six| six.iter().fold(sum, add)), add)
}

reasm_base::settings! {
    #[derive(Clone, Debug, PartialEq)]
    pub struct LookProfile {
        /// How long a look stays on what has drawn it.
        pub dwell_steps: RangeInclusive<u32> = 1..=1 => super::wander::step_range,
        /// The body turns for a look that tells this many times more than the neck's best.
        pub body_gain: f64 = 1.0 => |it| it.number(1.0..=1e6),
    }
}

/// An agent's means of looking.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub eye: Point,
    pub body: Angle,
    /// The neck's limits, from the body.
    pub neck_range: [Angle; 2],
    pub cone: Angle,
    pub body_is_free: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// From the body, once that has turned.
    pub neck: Angle,
    pub body_turn: Option<Angle>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LookAt {
    /// What has drawn the look, and for how many more steps.
    drawn: Option<(Point, u32)>,
}

impl LookAt {
    /// Lets a step pass. An event draws the look with the probability of its salience.
    pub fn notice(
        &mut self,
        event: Option<(Point, f64)>,
        profile: &LookProfile,
        dice: &mut impl Rng,
    ) {
        self.drawn = self.drawn.and_then(|(place, left)| (left > 1).then(|| (place, left - 1)));
        if let Some((place, salience)) = event
            && dice.random::<f64>() < salience
        {
            self.drawn = Some((place, dice.random_range(profile.dwell_steps.clone())));
        }
    }

    /// The neck goes first, and the body adds what the neck lacks.
    pub fn gaze(&self, profile: &LookProfile, head: Head, survey: impl FnOnce() -> Survey) -> Gaze {
        let [least, most] = head.neck_range;
        let reachable = |turn: &Angle| {
            head.body_is_free || (turn.clamp(least, most) - *turn).abs() < head.cone / 2.0
        };
        let drawn = self.drawn.map(|(place, _)| head.body.to((place - head.eye).direction()));
        let wanted = drawn.filter(reachable).unwrap_or_else(|| {
            let survey = survey();
            let (near, told) = survey.best(head.body, head.neck_range, head.cone);
            let all_round = [-Angle::HALF_TURN, Angle::HALF_TURN];
            let far = head.body_is_free.then(|| survey.best(head.body, all_round, head.cone));
            far.filter(|far| far.1 > profile.body_gain * told).map_or(near, |far| far.0)
        });
        let neck = wanted.clamp(least, most);
        Gaze { neck, body_turn: (head.body_is_free && neck != wanted).then_some(wanted - neck) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;

    const PROFILE: LookProfile = LookProfile { dwell_steps: 2..=4, body_gain: 2.0 };
    const HEAD: Head = Head {
        eye: Point::new(0.0, 0.0),
        body: Angle::ZERO,
        neck_range: [Angle::degrees(-90.0), Angle::RIGHT],
        cone: Angle::degrees(30.0),
        body_is_free: true,
    };

    /// The neck and the body's turn for targets given by direction, importance and staleness.
    fn gaze(look: &LookAt, head: Head, targets: &[(f64, f64, u32)]) -> (f64, Option<f64>) {
        let mut survey = Survey::new(0.0, [0; SECTORS]);
        for (degrees, importance, steps) in targets {
            survey.add(Angle::degrees(*degrees).sector(), *importance, *steps);
        }
        let gaze = look.gaze(&PROFILE, head, || survey);
        (gaze.neck.to_degrees().round(), gaze.body_turn.map(|turn| turn.to_degrees().round()))
    }

    #[test]
    fn targets_are_weighed_by_staleness_and_importance() {
        let look = LookAt::default();
        assert_eq!(gaze(&look, HEAD, &[(-50.0, 1.0, 5), (40.0, 1.0, 2)]), (-50.0, None));
        assert_eq!(gaze(&look, HEAD, &[(-50.0, 1.0, 5), (40.0, 3.0, 2)]), (40.0, None));
    }

    #[test]
    fn the_body_turns_only_by_what_the_neck_lacks_and_only_if_free_and_worth_it() {
        let (look, behind) = (LookAt::default(), [(130.0, 1.0, 9), (0.0, 1.0, 4)]);
        assert_eq!(gaze(&look, HEAD, &behind), (90.0, Some(40.0)));
        assert_eq!(gaze(&look, Head { body_is_free: false, ..HEAD }, &behind), (0.0, None));
        assert_eq!(gaze(&look, HEAD, &[(130.0, 1.0, 9), (0.0, 1.0, 5)]), (0.0, None));
    }

    #[test]
    fn an_event_draws_the_look_for_a_random_time() {
        let (mut dice, shout) = (Pcg32::seed_from_u64(1), Point::new(5.0, -5.0));
        let mut dwell = |salience| {
            let mut look = LookAt::default();
            look.notice(Some((shout, salience)), &PROFILE, &mut dice);
            let mut steps = 0;
            while gaze(&look, HEAD, &[(60.0, 1.0, 9)]) == (-45.0, None) {
                look.notice(None, &PROFILE, &mut dice);
                steps += 1;
            }
            steps
        };
        assert_eq!((0..50).map(|_| dwell(1.0)).collect::<BTreeSet<_>>(), [2, 3, 4].into());
        assert_eq!(dwell(0.0), 0);
    }
}
