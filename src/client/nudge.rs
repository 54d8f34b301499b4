//! When a silence in synch mode is taken for a lost `think` or `done`.

use std::time::Duration;

use tokio::time::Instant;

const PAUSE: Duration = Duration::from_millis(50);

/// It takes two pauses in a row. One may have been a teammate deciding on the same thread, whose
/// `done` has only just let the server go on.
pub struct Nudge {
    pause_began: Instant,
    is_second_pause: bool,
}

impl Nudge {
    /// A silence that begins now.
    pub fn new(now: Instant) -> Self {
        Self { pause_began: now, is_second_pause: false }
    }

    pub fn alarm(&self) -> Instant {
        self.pause_began + PAUSE
    }

    pub fn is_due(&mut self, now: Instant) -> bool {
        if now < self.alarm() {
            return false;
        }
        let is_due = self.is_second_pause;
        *self = Self { pause_began: now, is_second_pause: !is_due };
        is_due
    }
}
