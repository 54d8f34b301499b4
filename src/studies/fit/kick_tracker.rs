//! Following each kick of a match to its outcome.

use reasm_player::Brain;
use reasm_player::belief::Play;
use reasm_player::evaluate::{KickType, inputs};
use reasm_player::models::{Inputs, OF_KEEPING, OF_LOSING, OF_SUCCESS, Subject};
use reasm_rules::logs::Frame;
use reasm_rules::protocol::{Cycle, PlayMode, Side};

use crate::analysis::stats::{Touch, TouchKind};

/// A kick, with what its player knew.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub cycle: Cycle,
    pub side: Side,
    /// The model of its success.
    pub subject: Subject,
    pub success: Inputs<{ OF_SUCCESS.len() }>,
    /// `None` for a shot, after which nobody keeps the ball.
    pub keeping: Option<Inputs<{ OF_KEEPING.len() }>>,
    pub losing: Inputs<{ OF_LOSING.len() }>,
}

impl Attempt {
    /// The kick of a player's last decision, before its belief has moved on.
    pub fn of(brain: &Brain) -> Option<Self> {
        let (kick, world) = (brain.played()?, brain.world());
        if matches!(world.game.play, Play::Penalty { .. }) {
            return None;
        }
        let context = brain.playbook().context(world);
        let evaluator = context.situation.evaluator();
        Some(Self {
            cycle: world.cycle,
            side: world.identity.side,
            subject: kick.kind.subject()?,
            success: inputs::of_success(evaluator, kick),
            keeping: (kick.kind != KickType::Shot).then(|| inputs::of_keeping(evaluator, kick)),
            losing: inputs::of_losing(evaluator, kick),
        })
    }
}

#[derive(Clone, Debug)]
pub enum Consequence {
    /// With whether it came off.
    Kick(Box<Attempt>, bool),
    Goal(Cycle, Side),
}

/// What happened in one match, in order.
#[derive(Default)]
pub struct KickTracker {
    pub events: Vec<Consequence>,
    under_way: Option<Attempt>,
    last: Option<Frame>,
}

impl KickTracker {
    /// Takes in the next frame, and the kicks that were made in the step to it.
    pub fn watch(&mut self, frame: Frame, attempts: Vec<Attempt>) {
        if let Some(before) = self.last.take() {
            self.follow(&before, &frame, attempts);
        }
        self.last = Some(frame);
    }

    fn follow(&mut self, before: &Frame, frame: &Frame, attempts: Vec<Attempt>) {
        // Where both sides play the ball in one step, the kick under way has been spoilt.
        let rivals_touch = |side: Side| {
            let touch = Touch::between(before, frame, Some(side.other()))?;
            (touch.kind != TouchKind::Body).then_some(touch.side != side)
        };
        let played_on = self.under_way.as_ref().and_then(|attempt| {
            let decided_again = attempts.iter().any(|next| next.side == attempt.side);
            if decided_again { Some(true) } else { rivals_touch(attempt.side).map(|lost| !lost) }
        });
        if let Some(ours) = played_on {
            self.settle(|attempt| ours && attempt.subject != Subject::Shot);
        }
        for attempt in attempts {
            let spoilt = rivals_touch(attempt.side) == Some(true);
            self.under_way = Some(attempt);
            if spoilt {
                self.settle(|_| false);
            }
        }
        let has_scored = |side: &Side| frame.score()[side.index()] > before.score()[side.index()];
        if let Some(scorer) = Side::BOTH.into_iter().find(has_scored) {
            self.settle(|attempt| attempt.side == scorer);
            self.events.push(Consequence::Goal(frame.time, scorer));
        } else if frame.mode != before.mode {
            match frame.mode {
                PlayMode::PlayOn => {}
                // A log may leave out the break between the halves.
                PlayMode::BeforeKickOff | PlayMode::KickOff(_) | PlayMode::TimeOver => {
                    self.under_way = None
                }
                mode => self.settle(|attempt| {
                    attempt.subject != Subject::Shot
                        && mode == PlayMode::FoulCharge(attempt.side.other())
                }),
            }
        }
    }

    fn settle(&mut self, came_off: impl FnOnce(&Attempt) -> bool) {
        if let Some(attempt) = self.under_way.take() {
            let came_off = came_off(&attempt);
            self.events.push(Consequence::Kick(Box::new(attempt), came_off));
        }
    }
}
