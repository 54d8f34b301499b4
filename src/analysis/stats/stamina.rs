//! Each player's stamina over a match.

use reasm_rules::logs::Frame;
use reasm_rules::protocol::{Cycle, ServerParams, Side, Unum};
use serde::Serialize;

use super::events::side_name;
use crate::analysis::Estimate;

/// The length of the periods over which stamina is averaged: twelve to a match.
const PERIOD_CYCLES: Cycle = 500;

/// Every figure is none where the log holds no stamina.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PlayerStamina {
    #[serde(serialize_with = "side_name")]
    pub side: Side,
    pub unum: Unum,
    /// The mean of each period in which it played.
    pub stamina: Option<Vec<f64>>,
    pub lowest_stamina: Option<f64>,
    /// The least that was left of its capacity; none where the log knows no capacity.
    pub lowest_capacity: Option<f64>,
    /// Cycles spent below the level at which recovery suffers.
    pub tired_cycles: Option<u32>,
    #[serde(skip)]
    period: (Cycle, Estimate),
}

#[derive(Default)]
pub struct StaminaWatch {
    /// In the order of a frame's players.
    pub players: Vec<PlayerStamina>,
    pub stamina: [Estimate; 2],
    /// 1 for each cycle of a tired player, 0 for the others.
    pub tiredness: [Estimate; 2],
}

impl StaminaWatch {
    /// Takes one frame for each cycle.
    pub fn watch(&mut self, frame: &Frame, server: &ServerParams) {
        let period = frame.time.saturating_sub(1) / PERIOD_CYCLES;
        for shown in frame.playing() {
            let (side, unum) = (shown.side, shown.unum);
            let found = self
                .players
                .binary_search_by_key(&(side, unum), |player| (player.side, player.unum));
            let place = found.unwrap_or_else(|place| {
                self.players.insert(place, PlayerStamina::unknown(side, unum));
                place
            });
            let player = &mut self.players[place];
            let means = player.stamina.get_or_insert_default();
            if player.period.0 == period {
                means.pop();
            } else {
                player.period = (period, Estimate::default());
            }
            player.period.1.add(shown.stamina);
            means.extend(player.period.1.mean().map(f64::round));
            let lowest = player.lowest_stamina.get_or_insert(f64::INFINITY);
            *lowest = lowest.min(shown.stamina);
            if shown.stamina_capacity >= 0.0 {
                let lowest = player.lowest_capacity.get_or_insert(f64::INFINITY);
                *lowest = lowest.min(shown.stamina_capacity);
            }
            let is_tired = shown.stamina <= server.recover_dec_thr * server.stamina_max;
            *player.tired_cycles.get_or_insert(0) += u32::from(is_tired);
            self.stamina[side.index()].add(shown.stamina);
            self.tiredness[side.index()].add(is_tired.into());
        }
    }
}

impl PlayerStamina {
    pub fn unknown(side: Side, unum: Unum) -> Self {
        Self { side, unum, ..Self::default() }
    }
}
