//! Who is at which address, and the datagrams that wait to go there.

use std::fmt;
use std::net::SocketAddr;

use reasm_rules::protocol::{Cycle, InVersion, Message, Packer, Recipient, RefereeCall, SenseBody};
use reasm_sim::{Client, Clock, Outbox};

use crate::records::GameLog;

/// The first protocol whose clients are told of a new goalie.
const NEW_GOALIE_VERSION: u32 = 16;

/// One of the server's three ports. Monitors share the players'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Players,
    Trainer,
    Coaches,
}

/// The far end of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    pub port: Port,
    pub address: SocketAddr,
}

/// A player, coach or trainer that has joined.
pub struct Guest {
    pub client: Client,
    pub peer: Peer,
    pub version: u32,
    /// Whether synch mode is waiting for its `done`.
    pub thinking: bool,
    /// The cycles in a row in which that `done` never came.
    pub overdue_cycles: u32,
    /// Set once it has asked for compression.
    pub packer: Option<Packer>,
    body: SenseBody,
}

/// A monitor that has joined.
pub struct Monitor {
    pub peer: Peer,
    pub version: u32,
    pub packer: Option<Packer>,
}

#[derive(Default)]
pub struct Post {
    pub guests: Vec<Guest>,
    pub monitors: Vec<Monitor>,
    pub outgoing: Vec<(Peer, Vec<u8>)>,
    pub log: Option<GameLog>,
    /// The referee's, since the last step.
    pub calls: Vec<RefereeCall>,
}

impl Post {
    /// Ties a client to an address, in place of any that it had.
    pub fn admit(&mut self, client: Client, peer: Peer, version: u32) {
        self.dismiss(client);
        let body = SenseBody::default();
        self.guests.push(Guest {
            client,
            peer,
            version,
            thinking: false,
            overdue_cycles: 0,
            packer: None,
            body,
        });
    }

    pub fn dismiss(&mut self, client: Client) {
        self.guests.retain(|guest| guest.client != client);
    }

    pub fn client_at(&self, peer: Peer) -> Option<Client> {
        self.guests.iter().find(|guest| guest.peer == peer).map(|guest| guest.client)
    }

    pub fn guest(&mut self, client: Client) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| guest.client == client)
    }

    pub fn has_monitor_at(&self, peer: Peer) -> bool {
        self.monitors.iter().any(|monitor| monitor.peer == peer)
    }

    /// The compression of the guest or monitor at an address.
    pub fn packer_at(&mut self, peer: Peer) -> Option<&mut Option<Packer>> {
        let guests = self.guests.iter_mut().map(|guest| (guest.peer, &mut guest.packer));
        let monitors = self.monitors.iter_mut().map(|monitor| (monitor.peer, &mut monitor.packer));
        guests.chain(monitors).find(|(at, _)| *at == peer).map(|(_, packer)| packer)
    }

    pub fn send_text(&mut self, to: Peer, text: impl fmt::Display) {
        let datagram = format!("{text}\0").into_bytes();
        let packed = self.packer_at(to).and_then(|packer| Some(packer.as_mut()?.pack(&datagram)));
        self.outgoing.push((to, packed.unwrap_or(datagram)));
    }

    /// Sends an `ok`, a warning or an error. A monitor gets it on its message board.
    pub fn answer(&mut self, to: Peer, cycle: Cycle, answer: impl fmt::Display) {
        if self.has_monitor_at(to) {
            self.send_text(to, format_args!("(msg {cycle} 1 \"{answer}\")"));
        } else {
            self.send_text(to, answer);
        }
    }
}

impl Outbox for Post {
    fn send(&mut self, to: Client, message: &Message) {
        let Some(guest) = self.guests.iter_mut().find(|guest| guest.client == to) else { return };
        match message {
            Message::SenseBody(body) => guest.body.clone_from(body),
            Message::NewGoalie { .. } if guest.version < NEW_GOALIE_VERSION => return,
            _ => {}
        }
        let to = match to {
            Client::Player(id) => Recipient::Player(id.side(), id.unum()),
            Client::Coach(_) => Recipient::Coach,
            Client::Trainer => Recipient::Trainer,
        };
        let text = InVersion { message, to, version: guest.version, body: &guest.body }.to_string();
        let peer = guest.peer;
        self.send_text(peer, text);
    }

    fn tell_monitors(&mut self, cycle: Cycle, line: fmt::Arguments<'_>) {
        for index in 0..self.monitors.len() {
            self.answer(self.monitors[index].peer, cycle, line);
        }
    }

    fn note_call(&mut self, at: Clock, call: &RefereeCall) {
        self.calls.push(call.clone());
        if let Some(log) = &mut self.log {
            log.call(at, call);
        }
    }
}
