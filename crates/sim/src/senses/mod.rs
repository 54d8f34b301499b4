//! What clients are told of the field, and when.

mod body;
mod hearing;
mod overview;
mod sight;

pub(super) use hearing::Hearing;
pub(super) use overview::global_view;
use reasm_rules::protocol::{Message, See, ServerParams, ViewWidth};
use sight::{Eyes, Scenery};

use super::dice::{Dice, Stream};
use super::{Client, Field, Outbox, Player, PlayerId};

/// Every player's sensors.
#[derive(Clone, Debug)]
pub(super) struct Senses {
    pub hearing: Hearing,
    pub eyes: [Eyes; PlayerId::COUNT],
    /// The players to whom nothing is sent, because nobody would read it.
    pub unread: [bool; PlayerId::COUNT],
    scenery: Scenery,
    /// The one buffer that every `see` is written to.
    see: Message,
    dice: Dice,
}

impl Senses {
    pub fn new(field: &Field, seed: u64) -> Self {
        Self {
            hearing: Hearing::new(&field.server),
            eyes: Default::default(),
            unread: Default::default(),
            scenery: Scenery::new(&field.server),
            see: Message::See(See::default()),
            dice: Dice::new(seed, Stream::Senses),
        }
    }

    pub fn send_body(field: &Field, id: PlayerId, out: &mut impl Outbox) {
        out.send(Client::Player(id), &Message::SenseBody(body::sense(field, &field[id])));
    }

    /// What opens a player's cycle: `sense_body`, `fullstate`, what was said, and a `see` if due.
    pub fn open_cycle(&mut self, field: &Field, out: &mut impl Outbox) {
        let full_state = [field.server.fullstate_l, field.server.fullstate_r];
        for player in field.active() {
            if self.unread[player.id.index()] {
                continue;
            }
            Self::send_body(field, player.id, out);
            if full_state[player.side().index()] {
                let state = Box::new(overview::full_state(field, player.side()));
                out.send(Client::Player(player.id), &Message::FullState(state));
            }
            self.hearing.deliver(field, player, &mut self.dice, out);
            if player.synch_see {
                self.tick_eyes(field, player.id, player.view_width.period(), out);
            }
        }
        self.hearing.end_cycle(&field.server);
    }

    /// A tick of the timer on which players see until they ask for `synch_see`.
    pub fn tick_view_timer(&mut self, field: &Field, out: &mut impl Outbox) {
        for player in field.active().filter(|player| !player.synch_see) {
            let ticks = match player.view_width {
                ViewWidth::Narrow => 2,
                ViewWidth::Normal => 4,
                ViewWidth::Wide => 8,
            };
            self.tick_eyes(field, player.id, ticks, out);
        }
    }

    fn tick_eyes(&mut self, field: &Field, id: PlayerId, period: u32, out: &mut impl Outbox) {
        let eyes = &mut self.eyes[id.index()];
        let due = eyes.is_due(period);
        eyes.tick(due);
        if due && let Message::See(see) = &mut self.see {
            self.scenery.look(field, &field[id], *eyes, &mut self.dice, see);
            out.send(Client::Player(id), &self.see);
        }
    }
}

/// The eyes of one player of protocol 18 or later, apart from any match.
pub struct Onlooker {
    eyes: Eyes,
    scenery: Scenery,
    see: See,
    dice: Dice,
}

impl Onlooker {
    pub fn new(server: &ServerParams) -> Self {
        let eyes = Eyes { modern: true, ..Eyes::default() };
        Self {
            eyes,
            scenery: Scenery::new(server),
            see: See::default(),
            dice: Dice::new(0, Stream::Senses),
        }
    }

    pub fn see_gaussian(&mut self) {
        self.eyes.gaussian = true;
    }

    /// What the player is sent as this cycle opens, if a `see` is due.
    pub fn glance(&mut self, field: &Field, id: PlayerId) -> Option<&See> {
        let me = Player { synch_see: true, ..field[id].clone() };
        self.eyes.is_due(me.view_width.period()).then(|| {
            self.scenery.look(field, &me, self.eyes, &mut self.dice, &mut self.see);
            &self.see
        })
    }

    /// Moves the timer on by a cycle in which the player did or did not see.
    pub fn pass_cycle(&mut self, saw: bool) {
        self.eyes.tick(saw);
    }
}
