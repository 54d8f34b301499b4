//! How a team plays, as figures that a few keys of the tuning can copy.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::{HALF_LENGTH, PENALTY_AREA_HALF_WIDTH};
use reasm_rules::logs::{Frame, PlayerFlags};
use reasm_rules::protocol::{PlayMode, Side};

use crate::analysis::Estimate;
use crate::analysis::stats::{Touch, TouchKind};

/// A pass that gains this much is a long ball.
const LONG_BALL_M: f64 = 18.0;
/// Opponents this near to the ball are the ones to mark.
const MARKED_RANGE_M: f64 = 25.0;
/// A forward this near to the rival's last field player is on the line.
const ON_THE_LINE_M: f64 = 3.0;

pub struct Habit {
    pub name: &'static str,
    /// The tuning keys that change it, each with what it takes to add 1 to the figure.
    pub keys: &'static [(&'static str, f64)],
}

pub const HABITS: [Habit; 7] = [
    Habit { name: "share of attack on the wings", keys: &[("style.wing_appeal", 0.8)] },
    Habit { name: "share of long balls", keys: &[("style.long_ball_appeal", 3.0)] },
    Habit { name: "share of kicks to self", keys: &[("style.dribble_appeal", 0.3)] },
    Habit { name: "players on the offside line", keys: &[("shape.run_appeal", 1.0)] },
    Habit { name: "line, metres from goal", keys: &[("style.line_m", 1.0)] },
    Habit { name: "pressing, metres from ball", keys: &[("defence.dribbler_speed", 0.15)] },
    Habit {
        name: "marking, metres from man",
        keys: &[
            ("defence.back_zone_m", -3.0),
            ("defence.midfield_zone_m", -4.0),
            ("defence.forward_zone_m", -3.0),
        ],
    },
];

/// In the order of [`HABITS`].
#[derive(Default)]
pub struct Figures {
    pub means: [Estimate; HABITS.len()],
    last_touch: Option<Touch>,
}

impl Figures {
    /// Takes a frame, with the touch that led to it and the side that has the ball.
    pub fn watch(&mut self, frame: &Frame, side: Side, touch: Option<Touch>, owner: Option<Side>) {
        let [wings, long_balls, to_self, on_the_line, line, pressing, marking] = &mut self.means;
        if frame.mode != PlayMode::PlayOn {
            self.last_touch = None;
            return;
        }
        if let Some(touch) = touch
            && let Some(last) = self.last_touch.replace(touch)
            && (last.side, touch.side, last.kind) == (side, side, TouchKind::Kick)
        {
            to_self.add(f64::from(last.unum == touch.unum));
            if last.unum != touch.unum {
                long_balls.add(f64::from((touch.at.x - last.at.x) * side.sign() > LONG_BALL_M));
            }
        }
        let field_players = |of: Side| {
            let players = frame
                .playing()
                .filter(move |it| it.side == of && !it.flags.contains(PlayerFlags::GOALIE));
            players.map(move |it| it.position * side.sign())
        };
        let gap_to =
            |place: Point| field_players(side).map(|it| it.distance_to(place)).reduce(f64::min);
        let ball = frame.ball.position * side.sign();
        if owner == Some(side) && ball.x > 0.0 {
            wings.add(f64::from(ball.y.abs() > PENALTY_AREA_HALF_WIDTH));
            let last_x = field_players(side.other()).map(|it| it.x).fold(ball.x, f64::max);
            on_the_line
                .add(field_players(side).filter(|it| it.x > last_x - ON_THE_LINE_M).count() as f64);
        } else if owner == Some(side.other()) {
            let last_x = field_players(side).map(|it| it.x).reduce(f64::min);
            last_x
                .filter(|_| ball.x.abs() < HALF_LENGTH / 3.0)
                .into_iter()
                .for_each(|x| line.add(x + HALF_LENGTH));
            gap_to(ball).into_iter().for_each(|gap| pressing.add(gap));
            let men =
                field_players(side.other()).filter(|it| it.distance_to(ball) < MARKED_RANGE_M);
            men.filter_map(gap_to).for_each(|gap| marking.add(gap));
        }
    }
}
