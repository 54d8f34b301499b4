//! Halves, extra time and the final whistle.

use reasm_base::geometry::Point;
use reasm_rules::protocol::{Cycle, PlayMode, RefereeCall, ServerParams, Side};

use super::{Referee, stops_the_clock};
use crate::Field;
use crate::field::count;

/// The lengths of a match's parts, in cycles.
#[derive(Clone, Copy, Debug)]
pub struct Periods {
    half: Cycle,
    extra_half: Cycle,
    normal_halves: u32,
    extra_halves: u32,
}

impl Periods {
    pub fn of(server: &ServerParams) -> Self {
        let cycles = |seconds: i32| {
            libm::round(f64::from(seconds) * 1000.0 / f64::from(server.simulator_step)) as Cycle
        };
        Self {
            half: cycles(server.half_time),
            extra_half: cycles(server.extra_half_time),
            normal_halves: count(server.nr_normal_halfs),
            extra_halves: count(server.nr_extra_halfs),
        }
    }

    /// Whether the clock ever ends a half.
    pub fn are_timed(self) -> bool {
        self.half > 0
    }

    /// The cycle at which so many halves are over.
    fn end_of(self, halves: u32) -> Cycle {
        let normal = halves.min(self.normal_halves);
        let extra = self.extra_half.saturating_mul(halves - normal);
        self.half.saturating_mul(normal).saturating_add(extra)
    }

    pub fn normal_time(self) -> Cycle {
        self.end_of(self.normal_halves)
    }

    /// Normal and extra time.
    pub fn full_time(self) -> Cycle {
        self.end_of(self.normal_halves + self.extra_halves)
    }
}

impl Referee {
    pub(super) fn keep_time(&mut self, field: &mut Field) {
        let (periods, cycle) = (Periods::of(&field.server), field.clock.cycle);
        let paused = matches!(field.mode, PlayMode::BeforeKickOff | PlayMode::TimeOver);
        if paused || stops_the_clock(field.mode) || !periods.are_timed() {
            return;
        }
        let [left, right] = field.score();
        let half_is_over = cycle >= periods.end_of(self.halves_played + 1);
        if cycle >= periods.full_time() {
            if left != right || !field.server.penalty_shoot_outs {
                self.end_match(field, RefereeCall::TimeUp);
            }
        } else if cycle < periods.normal_time() {
            if half_is_over {
                self.end_half(field, RefereeCall::HalfTime);
            }
        } else if field.squads.iter().any(|squad| squad.name.is_none()) {
            self.end_match(field, RefereeCall::TimeUpWithoutATeam);
        } else if left != right
            && (field.server.golden_goal || self.halves_played < periods.normal_halves)
        {
            self.end_match(field, RefereeCall::TimeUp);
        } else if half_is_over {
            self.end_half(field, RefereeCall::TimeExtended);
        }
    }

    fn end_match(&mut self, field: &mut Field, call: RefereeCall) {
        field.announce(call);
        self.set_mode(field, PlayMode::TimeOver);
    }

    fn end_half(&mut self, field: &mut Field, call: RefereeCall) {
        let periods = Periods::of(&field.server);
        self.halves_played += 1;
        field.announce(call);
        self.award(field, PlayMode::BeforeKickOff, Some(self.kicks_off()), Point::origin());
        // A pause may have carried the clock past the end of the half.
        field.clock.cycle = periods.end_of(self.halves_played);
        if self.halves_played == periods.normal_halves {
            let capacity = field.server.stamina_capacity;
            field.active_mut().for_each(|player| player.stamina.capacity = capacity);
        }
        field.wind.force = -field.wind.force;
        self.line_up_for_kick_off(field);
    }

    fn kicks_off(&self) -> Side {
        Side::BOTH[self.halves_played as usize % 2]
    }

    pub fn start_half(&mut self, field: &mut Field) {
        if field.server.keepaway {
            return self.set_mode(field, PlayMode::PlayOn);
        }
        let side = self.kicks_off();
        self.award(field, PlayMode::KickOff(side), Some(side), Point::origin());
    }

    /// Sets the clock, as if the halves before that cycle had been played.
    pub fn set_clock(&mut self, field: &mut Field, cycle: Cycle) {
        let periods = Periods::of(&field.server);
        let halves = 1..periods.normal_halves + periods.extra_halves;
        self.halves_played =
            halves.take_while(|&half| periods.end_of(half) <= cycle).count() as u32;
        field.clock = crate::Clock { cycle, stoppage: 0 };
    }
}
