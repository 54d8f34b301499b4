//! The true course of a match, by which to judge what followed a decision.

use std::path::Path;

use reasm_base::files::FileError;
use reasm_rules::logs::RcgReader;
use reasm_rules::protocol::{Cycle, Side};

use crate::analysis::stats::Observer;

/// What followed is judged so many cycles later: the ball, and a goal.
const BALL_CYCLES: Cycle = 30;
const GOAL_CYCLES: Cycle = 100;

/// Empty for a recording without its game log.
#[derive(Default)]
pub struct Course(Vec<Moment>);

struct Moment {
    cycle: Cycle,
    score: [u32; 2],
    ball_x: f64,
    last_touch: Option<Side>,
}

/// What followed a moment, for one side.
#[derive(Debug, PartialEq)]
pub struct Sequel {
    pub ball_ours: bool,
    pub ball_gain_m: f64,
    pub goal_for: bool,
    pub goal_against: bool,
}

impl Course {
    pub fn read(log: Option<&Path>) -> Result<Self, FileError> {
        let Some(log) = log else { return Ok(Self::default()) };
        let mut reader = RcgReader::open(log)?;
        let (mut observer, mut moments, mut last_touch) = (Observer::of_log(&reader), vec![], None);
        while let Some(frame) = reader.next_frame()? {
            last_touch = observer.watch(frame).map(|touch| touch.side).or(last_touch);
            let ball_x = frame.ball.position.x;
            moments.push(Moment { cycle: frame.time, score: frame.score(), ball_x, last_touch });
        }
        Ok(Self(moments))
    }

    /// The clock stands after a goal, so the score tells before it from after. A log that ends
    /// sooner is judged by its last frame.
    pub fn after(&self, cycle: Cycle, score: [u32; 2], side: Side) -> Option<Sequel> {
        let later = &self.0[self.0.partition_point(|it| (it.cycle, it.score) < (cycle, score))..];
        let start = later.first()?;
        let within = |cycles| later.iter().take_while(move |it| it.cycle <= cycle + cycles);
        // After a goal the ball goes back to the centre, which says nothing of what led to it.
        let ball = within(BALL_CYCLES).take_while(|it| it.score == start.score).last()?;
        let end = within(GOAL_CYCLES).last()?;
        let scores = |side: Side| end.score[side.index()] > start.score[side.index()];
        Some(Sequel {
            ball_ours: ball.last_touch == Some(side),
            ball_gain_m: (ball.ball_x - start.ball_x) * side.sign(),
            goal_for: scores(side),
            goal_against: scores(side.other()),
        })
    }
}

#[cfg(test)]
mod tests {
    use Side::*;

    use super::*;

    fn course(moments: &[(Cycle, [u32; 2], f64, Side)]) -> Course {
        let moment =
            |&(cycle, score, ball_x, side)| Moment { cycle, score, ball_x, last_touch: Some(side) };
        Course(moments.iter().map(moment).collect())
    }

    #[test]
    fn a_loss_in_the_last_frame_of_a_log_counts() {
        let course = course(&[(1, [0, 0], 0.0, Left), (2, [0, 0], -4.0, Right)]);
        let [left, right] = Side::BOTH.map(|side| course.after(1, [0, 0], side).unwrap());
        assert_eq!((left.ball_ours, left.ball_gain_m), (false, -4.0));
        assert_eq!((right.ball_ours, right.ball_gain_m), (true, 4.0));
        assert_eq!(Course::default().after(1, [0, 0], Left), None);
    }

    #[test]
    fn a_goal_follows_only_what_came_before_it() {
        let course =
            course(&[(1, [0, 0], 40.0, Left), (5, [0, 0], 52.0, Left), (6, [1, 0], 0.0, Left)]);
        let scored =
            Sequel { ball_ours: true, ball_gain_m: 12.0, goal_for: true, goal_against: false };
        assert_eq!(course.after(1, [0, 0], Left), Some(scored));
        assert!(course.after(1, [0, 0], Right).unwrap().goal_against);
        assert!(!course.after(6, [1, 0], Left).unwrap().goal_for);
    }
}
