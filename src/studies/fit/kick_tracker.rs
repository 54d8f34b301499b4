//! Following each kick of a match to its outcome.

use reasm_player::Brain;
use reasm_player::belief::Play;
use reasm_player::evaluate::{KickType, inputs};
use reasm_player::models::{Keeping, Losing, Subject, Success};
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
    pub success: [f32; Success::COUNT],
    pub keeping: [f32; Keeping::COUNT],
    pub losing: [f32; Losing::COUNT],
}

impl Attempt {
    /// The kick of a player's last decision, before its belief has moved on.
    pub fn of(brain: &Brain) -> Option<Self> {
        let (kick, world) = (brain.played()?, brain.world());
        // Only with values of both sides is a clearance weighed as the other kicks are.
        let is_by_hand =
            kick.kind == KickType::Clearance && !brain.playbook().models.know_both_sides();
        if is_by_hand || matches!(world.game.play, Play::Penalty { .. }) {
            return None;
        }
        let context = brain.playbook().context(world);
        let evaluator = context.situation.evaluator();
        Some(Self {
            cycle: world.cycle,
            side: world.identity.side,
            subject: kick.kind.subject(),
            success: inputs::of_success(evaluator, kick),
            keeping: inputs::of_keeping(evaluator, kick),
            losing: inputs::of_losing(evaluator, kick),
        })
    }
}

#[derive(Clone, Debug)]
pub enum Consequence {
    /// With whether it came off, and the numbers of the frames before it and after its outcome.
    Kick(Box<Attempt>, bool, [usize; 2]),
    Goal(Cycle, Side),
}

/// What happened in one match, in order.
#[derive(Default)]
pub struct KickTracker {
    pub events: Vec<Consequence>,
    under_way: Option<Attempt>,
    /// The numbers of the frame before that kick, and of the newest.
    began: usize,
    frames: usize,
    last: Option<Frame>,
}

impl KickTracker {
    /// Takes in the next frame, and the kicks that were made in the step to it.
    pub fn watch(&mut self, frame: Frame, attempts: Vec<Attempt>) {
        if let Some(before) = self.last.take() {
            self.frames += 1;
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
            (self.under_way, self.began) = (Some(attempt), self.frames - 1);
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
            self.events.push(Consequence::Kick(
                Box::new(attempt),
                came_off,
                [self.began, self.frames],
            ));
        }
    }
}
