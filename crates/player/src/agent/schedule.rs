//! When in a cycle a player decides.

use std::time::Duration;

use reasm_rules::protocol::{Cycle, SenseBody, ServerParams};

/// The share of a cycle for which a player waits for its teammates' words when no `see` is due.
/// The server sends them straight after the last player's `sense_body`.
const HEAR_WAIT: f64 = 0.1;
/// The share of a cycle by which a `see` may be late before the player decides without it.
const SEE_PATIENCE: f64 = 0.4;
/// The share of a cycle after which a command might not reach the server in time.
const LAST_CALL: f64 = 0.75;

/// Follows the server's cycles, stoppage cycles included, and allows one decision in each.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    waits: Option<Waits>,
    cycle: Option<Cycle>,
    /// The server's own counter: a `see` comes when it reaches the view's period.
    cycles_since_see: u32,
    undecided: bool,
    decide_at: Option<Duration>,
}

/// How long after `sense_body` a player decides at the latest.
#[derive(Clone, Copy, Debug)]
struct Waits {
    for_words: Duration,
    for_see: Duration,
}

impl Schedule {
    pub fn new(server: &ServerParams) -> Self {
        let mut schedule = Self::default();
        schedule.configure(server);
        schedule
    }

    /// In synch mode nothing is timed: `think` ends each cycle's messages.
    pub fn configure(&mut self, server: &ServerParams) {
        let milliseconds = |value: i32| Duration::from_millis(value.max(0).unsigned_abs().into());
        let step = milliseconds(server.simulator_step);
        let for_see = milliseconds(server.synch_see_offset) + step.mul_f64(SEE_PATIENCE);
        self.waits = (!server.synch_mode).then_some(Waits {
            for_words: step.mul_f64(HEAR_WAIT),
            for_see: for_see.min(step.mul_f64(LAST_CALL)),
        });
    }

    /// Whether a message of this cycle has been overtaken by a later one.
    pub fn is_over(&self, cycle: Cycle) -> bool {
        self.cycle.is_some_and(|current| cycle < current)
    }

    /// A half that ran over, because play had stopped at its end, puts the clock back.
    pub fn set_clock(&mut self, cycle: Cycle) {
        self.cycle = self.cycle.map(|current| current.min(cycle));
    }

    /// Opens a cycle, and gives the number of cycles that passed without a decision.
    pub fn open_cycle(&mut self, now: Duration, body: &SenseBody) -> u32 {
        let lost = self.cycle.map_or(0, |last| body.cycle.saturating_sub(last).saturating_sub(1));
        let missed = lost + u32::from(self.undecided);
        self.cycle = Some(body.cycle);
        self.undecided = true;

        let period = body.view_width.period();
        if lost > 0 {
            self.cycles_since_see = (self.cycles_since_see + lost % period) % period;
        }
        self.cycles_since_see += 1;
        let see_is_due = self.cycles_since_see >= period;
        if see_is_due {
            self.cycles_since_see = 0;
        }
        self.decide_at =
            self.waits.map(|waits| now + if see_is_due { waits.for_see } else { waits.for_words });
        missed
    }

    /// A `see` is the last message of its cycle. The decision still waits for a wake-up, so that
    /// a driver can first deliver whatever has piled up behind it.
    pub fn saw(&mut self, now: Duration) {
        self.cycles_since_see = 0;
        self.decide_at = self.decide_at.map(|deadline| deadline.min(now));
    }

    pub fn decide_at(&self) -> Option<Duration> {
        self.decide_at
    }

    /// True once in each cycle.
    pub fn take_turn(&mut self) -> bool {
        self.decide_at = None;
        std::mem::take(&mut self.undecided)
    }
}

#[cfg(test)]
mod tests {
    use reasm_rules::protocol::ViewWidth;
    use reasm_rules::protocol::ViewWidth::{Narrow, Normal, Wide};

    use super::*;

    fn body(cycle: Cycle, view_width: ViewWidth) -> SenseBody {
        SenseBody { cycle, view_width, ..SenseBody::default() }
    }

    fn wait_ms(schedule: &mut Schedule, cycle: Cycle, width: ViewWidth) -> Option<u128> {
        schedule.open_cycle(Duration::ZERO, &body(cycle, width));
        schedule.decide_at().map(|at| at.as_millis())
    }

    #[test]
    fn a_see_is_awaited_when_the_servers_counter_reaches_the_period() {
        let mut schedule = Schedule::new(&ServerParams::default());
        let widths = [Normal, Normal, Wide, Wide, Wide, Wide, Narrow, Narrow, Wide, Normal];
        let waits = widths.map(|width| wait_ms(&mut schedule, 0, width).unwrap());
        assert_eq!(waits, [10, 40, 10, 10, 40, 10, 40, 40, 10, 40]);
    }

    #[test]
    fn a_see_ends_the_wait_and_corrects_the_counter() {
        let mut schedule = Schedule::new(&ServerParams::default());
        assert_eq!(wait_ms(&mut schedule, 1, Normal), Some(10));
        schedule.saw(Duration::from_millis(2));
        assert_eq!(schedule.decide_at(), Some(Duration::from_millis(2)));
        assert!(schedule.take_turn());
        schedule.saw(Duration::from_millis(3));
        assert_eq!((schedule.decide_at(), schedule.take_turn()), (None, false));
        assert_eq!(wait_ms(&mut schedule, 2, Normal), Some(10));
    }

    #[test]
    fn lost_and_undecided_cycles_are_missed() {
        let mut schedule = Schedule::new(&ServerParams::default());
        assert_eq!(schedule.open_cycle(Duration::ZERO, &body(7, Normal)), 0);
        assert_eq!(schedule.open_cycle(Duration::ZERO, &body(7, Normal)), 1);
        schedule.take_turn();
        assert_eq!(schedule.open_cycle(Duration::ZERO, &body(11, Normal)), 3);
        assert_eq!(schedule.decide_at(), Some(Duration::from_millis(40)));
        assert!(schedule.is_over(10) && !schedule.is_over(11));
    }

    #[test]
    fn synch_mode_sets_no_alarm() {
        let mut schedule = Schedule::new(&ServerParams { synch_mode: true, ..Default::default() });
        assert_eq!(wait_ms(&mut schedule, 1, Narrow), None);
        schedule.saw(Duration::ZERO);
        assert_eq!((schedule.decide_at(), schedule.take_turn()), (None, true));
    }
}
