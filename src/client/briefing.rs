//! What the server says only once, kept so that a gap in it shows and a fresh agent can be told.

use std::collections::BTreeMap;

use reasm_rules::protocol::{Cycle, Heard, Message, PlayerParams, RefereeCall, Side, Unum};

use super::link::Arrival;

/// A later message on a topic replaces an earlier one. They are retold in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Welcome,
    Server,
    Limits,
    Type(u8),
    Substitute { unum: Unum, ours: bool },
    Goalie(Side),
    SentOff(Side, Unum),
    Break(Cycle),
    ShootOut,
    Mode,
}

#[derive(Default)]
pub struct Briefing {
    texts: BTreeMap<Topic, String>,
    player_types: Option<i32>,
}

impl Briefing {
    pub fn note(&mut self, text: &str, message: &Message) {
        let topic = match *message {
            Message::Init { .. } | Message::CoachInit { .. } => Topic::Welcome,
            Message::ServerParams(_) => Topic::Server,
            Message::PlayerParams(ref limits) => {
                self.player_types = Some(limits.player_types);
                Topic::Limits
            }
            Message::PlayerType(ref kind) => Topic::Type(kind.id as u8),
            Message::ChangePlayerType { unum, player_type } => {
                Topic::Substitute { unum, ours: player_type.is_some() }
            }
            Message::NewGoalie { side, .. } => Topic::Goalie(side),
            Message::Reconnect { .. } => Topic::Mode,
            Message::Hear { cycle, heard: Heard::Referee(ref call) } => match *call {
                RefereeCall::Mode(_) | RefereeCall::Goal { .. } => Topic::Mode,
                RefereeCall::RedCard(side, unum) => Topic::SentOff(side, unum),
                RefereeCall::HalfTime | RefereeCall::TimeExtended => Topic::Break(cycle),
                RefereeCall::PenaltyOnField(_) => Topic::ShootOut,
                _ => return,
            },
            _ => return,
        };
        self.texts.insert(topic, text.to_owned());
    }

    /// Whether some of the parameters and player types were lost. With most of them missing, it is
    /// rather that this server sends no more.
    pub fn has_gaps(&self) -> bool {
        let types = self.player_types.unwrap_or(PlayerParams::default().player_types);
        let whole = usize::try_from(types).unwrap_or(0) + [Topic::Server, Topic::Limits].len();
        let told = self.texts.range(Topic::Server..=Topic::Type(u8::MAX)).count();
        whole / 2 < told && told < whole
    }

    pub fn retell(&self) -> impl DoubleEndedIterator<Item = Arrival> {
        self.texts.values().map(|text| Arrival::of(text.as_bytes()))
    }
}
