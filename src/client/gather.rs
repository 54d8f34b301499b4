//! Lets a cycle's datagrams pile up, so that they are read in one go.
//!
//! The server sends each player four or five datagrams in a burst of a few milliseconds, and no player
//! can decide before the last. Waking for each one costs more CPU time than the decisions do. So the
//! first player of a process stops the whole thread when its cycle opens.

use std::time::Duration;

/// In real time, a burst is waited out for this share of a cycle.
const SHARE_OF_CYCLE: f64 = 0.03;
/// In synch mode the server waits for us, so the pause follows the length of its bursts, by this
/// factor in each cycle and within these bounds.
const STEP: f64 = 1.05;
const SHORTEST: Duration = Duration::from_micros(20);
const LONGEST: Duration = Duration::from_millis(5);
/// If the burst has not ended then, up to so many pauses of that fraction of the first follow.
const FURTHER_PAUSES: u32 = 4;

#[derive(Clone, Copy)]
pub struct Gather {
    in_real_time: Duration,
    in_synch: Duration,
}

impl Gather {
    pub fn new(simulator_step_ms: i32) -> Self {
        let cycle = Duration::from_millis(simulator_step_ms.unsigned_abs().into());
        Self { in_real_time: cycle.mul_f64(SHARE_OF_CYCLE).min(LONGEST), in_synch: SHORTEST }
    }

    /// The pauses to take, one after the other, until the burst has ended.
    pub fn pauses(self, is_synch: bool) -> impl Iterator<Item = Duration> {
        let (first, further) =
            if is_synch { (self.in_synch, FURTHER_PAUSES) } else { (self.in_real_time, 0) };
        std::iter::once(first).chain((0..further).map(move |_| first / FURTHER_PAUSES))
    }

    /// Takes in how many pauses a burst has needed.
    pub fn learn(&mut self, pauses: u32) {
        let factor = if pauses <= 1 { STEP.recip() } else { STEP };
        self.in_synch = self.in_synch.mul_f64(factor).clamp(SHORTEST, LONGEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_in_synch_mode_settles_on_the_length_of_the_servers_bursts() {
        let mut gather = Gather::new(100);
        let first_us = |gather: Gather| gather.pauses(true).next().unwrap().as_secs_f64() * 1e6;
        for burst_us in [2000.0, 100.0] {
            for _ in 0..200 {
                gather.learn(if first_us(gather) >= burst_us { 1 } else { 2 });
            }
            assert!((first_us(gather) / burst_us - 1.0).abs() < 0.06);
        }
        assert_eq!(Vec::from_iter(gather.pauses(false)), [Duration::from_millis(3)]);
    }
}
