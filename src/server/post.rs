//! Who is at which address, and the datagrams that wait to go there.

use std::net::SocketAddr;

use super::GameLog;
use crate::protocol::{InVersion, Message, Packer, RefereeCall, SenseBody};
use crate::sim::{Client, Clock, Outbox};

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

pub struct Post {
    pub guests: Vec<Guest>,
    pub outgoing: Vec<(Peer, Vec<u8>)>,
    pub log: Option<GameLog>,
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

    pub fn send_text(&mut self, to: Peer, text: impl std::fmt::Display) {
        let datagram = format!("{text}\0").into_bytes();
        let guest = self.guests.iter_mut().find(|guest| guest.peer == to);
        let packed = guest.and_then(|guest| Some(guest.packer.as_mut()?.pack(&datagram)));
        self.outgoing.push((to, packed.unwrap_or(datagram)));
    }
}

impl Outbox for Post {
    fn send(&mut self, to: Client, message: &Message) {
        let Some(guest) = self.guests.iter_mut().find(|guest| guest.client == to) else { return };
        if let Message::SenseBody(body) = message {
            guest.body.clone_from(body);
        }
        let text = InVersion { message, version: guest.version, body: &guest.body }.to_string();
        let peer = guest.peer;
        self.send_text(peer, text);
    }

    fn note_call(&mut self, at: Clock, call: &RefereeCall) {
        if let Some(log) = &mut self.log {
            log.call(at, call);
        }
    }
}
