//! How quickly players get to the ball, and how lately they have looked at it and at each other.

use reasm_base::geometry::{Point, Polar, Vector};
use reasm_rules::logs::Frame;
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::{PlayMode, ServerParams, TEAM_SIZE, ViewWidth};

use super::touch::{Touch, TouchKind};
use crate::analysis::Estimate;

const PLAYERS: usize = 2 * TEAM_SIZE;
/// Only opponents this near count for a player's picture of the play.
const NEAR_M: f64 = 20.0;

/// Each pair holds the left team and then the right.
#[derive(Default)]
pub struct Alertness {
    /// In cycles.
    pub interception_delay: [Estimate; 2],
    pub ball_age: [Estimate; 2],
    pub opponents_age: [Estimate; 2],
    race: Option<Race>,
    /// Steps since each player had the ball in view, and each opponent.
    unseen: [(u32, [u32; TEAM_SIZE]); PLAYERS],
}

/// The run for a ball that has been kicked.
struct Race {
    kick: Touch,
    starts: [Point; PLAYERS],
    /// The first cycle in which each player could have had it.
    soonest: [Option<u32>; PLAYERS],
}

impl Alertness {
    /// Takes the step from `before` to `frame`, with the touch that was made in it.
    pub fn watch(
        &mut self,
        before: &Frame,
        frame: &Frame,
        touch: Option<Touch>,
        server: &ServerParams,
    ) {
        if let Some(touch) = touch {
            self.end_race(touch);
            let starts = before.players.each_ref().map(|player| player.position);
            let race = Race { kick: touch, starts, soonest: [None; PLAYERS] };
            self.race = (touch.kind == TouchKind::Kick).then_some(race);
        }
        if frame.mode != PlayMode::PlayOn {
            self.race = None;
            return;
        }
        if let Some(race) = &mut self.race {
            let run_m =
                server.player_speed_max * f64::from(frame.time.saturating_sub(race.kick.cycle));
            let reach_m = server.player_size + server.ball_size + server.kickable_margin;
            for (soonest, start) in race.soonest.iter_mut().zip(race.starts) {
                let is_there = start.distance_to(frame.ball.position) <= reach_m + run_m;
                *soonest = soonest.or(is_there.then_some(frame.time));
            }
        }
        self.look(frame, server);
    }

    fn end_race(&mut self, touch: Touch) {
        let by_another =
            |race: &Race| touch.kind == TouchKind::Kick && !race.kick.has_player_of(&touch);
        let race = self.race.take().filter(by_another).zip(Frame::index(touch.side, touch.unum));
        if let Some((race, player)) = race {
            let late =
                race.soonest[player].map_or(0, |soonest| touch.cycle.saturating_sub(soonest));
            self.interception_delay[touch.side.index()].add(late.into());
        }
    }

    fn look(&mut self, frame: &Frame, server: &ServerParams) {
        let narrow_deg = view_angle(server, ViewWidth::Narrow).to_degrees();
        for (player, (ball_age, ages)) in frame.players.iter().zip(&mut self.unseen) {
            if !player.is_playing() {
                continue;
            }
            // A wider view comes that much less often. A log does not say in which cycles.
            let period = (player.view_angle.to_degrees() / narrow_deg).round().max(1.0) as u32;
            let face = Vector::polar(1.0, player.body + player.neck);
            let (looks, edge) =
                (frame.time.is_multiple_of(period), (player.view_angle / 2.0).sin_cos().1);
            let aged = |age: u32, place: Point| {
                let way = place - player.position;
                let shows =
                    way.length() <= server.visible_distance || way.dot(face) >= edge * way.length();
                if looks && shows { 0 } else { age + 1 }
            };
            *ball_age = aged(*ball_age, frame.ball.position);
            self.ball_age[player.side.index()].add((*ball_age).into());
            let opponents = &frame.players[player.side.other().index() * TEAM_SIZE..];
            for (age, opponent) in ages.iter_mut().zip(opponents) {
                *age = aged(*age, opponent.position);
                if opponent.is_playing() && opponent.position.distance_to(player.position) < NEAR_M
                {
                    self.opponents_age[player.side.index()].add((*age).into());
                }
            }
        }
    }
}
