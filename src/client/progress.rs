//! What a session itself needs to know of the match.

use reasm_rules::protocol::{Heard, Message, PlayMode, RefereeCall, Side, Unum};

use super::report::Ending;

/// The cycles after a welcome by which all of the briefing has come that ever will.
const BRIEFING_CYCLES: u32 = 3;

#[derive(Default)]
pub struct Progress {
    /// A player's side and number; a coach has none.
    pub shirt: Option<(Side, Unum)>,
    pub ending: Option<Ending>,
    /// Whether the server is in synch mode.
    pub is_synch: bool,
    /// A `think` is held back until the socket is empty, as a later cycle may have made it stale.
    pub think_waits: bool,
    pub has_kicked_off: bool,
    cycles_since_welcome: u32,
}

impl Progress {
    pub fn follow(&mut self, message: &Message) {
        match *message {
            Message::Init { side, unum, mode } => {
                self.shirt.get_or_insert((side, unum));
                self.enter(mode);
            }
            Message::Reconnect { mode, .. } => {
                self.cycles_since_welcome = 0;
                self.enter(mode);
            }
            Message::ServerParams(ref server) => self.is_synch = server.synch_mode,
            Message::Think => (self.is_synch, self.think_waits) = (true, true),
            Message::SenseBody(ref body) => {
                self.think_waits = false;
                self.has_kicked_off |= body.cycle > 0;
                self.cycles_since_welcome += 1;
            }
            Message::SeeGlobal(_) => self.think_waits = false,
            Message::Hear { heard: Heard::Referee(ref call), .. } => match *call {
                RefereeCall::Mode(mode) => self.enter(mode),
                RefereeCall::RedCard(side, unum) if self.shirt == Some((side, unum)) => {
                    self.ending = Some(Ending::SentOff);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn enter(&mut self, mode: PlayMode) {
        self.has_kicked_off |= mode != PlayMode::BeforeKickOff;
        if mode == PlayMode::TimeOver {
            self.ending = Some(Ending::TimeOver);
        }
    }

    /// The number of a player that has had its briefing, and can still leave for a moment at no cost.
    pub fn idle_player(&self) -> Option<Unum> {
        let is_idle = !self.has_kicked_off && self.cycles_since_welcome >= BRIEFING_CYCLES;
        self.shirt.filter(|_| is_idle).map(|(_, unum)| unum)
    }
}
