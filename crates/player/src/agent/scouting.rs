//! What the coach makes of the rival's play, as the match goes on.

use reasm_base::geometry::Point;
use reasm_base::geometry::pitch::HALF_LENGTH;
use reasm_rules::protocol::{GlobalView, Side, TeamName};

use crate::belief::Advice;

/// Each cycle moves a figure by this share of the way to what it shows.
const RATE: f64 = 0.002;
/// Midfield, and our third, end at this x.
const THIRD_X: f64 = HALF_LENGTH / 3.0;
/// A player this near to the ball has it for its team, until another does.
const AT_BALL_M: f64 = 1.2;

#[derive(Clone, Debug)]
pub struct Scouting {
    pub advice: Advice,
    /// Our shares of recent play: with the ball, and with the ball in their half.
    pub possession: f64,
    pub territory: f64,
    they_have_ball: bool,
}

impl Default for Scouting {
    fn default() -> Self {
        Self { advice: Advice::default(), possession: 0.5, territory: 0.5, they_have_ball: false }
    }
}

impl Scouting {
    /// Takes in a cycle of open play.
    pub fn watch(&mut self, view: &GlobalView, team: TeamName, side: Side) {
        let at_ball = view
            .players
            .iter()
            .find(|it| it.state.position.distance_to(view.ball.position) < AT_BALL_M);
        self.they_have_ball = at_ball.map_or(self.they_have_ball, |player| player.team != team);
        let rivals =
            view.players.iter().filter(|player| player.team != team && !player.state.goalie);
        let rivals = rivals.map(|player| -> Point { player.state.position * side.sign() });
        let (ball, advice) = (view.ball.position * side.sign(), &mut self.advice);
        let follow = |figure: &mut f64, seen: Option<f64>| {
            *figure += RATE * (seen.unwrap_or(*figure) - *figure)
        };
        follow(&mut self.possession, Some((!self.they_have_ball).into()));
        follow(&mut self.territory, Some((ball.x > 0.0).into()));
        if !self.they_have_ball && ball.x.abs() < THIRD_X {
            follow(&mut advice.line_m, rivals.map(|place| HALF_LENGTH - place.x).reduce(f64::min));
        } else if self.they_have_ball && ball.x < THIRD_X {
            let forwards = rivals.clone().filter(|place| place.x < ball.x.max(-THIRD_X));
            follow(&mut advice.width_m, forwards.map(|place| place.y.abs()).reduce(f64::max));
            let count = rivals.filter(|place| place.x < -THIRD_X).count() as f64;
            follow(&mut advice.attackers, (ball.x < -THIRD_X).then_some(count));
        }
    }
}
