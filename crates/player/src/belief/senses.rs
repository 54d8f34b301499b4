//! What a player was told in this step, kept as it came, for policies that read their own senses.

use reasm_rules::protocol::{Heard, Message, See, Speech, Unum};

#[derive(Clone, Debug, Default)]
pub struct Senses {
    /// Whether `see` is of this step.
    pub saw: bool,
    pub see: See,
    /// The teammate who was heard in this step, and what it said.
    pub heard: Option<(Unum, Speech)>,
}

impl Senses {
    pub(super) fn note(&mut self, message: &Message) {
        match message {
            Message::SenseBody(_) => (self.saw, self.heard) = (false, None),
            Message::See(see) => {
                self.saw = true;
                self.see.clone_from(see);
            }
            Message::Hear { heard: Heard::Teammate { unum, text, .. }, .. } => {
                self.heard = Some((*unum, text.clone()));
            }
            _ => {}
        }
    }
}
