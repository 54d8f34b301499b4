//! The figures of one match.

use reasm_base::geometry::pitch;
use reasm_rules::logs::Frame;
use reasm_rules::protocol::{Cycle, PlayMode, Side};
use serde::{Serialize, Serializer};

use super::Observer;
use super::events::{Events, Loss, LossKind, ShotOutcome};
use super::stamina::PlayerStamina;
use crate::analysis::Estimate;

/// Pairs hold the left team and then the right.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub teams: [String; 2],
    pub score: [u32; 2],
    pub penalties: Option<[u32; 2]>,
    pub cycles: Cycle,
    /// Whether the log reaches the final whistle.
    pub finished: bool,
    #[serde(flatten, serialize_with = "by_name")]
    pub figures: Vec<(&'static str, [Figure; 2])>,
    pub events: Events,
    pub players: Vec<PlayerStamina>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Figure {
    Count(u64),
    /// A share or a mean; none if there was nothing to take it of.
    Mean(Option<f64>),
    /// The version of the log does not hold it.
    Unknown,
}

impl Figure {
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(count as f64),
            Self::Mean(mean) => mean,
            Self::Unknown => None,
        }
    }
}

pub(super) fn by_name<S: Serializer>(
    named: &[(&'static str, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(named.iter().map(|(name, value)| (name, value)))
}

impl Observer {
    pub fn report(self) -> Report {
        let last = self.last.clone().unwrap_or_default();
        let [left, right] = Side::BOTH.map(|side| self.figures(side, &last));
        let mut players = self.stamina.players;
        if !self.version.has_full_state() {
            players = players.iter().map(|it| PlayerStamina::unknown(it.side, it.unum)).collect();
        }
        Report {
            teams: last.teams.map(|team| team.name.to_string()),
            score: last.score(),
            penalties: last.penalties(),
            cycles: last.time,
            finished: last.mode == PlayMode::TimeOver,
            figures: left
                .into_iter()
                .zip(right)
                .map(|((name, left), (_, right))| (name, [left, right]))
                .collect(),
            events: self.flow.events,
            players,
        }
    }

    fn figures(&self, side: Side, last: &Frame) -> Vec<(&'static str, Figure)> {
        use PlayMode::*;
        let (us, them) = (self.counts[side.index()], self.counts[side.other().index()]);
        let count = |count: u32| Figure::Count(count.into());
        let calls = |modes: &[fn(Side) -> PlayMode]| {
            count(modes.iter().filter_map(|mode| self.calls.get(&mode(side))).sum())
        };
        let cards = |cards| if self.version.has_cards() { count(cards) } else { Figure::Unknown };
        let mean = |estimate: Estimate| Figure::Mean(estimate.mean());
        let state_mean = |estimates: &[Estimate; 2]| match self.version.has_full_state() {
            true => mean(estimates[side.index()]),
            false => Figure::Unknown,
        };
        let share = |part: u32, rest: u32| {
            Figure::Mean((part + rest > 0).then(|| f64::from(part) / f64::from(part + rest)))
        };
        let Events { shots, losses, .. } = &self.flow.events;
        let shots_of = |side| shots.iter().filter(move |shot| shot.from.side == side);
        let lost = |kind: &dyn Fn(&Loss) -> bool| {
            losses.iter().filter(|loss| loss.from.side == side && kind(loss)).count() as u32
        };
        let lost_by = |how| lost(&|loss| loss.how == how);
        let third = pitch::HALF_LENGTH / 3.0;
        let completed = self.flow.passes_completed[side.index()];
        let saves = shots_of(side.other()).filter(|shot| shot.outcome == ShotOutcome::Saved);
        vec![
            ("goals", count(last.teams[side.index()].goals)),
            ("possession", share(us.cycles_in_possession, them.cycles_in_possession)),
            ("territory", share(us.cycles_in_their_half, them.cycles_in_their_half)),
            ("shots", count(shots_of(side).count() as u32)),
            ("shots_on_target", count(shots_of(side).filter(|shot| shot.on_target).count() as u32)),
            ("shot_distance_m", mean(shots_of(side).map(|shot| shot.distance_m).collect())),
            ("saves", count(saves.count() as u32)),
            ("catches", count(us.catches)),
            ("passes", count(completed + lost_by(LossKind::Pass))),
            ("passes_completed", count(completed)),
            ("pass_completion", share(completed, lost_by(LossKind::Pass))),
            ("balls_lost", count(lost(&|_| true))),
            ("lost_by_pass", count(lost_by(LossKind::Pass))),
            ("lost_by_dribble", count(lost_by(LossKind::Dribble))),
            ("lost_by_tackle", count(lost_by(LossKind::Tackle))),
            ("lost_loose", count(lost_by(LossKind::Loose))),
            ("lost_in_own_third", count(lost(&|loss| loss.lost_x < -third))),
            ("lost_in_middle_third", count(lost(&|loss| loss.lost_x.abs() <= third))),
            ("lost_in_final_third", count(lost(&|loss| loss.lost_x > third))),
            ("tackles", count(us.tackles)),
            ("tackles_won", count(us.tackles_won)),
            ("offsides", calls(&[Offside])),
            ("fouls", calls(&[FoulCharge, FoulPush, FoulMultipleAttack, FoulBallOut])),
            ("faults", calls(&[BackPass, FreeKickFault, CatchFault, IllegalDefense])),
            ("yellow_cards", cards(us.yellow_cards)),
            ("red_cards", cards(us.red_cards)),
            ("corners", calls(&[CornerKick])),
            ("kick_ins", calls(&[KickIn])),
            ("goal_kicks", calls(&[GoalKick])),
            ("free_kicks", calls(&[FreeKick, IndirectFreeKick])),
            ("penalty_kicks", calls(&[PenaltyKick])),
            ("stamina", state_mean(&self.stamina.stamina)),
            ("tired", state_mean(&self.stamina.tiredness)),
            ("interception_delay", mean(self.alertness.interception_delay[side.index()])),
            ("ball_age", state_mean(&self.alertness.ball_age)),
            ("opponents_age", state_mean(&self.alertness.opponents_age)),
            (
                "expected_goals",
                Figure::Mean(Some(shots_of(side).fold(0.0, |sum, shot| sum + shot.chance))),
            ),
            ("threat", Figure::Mean(Some(self.threat.0[side.index()]))),
            (
                "standing_offside",
                Figure::Mean(
                    (us.cycles_in_possession > 0).then(|| {
                        f64::from(us.standing_offside) / f64::from(us.cycles_in_possession)
                    }),
                ),
            ),
        ]
    }
}
