//! Stamina, effort, recovery and capacity.

use crate::protocol::{PlayerType, ServerParams};

/// A player's reserves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamina {
    /// What dashes spend.
    pub level: f64,
    /// The factor on dash power. It drops while the level is low, and comes back.
    pub effort: f64,
    /// The factor on regained stamina. It drops while the level is low, until half time.
    pub recovery: f64,
    /// All that can still be regained in this half.
    pub capacity: f64,
}

impl Stamina {
    /// The reserves at the start of a half.
    pub fn fresh(server: &ServerParams, kind: &PlayerType) -> Self {
        Self {
            level: server.stamina_max,
            effort: kind.effort_max,
            recovery: 1.0,
            capacity: server.stamina_capacity,
        }
    }

    /// The reserves after a cycle in which so much was spent.
    #[inline]
    pub fn after_cycle(self, server: &ServerParams, kind: &PlayerType, spent: f64) -> Self {
        let Self { mut effort, mut recovery, mut capacity, .. } = self;
        let level = (self.level - spent).max(0.0);
        if level <= server.recover_dec_thr * server.stamina_max {
            recovery = (recovery - server.recover_dec).max(server.recover_min);
        }
        if level <= server.effort_dec_thr * server.stamina_max {
            effort = (effort - server.effort_dec).max(kind.effort_min);
        }
        if level >= server.effort_inc_thr * server.stamina_max && effort < kind.effort_max {
            effort = (effort + server.effort_inc).min(kind.effort_max);
        }
        let mut regained = (recovery * kind.stamina_inc_max).min(server.stamina_max - level);
        // A negative capacity in the parameters means that there is no limit.
        if server.stamina_capacity >= 0.0 {
            regained = regained.min(capacity);
            capacity -= regained;
        }
        Self { level: level + regained, effort, recovery, capacity }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_low_costs_effort_and_recovery() {
        let (server, kind) = (ServerParams::default(), PlayerType::default());
        let low = Stamina { level: 2450.0, ..Stamina::fresh(&server, &kind) };
        let next = low.after_cycle(&server, &kind, 100.0);
        assert_eq!((next.effort, next.recovery), (0.995, 0.998));
        assert!((next.level - (2350.0 + 0.998 * 45.0)).abs() < 1e-9);
        assert_eq!(low.after_cycle(&server, &kind, 0.0).recovery, 1.0);
    }
}
