//! Counting what happens in a match, frame by frame.

use std::collections::HashMap;

use reasm_rules::logs::{Frame, PlayerFlags, RcgReader, RcgVersion};
use reasm_rules::protocol::{PlayMode, ServerParams, Side};

use super::alertness::Alertness;
use super::flow::Flow;
use super::stamina::StaminaWatch;
use super::threat::Threat;
use super::touch::{Touch, TouchKind, starts_tackle};

/// One team's counts, apart from those that follow from the events and the calls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub cycles_in_possession: u32,
    pub cycles_in_their_half: u32,
    /// Over its cycles in possession, the players who stood in an offside position.
    pub standing_offside: u32,
    pub tackles: u32,
    pub tackles_won: u32,
    pub catches: u32,
    pub yellow_cards: u32,
    pub red_cards: u32,
}

/// Watches a match, from a log or as it is played.
#[derive(Default)]
pub struct Observer {
    pub(super) server: ServerParams,
    /// What the frames came through, which limits the figures.
    pub(super) version: RcgVersion,
    pub(super) last: Option<Frame>,
    pub(super) flow: Flow,
    pub(super) counts: [Counts; 2],
    /// How often each mode was called.
    pub(super) calls: HashMap<PlayMode, u32>,
    pub(super) stamina: StaminaWatch,
    pub(super) alertness: Alertness,
    pub(super) threat: Threat,
    in_shoot_out: bool,
}

impl Observer {
    pub fn new(server: &ServerParams) -> Self {
        Self { server: server.clone(), ..Self::default() }
    }

    /// For the frames of this log. A figure that its version cannot give is reported as unknown.
    pub fn of_log(log: &RcgReader) -> Self {
        Self { version: log.version(), ..Self::new(&log.params().server) }
    }

    /// The side that touched the ball last, if any has since the last whistle.
    pub fn owner(&self) -> Option<Side> {
        self.flow.owner()
    }

    /// By both teams so far. It falls again when a pass is called offside.
    pub fn passes_completed(&self) -> u32 {
        self.flow.passes_completed.iter().sum()
    }

    /// Takes the next frame, and gives the touch that led to it.
    pub fn watch(&mut self, frame: &Frame) -> Option<Touch> {
        self.in_shoot_out |= matches!(frame.mode, PlayMode::PenaltySetup(_));
        let before = self.last.replace(frame.clone());
        if self.in_shoot_out {
            return None;
        }
        if before.as_ref().is_none_or(|before| before.time != frame.time) {
            self.stamina.watch(frame, &self.server);
        }
        self.threat.watch(frame);
        let before = before?;
        let touch = Touch::between(&before, frame, self.owner()).filter(|touch| match frame.mode {
            // A foul does not win the ball, and nobody gains it by standing against a dead one.
            PlayMode::FoulCharge(_) | PlayMode::FoulPush(_) => false,
            _ => touch.kind != TouchKind::Body || before.mode == PlayMode::PlayOn,
        });
        if let Some(touch) = touch {
            self.flow.touch(touch, &before, frame, &self.server);
            let counts = &mut self.counts[touch.side.index()];
            counts.tackles_won += u32::from(touch.kind == TouchKind::Tackle);
            counts.catches += u32::from(touch.kind == TouchKind::Catch);
        }
        if frame.mode != before.mode {
            self.flow.whistle(&before, frame);
            // A goalie's kick after its catch is no award.
            let is_caught = touch.is_some_and(|touch| touch.kind == TouchKind::Catch);
            let is_kick =
                matches!(frame.mode, PlayMode::FreeKick(_) | PlayMode::IndirectFreeKick(_));
            *self.calls.entry(frame.mode).or_default() += u32::from(!(is_caught && is_kick));
        }
        self.count_players(&before, frame);
        self.alertness.watch(&before, frame, touch, &self.server);
        if frame.mode == PlayMode::PlayOn {
            for side in Side::BOTH {
                let has_ball = self.owner() == Some(side);
                let counts = &mut self.counts[side.index()];
                counts.cycles_in_possession += u32::from(has_ball);
                counts.standing_offside += if has_ball { standing_offside(frame, side) } else { 0 };
                counts.cycles_in_their_half += u32::from(frame.ball.position.x * side.sign() > 0.0);
            }
        }
        touch
    }

    fn count_players(&mut self, before: &Frame, after: &Frame) {
        for (earlier, player) in before.players.iter().zip(&after.players) {
            let (counts, new_flags) =
                (&mut self.counts[player.side.index()], player.flags - earlier.flags);
            counts.tackles += u32::from(starts_tackle(earlier, player));
            counts.yellow_cards += u32::from(new_flags.contains(PlayerFlags::YELLOW_CARD));
            counts.red_cards += u32::from(new_flags.contains(PlayerFlags::RED_CARD));
        }
    }
}

/// How many of a side's players are beyond the halfway line, the ball and all opponents but one.
fn standing_offside(frame: &Frame, side: Side) -> u32 {
    let depths = |of: Side| {
        frame.playing().filter(move |it| it.side == of).map(|it| it.position.x * side.sign())
    };
    let [_, second_last] = depths(side.other())
        .fold([0.0; 2], |[last, second]: [f64; 2], x| [last.max(x), second.max(last.min(x))]);
    let line = second_last.max(frame.ball.position.x * side.sign());
    depths(side).filter(|x| *x > line).count() as u32
}
