//! Takes a `see` message into the belief.

use arrayvec::ArrayVec;
use reasm_rules::physics::vision::view_angle;
use reasm_rules::protocol::{ActionMark, See, SeenPlayer, TEAM_SIZE};

use super::ball::AT_FEET_M;
use super::localise::Bearings;
use super::sight::{Cone, Located};
use super::squad::PlayerSighting;
use super::{Party, World};

/// A ball that fails to show this many standard errors inside the cone is not where we thought.
const MISSING_SIGMAS: f64 = 2.0;
/// But never more than this share of its distance: a player would stare for ever at a vague belief
/// that no look can refute.
const WIDEST_DOUBT_SHARE: f64 = 0.1;
/// Beyond its own reach, how far from the ball a player may appear to have been and still have kicked.
const KICKER_SLACK_M: f64 = 0.6;
/// A ball that an unseen player sends toward our goal line this fast is not from a teammate.
const SHOT_SPEED: f64 = 1.8;

impl World {
    pub(super) fn see(&mut self, see: &See) {
        if see.cycle != self.cycle {
            return;
        }
        self.localise(see);
        let server = &self.rules.server;
        let width = view_angle(server, self.me.sensed.view_width);
        let cone = Cone::new(self.me.position, self.me.face(), width, server.visible_distance);
        self.view_history.look(self.me.face(), width);
        let kickers = self.see_players(&see.players, &cone);
        let doubt_m = (MISSING_SIGMAS * self.ball.position_error())
            .min(WIDEST_DOUBT_SHARE * self.ball_distance());
        match &see.ball {
            Some(ball) => {
                self.see_ball(&Located::new(&self.me, &self.object_ranging, &ball.at), kickers)
            }
            None if self.ball.missed_looks > 0 => self.ball.missed_looks += 1,
            None if cone.must_show(self.ball.position(), doubt_m) => {
                (self.ball.missed_looks, self.ball.missing_steps) = (1, 0);
            }
            None => {}
        }
    }

    fn localise(&mut self, see: &See) {
        let expected = self.me.expected_fix();
        let at_feet = self.ball_distance() < AT_FEET_M;
        let bearings = Bearings::take(
            see,
            &self.landmark_ranging,
            self.rules.server.goal_width,
            self.game.frame_sign(),
            &expected,
        );
        self.me.localise(&self.rules, &bearings);
        // A near ball is known relative to the player, so a small correction carries it along.
        let correction = self.me.position - expected.position;
        if at_feet && correction.length() < self.my_build().kind.player_size {
            self.ball.shift(correction);
        }
    }

    /// Returns, for us and for them, whether a player beside the ball shows a kick.
    fn see_players(&mut self, players: &[SeenPlayer], cone: &Cone) -> [bool; 2] {
        let mut sightings = [ArrayVec::<PlayerSighting, TEAM_SIZE>::new(), ArrayVec::new()];
        let mut kickers = [false; 2];
        let face = self.me.face();
        for seen in players {
            let Some(team) = seen.team else { continue };
            let party = if team == self.identity.team { Party::Us } else { Party::Them };
            let at = Located::new(&self.me, &self.object_ranging, &seen.at);
            let beside_ball = || {
                let slack = KICKER_SLACK_M
                    + MISSING_SIGMAS * (at.range.variance.sqrt() + self.ball.position_error());
                at.position.distance_to(self.ball.previous)
                    <= self.rules.build(None).kickable + slack
            };
            kickers[party as usize] |= seen.mark == Some(ActionMark::Kicked) && beside_ball();
            let body = seen.body.map(|body| (face + body).normalized());
            // A twelfth player of a team can only come from a garbled message.
            let _ = sightings[party as usize].try_push(PlayerSighting {
                at,
                unum: seen.unum,
                goalie: seen.goalie,
                body,
                mark: seen.mark,
            });
        }
        self.teammates.see(&self.rules, &sightings[Party::Us as usize]);
        self.opponents.see(&self.rules, &sightings[Party::Them as usize]);
        for seen in players {
            if let (Some(arm), Some(team)) = (seen.arm, seen.team) {
                let party = if team == self.identity.team { Party::Us } else { Party::Them };
                let at = Located::new(&self.me, &self.object_ranging, &seen.at);
                // The arm belongs to the player who is believed nearest to where it was seen.
                let gaps = self
                    .squad(party)
                    .iter()
                    .map(|it| (it.unum, it.position.distance_to(at.position)));
                if let Some((unum, _)) = gaps.min_by(|a, b| a.1.total_cmp(&b.1)) {
                    self.signs.see_arm(party, unum, (face + arm).normalized(), self.step);
                }
            }
        }
        for seen in players.iter().filter(|seen| seen.team.is_none()) {
            let at = Located::new(&self.me, &self.object_ranging, &seen.at);
            // A stranger who fits nobody is taken for an opponent, the safer mistake.
            let fit = |party| self.squad(party).best_fit(&self.rules, &at);
            match (fit(Party::Us), fit(Party::Them)) {
                (Some((unum, ours)), theirs) if theirs.is_none_or(|(_, theirs)| ours < theirs) => {
                    self.teammates.feel(Some(unum), &at);
                }
                (_, theirs) => self.opponents.feel(theirs.map(|(unum, _)| unum), &at),
            }
        }
        self.teammates.drop_ghosts(&self.rules, cone);
        self.opponents.drop_ghosts(&self.rules, cone);
        kickers
    }

    fn see_ball(&mut self, at: &Located, [we_kicked, they_kicked]: [bool; 2]) {
        // A pass that was called in this step has already told of its kick, and more exactly.
        let announced = self.called_pass.is_some_and(|pass| pass.kicked && pass.age == 0);
        let played =
            self.ball.see(&self.rules.server, at, they_kicked || (we_kicked && !announced));
        if !played {
            return;
        }
        let nearest =
            |party| self.squad(party).distance_to(self.ball.previous).unwrap_or(f64::INFINITY);
        let (ours, theirs) = (nearest(Party::Us), nearest(Party::Them));
        let tackle_reach = self.rules.server.tackle_dist + KICKER_SLACK_M;
        let within_reach = ours.min(theirs) <= tackle_reach;
        if they_kicked || we_kicked || within_reach {
            // A tackler is not the nearest to the ball that it has played: the one it tackled is.
            let we_tackled = self.teammates.iter().any(|track| {
                track.has_just_tackled(&self.rules)
                    && track.position.distance_to(self.ball.previous) <= tackle_reach
            });
            let by_them = !we_tackled && (they_kicked || (!we_kicked && theirs < ours));
            self.last_touch = Some(if by_them { Party::Them } else { Party::Us });
            // A taker beside the ball waits for a sure sign, as a mistake gives a free kick away.
            let is_beside = self.ball_distance() <= self.my_build().kickable;
            self.own_restart =
                self.own_restart.filter(|_| is_beside && !(they_kicked || we_kicked));
            self.called_pass =
                self.called_pass.filter(|pass| !by_them && (pass.age == 0 || !pass.kicked));
        } else if self.ball.velocity().x < -SHOT_SPEED {
            self.last_touch = Some(Party::Them);
        }
    }
}
