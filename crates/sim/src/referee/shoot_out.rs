//! The shoot-out: whose turn it is, how each kick ends, and who has won.

use reasm_base::geometry::Point;
use reasm_rules::protocol::PlayMode::{
    PenaltyMiss, PenaltyReady, PenaltyScore, PenaltySetup, PenaltyTaken,
};
use reasm_rules::protocol::{PlayMode, RefereeCall, ServerParams, Side, TEAM_SIZE};

use super::fouls::{Verdict, verdict};
use super::line_up::LineUp;
use super::memory::ShootOut;
use super::places::{
    from_goal_line, goal_entered, in_penalty_area, past_goal_line, past_touch_line,
};
use super::{Periods, Referee, is_shoot_out};
use crate::field::count;
use crate::{Field, Luck, PlayerId, Wager};

/// Where the goalie from the far end is put, in front of the goal and to its side.
const VISITING_GOALIE_OFFSET: f64 = 10.0;

impl Referee {
    pub(super) fn run_shoot_out(&mut self, field: &mut Field, luck: &mut impl Luck) {
        if self.shoot_out.is_none() && is_due(field) {
            let mut toss = |wager| if luck.wins(wager, 0.5) { Side::Left } else { Side::Right };
            let (goal, first) = (toss(Wager::ShootOutAtLeftGoal), toss(Wager::LeftShootsFirst));
            self.start_shoot_out(field, goal, first);
        }
        let Some(state) = self.shoot_out.filter(|_| is_shoot_out(field.mode)) else { return };
        if state.decided {
            return self.set_mode(field, PlayMode::TimeOver);
        }
        let (mode, time_is_up) = (field.mode, state.steps_left == 0);
        self.update(|state| state.steps_left = state.steps_left.saturating_sub(1));
        if matches!(mode, PenaltyMiss(_) | PenaltyScore(_)) {
            field.ball.place(field.ball.position);
            if time_is_up {
                self.set_up_penalty(field, state.turn.other());
            }
        } else if time_is_up || !matches!(mode, PenaltySetup(_)) {
            if let Some(offender) = LineUp(state).enforce(field) {
                self.penalty_foul(field, offender, luck);
            } else if !time_is_up {
                self.watch_penalty(field, state.goal, luck);
            } else if matches!(mode, PenaltySetup(_)) {
                self.set_mode(field, PenaltyReady(state.turn));
            } else {
                self.end_attempt(field, false, luck);
            }
        }
    }

    pub fn start_shoot_out(&mut self, field: &mut Field, goal: Side, first: Side) {
        let has_kicked = [false; PlayerId::COUNT];
        self.shoot_out = Some(ShootOut {
            goal,
            turn: first,
            kicker: None,
            has_kicked,
            steps_left: 0,
            decided: false,
        });
        field.announce(RefereeCall::PenaltyOnField(goal));
        let place =
            Point::new(from_goal_line(goal, VISITING_GOALIE_OFFSET), VISITING_GOALIE_OFFSET);
        field
            .team_mut(goal.other())
            .filter(|p| p.goalie)
            .for_each(|goalie| goalie.position = place);
        self.set_up_penalty(field, first);
    }

    fn update(&mut self, change: impl FnOnce(&mut ShootOut)) {
        self.shoot_out.as_mut().map(change);
    }

    fn set_up_penalty(&mut self, field: &mut Field, turn: Side) {
        let Some(state) = &mut self.shoot_out else { return };
        state.turn = turn;
        let spot = Point::new(from_goal_line(state.goal, field.server.pen_dist_x), 0.0);
        self.award(field, PenaltySetup(turn), None, spot);
    }

    pub(super) fn prepare_penalty(&mut self, server: &ServerParams, mode: PlayMode) {
        let steps = match mode {
            PenaltySetup(_) => server.pen_setup_wait,
            PenaltyReady(_) => server.pen_ready_wait,
            PenaltyTaken(_) => server.pen_taken_wait,
            PenaltyMiss(_) | PenaltyScore(_) => server.pen_before_setup_wait,
            _ => return,
        };
        self.update(|state| {
            state.steps_left = count(steps);
            state.kicker = state.kicker.filter(|_| matches!(mode, PenaltyTaken(_)));
        });
    }

    fn watch_penalty(&mut self, field: &mut Field, goal: Side, luck: &mut impl Luck) {
        let (server, ball) = (&field.server, field.ball.position);
        if past_goal_line(server, ball) || past_touch_line(server, ball) {
            let scored = goal_entered(server, self.ball_before, ball) == Some(goal);
            field.ball.place(ball);
            if matches!(field.mode, PenaltyTaken(_)) {
                self.end_attempt(field, scored, luck);
            }
        }
    }

    pub(super) fn penalty_played(
        &mut self,
        field: &mut Field,
        by: PlayerId,
        tackle: Option<bool>,
        luck: &mut impl Luck,
    ) {
        let Some(state) = self.shoot_out else { return };
        let (mode, attacking) = (field.mode, by.side() == state.turn);
        if let Some(meant) = tackle {
            if matches!(mode, PenaltyMiss(_) | PenaltyScore(_)) {
                return;
            }
            if verdict(field, by, meant, luck) != Verdict::Fair {
                return self.penalty_foul(field, by.side(), luck);
            }
        }
        let follows_taker =
            state.kicker.is_some_and(|last| last.side() == state.turn && last != by);
        let offender = match mode {
            PenaltyMiss(_) | PenaltyScore(_) => None,
            PenaltySetup(_) => Some(by.side()),
            PenaltyTaken(_) if attacking && !field.server.pen_allow_mult_kicks => Some(state.turn),
            PenaltyReady(_) if attacking && state.has_kicked[by.index()] => Some(state.turn),
            // The server ends the attempt this way even when it is the goalie who kicks next.
            _ if follows_taker => Some(state.turn),
            _ if !attacking && !field[by].goalie => Some(by.side()),
            _ => None,
        };
        match (offender, mode) {
            (Some(side), _) => self.penalty_foul(field, side, luck),
            (None, PenaltyReady(side)) => {
                self.update(|state| state.note_first_kick(side, by));
                self.set_mode(field, PenaltyTaken(side));
            }
            (None, PenaltyTaken(_)) => self.update(|state| state.kicker = Some(by)),
            _ => {}
        }
        if !matches!(field.mode, PenaltyTaken(_)) {
            field.ball.place(field.ball.position);
        }
    }

    /// A goalie caught or parried the ball.
    pub(super) fn penalty_handled(
        &mut self,
        field: &mut Field,
        by: PlayerId,
        luck: &mut impl Luck,
    ) {
        let Some(state) = self.shoot_out else { return };
        let fair = by.side() != state.turn
            && in_penalty_area(&field.server, state.goal, field.ball.position);
        match field.mode {
            PenaltyTaken(_) if fair => self.end_attempt(field, false, luck),
            PenaltyTaken(_) | PenaltyReady(_) => self.penalty_foul(field, by.side(), luck),
            _ => {}
        }
        field.ball.place(field.ball.position);
    }

    fn penalty_foul(&mut self, field: &mut Field, offender: Side, luck: &mut impl Luck) {
        field.announce(RefereeCall::PenaltyFoul(offender));
        let scored = self.shoot_out.is_some_and(|state| state.turn != offender);
        self.end_attempt(field, scored, luck);
    }

    fn end_attempt(&mut self, field: &mut Field, scored: bool, luck: &mut impl Luck) {
        let Some(ShootOut { turn, .. }) = self.shoot_out else { return };
        self.set_mode(field, if scored { PenaltyScore(turn) } else { PenaltyMiss(turn) });
        let squad = &mut field.squads[turn.index()];
        *if scored { &mut squad.penalties_scored } else { &mut squad.penalties_missed } += 1;

        let regular = count(field.server.pen_nr_kicks);
        let taken = field.squads.map(|squad| squad.penalties_scored + squad.penalties_missed);
        let (total, rounds) = (taken[0] + taken[1], taken[0].max(taken[1]));
        let exhausted = total.div_ceil(2) > regular + count(field.server.pen_max_extra_kicks);
        let scored = |side: Side| field.squads[side.index()].penalties_scored;
        let at_best = |side: Side| scored(side) + regular.max(rounds) - taken[side.index()];
        let winner = if !exhausted {
            Side::BOTH.into_iter().find(|&side| scored(side) > at_best(side.other()))
        } else if field.server.pen_random_winner {
            Some(if luck.wins(Wager::LeftWinsToss, 0.5) { Side::Left } else { Side::Right })
        } else {
            None
        };
        if winner.is_some() || exhausted {
            field.shoot_out_winner = winner;
            field.announce(winner.map_or(RefereeCall::PenaltyDraw, RefereeCall::PenaltyWinner));
            self.update(|state| state.decided = true);
        }
        // The server blows a step early when the right team wins within the regular kicks.
        if winner == Some(Side::Right) && rounds <= regular {
            self.set_mode(field, PlayMode::TimeOver);
        }
    }
}

impl ShootOut {
    fn note_first_kick(&mut self, side: Side, by: PlayerId) {
        self.kicker = Some(by);
        let team = &mut self.has_kicked[side.index() * TEAM_SIZE..][..TEAM_SIZE];
        team[usize::from(by.unum()) - 1] = true;
        if !team.contains(&false) {
            team.fill(false);
        }
    }
}

fn is_due(field: &Field) -> bool {
    let (server, [left, right]) = (&field.server, field.score());
    let played_out = if server.half_time < 0 {
        server.nr_normal_halfs == 0 && server.nr_extra_halfs == 0
    } else {
        field.clock.cycle >= Periods::of(server).full_time()
    };
    let in_progress = !matches!(field.mode, PlayMode::BeforeKickOff | PlayMode::TimeOver);
    server.penalty_shoot_outs && left == right && played_out && in_progress
}
