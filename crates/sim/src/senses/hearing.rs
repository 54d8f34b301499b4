//! Who hears what. Words are spoken in one cycle and heard at the start of the next.

use reasm_rules::protocol::{EarMode, Heard, Message, ServerParams, Side, Speech};

use super::body::truncated;
use crate::dice::Dice;
use crate::{Client, Field, Outbox, Player, PlayerId, quick};

/// One player's hearing of one team.
#[derive(Clone, Copy, Debug)]
struct Ear {
    /// Spent on each message heard in full, and regained every cycle.
    capacity: i32,
    complete: bool,
    partial: bool,
}

#[derive(Clone, Debug)]
struct Utterance {
    speaker: PlayerId,
    text: Speech,
    /// A bit for each player who was in earshot and listening.
    audience: u32,
}

#[derive(Clone, Debug)]
pub struct Hearing {
    /// For each listener, for the left team and for the right.
    ears: [[Ear; 2]; PlayerId::COUNT],
    spoken: Vec<Utterance>,
    /// For each team, the audiences of all that it has said.
    audiences: [u32; 2],
    /// From the trainer, for every player.
    announcements: Vec<Speech>,
    /// The utterances that compete for one ear.
    rivals: Vec<usize>,
}

impl Hearing {
    pub(super) fn new(server: &ServerParams) -> Self {
        let ear = Ear { capacity: server.hear_max, complete: true, partial: false };
        let ears = [[ear; 2]; PlayerId::COUNT];
        Self {
            ears,
            spoken: Vec::new(),
            audiences: [0; 2],
            announcements: Vec::new(),
            rivals: Vec::new(),
        }
    }

    /// Switches what a player hears of one side or of both, in one mode or in both.
    pub fn set_ear(&mut self, id: PlayerId, on: bool, side: Option<Side>, mode: Option<EarMode>) {
        for each in Side::BOTH.into_iter().filter(|&each| side.is_none_or(|side| side == each)) {
            let ear = &mut self.ears[id.index()][each.index()];
            if mode != Some(EarMode::Partial) {
                ear.complete = on;
            }
            if mode != Some(EarMode::Complete) {
                ear.partial = on;
            }
        }
    }

    pub fn say(&mut self, field: &Field, speaker: PlayerId, text: &str) {
        let (from, range) = (field[speaker].position, field.server.audio_cut_dist);
        let hears = |player: &&Player| {
            let ear = self.ears[player.id.index()][speaker.side().index()];
            (ear.complete || ear.partial)
                && (player.position - from).square_length() <= range * range
        };
        let audience = field.active().filter(hears).fold(0, |bits, p| bits | 1 << p.id.index());
        let audience = audience & !(1 << speaker.index());
        self.audiences[speaker.side().index()] |= audience;
        self.spoken.push(Utterance { speaker, text: text.into(), audience });
    }

    pub fn announce(&mut self, text: &str) {
        self.announcements.push(text.into());
    }

    pub(super) fn deliver(
        &mut self,
        field: &Field,
        listener: &Player,
        dice: &mut Dice,
        out: &mut impl Outbox,
    ) {
        let id = listener.id;
        let mut tell = |heard| {
            out.send(Client::Player(id), &Message::Hear { cycle: field.clock.cycle, heard })
        };
        for text in &self.announcements {
            tell(Heard::Coach { side: None, text: text.clone() });
        }
        for own in self.spoken.iter().filter(|said| said.speaker == id) {
            tell(Heard::Myself(own.text.clone()));
        }
        for side in Side::BOTH {
            let (ear, spoken) = (&mut self.ears[id.index()][side.index()], &self.spoken);
            let reaches = |said: &Utterance| {
                said.audience >> id.index() & 1 == 1 && said.speaker.side() == side
            };
            self.rivals.clear();
            if self.audiences[side.index()] >> id.index() & 1 == 0 {
                continue;
            }
            self.rivals.extend((0..spoken.len()).filter(|&index| reaches(&spoken[index])));
            let teammate = side == id.side();
            while !self.rivals.is_empty()
                && (ear.partial || ear.capacity >= field.server.hear_decay)
            {
                let heeded = |&index: &usize| Some(spoken[index].speaker) == listener.attention;
                let next = self.rivals.iter().position(heeded);
                let next = next.unwrap_or_else(|| dice.index(self.rivals.len()));
                let Utterance { speaker, text, .. } = &spoken[self.rivals.swap_remove(next)];
                if ear.capacity < field.server.hear_decay {
                    tell(Heard::Partial { teammate, unum: teammate.then(|| speaker.unum()) });
                } else if ear.complete {
                    ear.capacity -= field.server.hear_decay;
                    let bearing = quick::direction(field[*speaker].position - listener.position);
                    let (direction, text) = (truncated(listener.body.to(bearing)), text.clone());
                    tell(if teammate {
                        Heard::Teammate { direction, unum: speaker.unum(), text }
                    } else {
                        Heard::Opponent { direction, text }
                    });
                }
            }
        }
    }

    pub(super) fn end_cycle(&mut self, server: &ServerParams) {
        self.spoken.clear();
        self.audiences = [0; 2];
        self.announcements.clear();
        for ear in self.ears.as_flattened_mut() {
            ear.capacity = ear.capacity.saturating_add(server.hear_inc).min(server.hear_max);
        }
    }
}
