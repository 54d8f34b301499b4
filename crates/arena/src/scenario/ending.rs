//! The things that can end a trial, by the names that scenario files give them.

use reasm_base::geometry::Area;
use reasm_rules::protocol::{PlayMode, RefereeCall, Side, Unum};
use reasm_sim::{Field, PlayerId};

/// For suggestions; `_r` goes wherever `_l` does.
pub(super) const EXAMPLES: [&str; 16] = [
    "goal_l",
    "goal_r",
    "kick_l",
    "kick_r",
    "kick_l_9",
    "stoppage",
    "timeout",
    "goalie_catch_ball_l",
    "offside_l",
    "kick_in_l",
    "corner_kick_l",
    "goal_kick_l",
    "free_kick_l",
    "foul_charge_l",
    "penalty_score_l",
    "penalty_miss_l",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ending {
    Goal(Side),
    Call(RefereeCall),
    /// A kick or tackle that moves the ball, by anybody of a side or by one number.
    Kick(Side, Option<Unum>),
    /// Any call that stops play.
    Stoppage,
    Timeout,
}

/// One step of a trial.
pub(super) struct Moment<'a> {
    pub field: &'a Field,
    pub calls: &'a [RefereeCall],
    pub is_last: bool,
}

impl Ending {
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        let words: Vec<_> = name.split('_').collect();
        let by_one = |side, unum: &str| PlayerId::new(Side::from_name(side)?, unum.parse().ok()?);
        match (&words[..], RefereeCall::from_name(&name)) {
            (["stoppage"], _) => Some(Self::Stoppage),
            (["timeout"], _) => Some(Self::Timeout),
            (["goal", side], _) => Side::from_name(side).map(Self::Goal),
            (["kick", side], _) => Some(Self::Kick(Side::from_name(side)?, None)),
            (["kick", side, unum], RefereeCall::Other(_)) => {
                by_one(side, unum).map(|id| Self::Kick(id.side(), Some(id.unum())))
            }
            (_, RefereeCall::Other(_)) => None,
            (_, call) => Some(Self::Call(call)),
        }
    }

    /// The name of what happened, if this did.
    fn happened(&self, moment: &Moment) -> Option<String> {
        let mut calls = moment.calls.iter();
        let call = match *self {
            Self::Timeout => return moment.is_last.then(|| "timeout".into()),
            Self::Kick(side, unum) => {
                let mut team = moment.field.team(side);
                let kicker =
                    team.find(|p| p.marks.struck_ball && unum.is_none_or(|n| n == p.id.unum()))?;
                return Some(format!("kick_{side}_{}", kicker.id.unum()));
            }
            Self::Goal(scorer) => {
                calls.find(|call| matches!(call, RefereeCall::Goal { side, .. } if *side == scorer))
            }
            Self::Call(ref wanted) => calls.find(|call| *call == wanted),
            Self::Stoppage => calls.find(|call| stops_play(call)),
        };
        Some(match call? {
            RefereeCall::Goal { side, .. } => format!("goal_{side}"),
            call => call.to_string(),
        })
    }
}

fn stops_play(call: &RefereeCall) -> bool {
    use PlayMode::{PenaltyReady, PenaltyTaken, PlayOn};
    !matches!(call, RefereeCall::Mode(PlayOn | PenaltyReady(_) | PenaltyTaken(_)))
}

impl Condition {
    /// The name of what fulfils the condition, if anything does.
    pub(super) fn met(&self, moment: &Moment) -> Option<String> {
        match self.ball_within {
            Some(area) if !area.contains_inclusive(moment.field.ball.position) => None,
            Some(_) if self.on.is_empty() => Some("ball_within".into()),
            _ => self.on.iter().find_map(|event| event.happened(moment)),
        }
    }
}

/// Holds in a cycle with one of the events, if any is named, and the ball in the area, if one is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Condition {
    pub on: Vec<Ending>,
    pub ball_within: Option<Area>,
}
