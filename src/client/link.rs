//! One agent's socket.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use reasm_rules::protocol::{LONGEST_DATAGRAM, Message, Packer, See, unpacked};
use tokio::io::Interest;
use tokio::net::UdpSocket;

use super::batch::{Batch, SLOT_BYTES};

/// The server's answer to an `init` or `reconnect` from a client that it has admitted already.
pub const REPEATED_INIT: &str = "only_init_allowed_on_init_port";
/// The most datagrams that are put aside during a handshake: the briefing, and seconds of play.
const LONGEST_BACKLOG: usize = 256;

pub struct Link {
    socket: UdpSocket,
    /// The server's public port, which takes `init` and `reconnect`.
    pub lobby: SocketAddr,
    batch: Batch,
    spares: Spares,
    /// What is received before the socket is read again.
    pub backlog: VecDeque<Arrival>,
    /// Set once the server expects compressed commands.
    pub packer: Option<Packer>,
}

/// The memory of an arrival that has been dealt with, which the next one takes over.
#[derive(Default)]
struct Spares {
    text: String,
    see: See,
}

/// A datagram's text, and what it means or why it means nothing.
pub struct Arrival {
    pub text: String,
    pub message: Result<Message, String>,
    pub was_compressed: bool,
}

impl Link {
    pub async fn open(lobby: SocketAddr) -> io::Result<Self> {
        let local: IpAddr = match lobby.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self {
            socket: UdpSocket::bind((local, 0)).await?,
            lobby,
            batch: Batch::new(),
            spares: Spares::default(),
            backlog: VecDeque::new(),
            packer: None,
        })
    }

    /// From now on talks with this port alone.
    pub async fn tie(&self, port: SocketAddr) -> io::Result<()> {
        self.socket.connect(port).await
    }

    /// Listens to any port again. The server knows a client by its address, so that is kept.
    pub async fn untie(&mut self) -> io::Result<()> {
        let address = self.socket.local_addr()?;
        // The old socket must close before its address is free.
        self.socket = UdpSocket::bind((address.ip(), 0)).await?;
        self.socket = UdpSocket::bind(address).await?;
        Ok(())
    }

    pub fn put_aside(&mut self, arrival: Arrival) {
        if self.backlog.len() < LONGEST_BACKLOG {
            self.backlog.push_back(arrival);
        }
    }

    /// Waits for the socket's next datagram, and tells its sender.
    pub async fn receive_from(&mut self) -> io::Result<(Arrival, SocketAddr)> {
        let mut buffer = vec![0; SLOT_BYTES];
        let (length, sender) = self.socket.recv_from(&mut buffer).await?;
        Ok((Arrival::of(&buffer[..length]), sender))
    }

    /// Waits until a datagram or an error may be there.
    pub async fn readable(&self) -> io::Result<()> {
        if !(self.backlog.is_empty() && self.batch.is_empty()) {
            return Ok(());
        }
        let ready = self.socket.ready(Interest::READABLE | Interest::ERROR).await?;
        if ready.is_error() {
            let pending = || self.socket.take_error()?.ok_or(io::ErrorKind::WouldBlock.into());
            return self.socket.try_io(Interest::ERROR, pending).map_or(Ok(()), Err);
        }
        Ok(())
    }

    /// Whether nothing at all waits to be read.
    pub fn is_quiet(&self) -> bool {
        self.backlog.is_empty() && self.batch.is_empty() && self.socket.try_peek_sender().is_err()
    }

    /// The next datagram, if one is waiting.
    pub fn try_receive(&mut self) -> io::Result<Option<Arrival>> {
        if let Some(arrival) = self.backlog.pop_front() {
            return Ok(Some(arrival));
        }
        if self.batch.is_empty() {
            unless_blocked(
                self.socket.try_io(Interest::READABLE, || self.batch.fill(&self.socket)),
            )?;
        }
        Ok(self.batch.take().map(|datagram| Arrival::reusing(datagram, &mut self.spares)))
    }

    /// Reads the socket even if the runtime, which has not run meanwhile, believes it empty.
    pub fn look_again(&mut self) -> io::Result<()> {
        if self.batch.is_empty() { unless_blocked(self.batch.fill(&self.socket)) } else { Ok(()) }
    }

    pub fn recycle(&mut self, arrival: Arrival) {
        self.spares.text = arrival.text;
        if let Ok(Message::See(see)) = arrival.message {
            self.spares.see = see;
        }
    }

    /// Sends to the port that the link is tied to.
    pub async fn send(&mut self, text: &str) -> io::Result<()> {
        let terminated = &mut self.spares.text;
        terminated.clear();
        terminated.extend([text, "\0"]);
        match &mut self.packer {
            Some(packer) => self.socket.send(&packer.pack(terminated.as_bytes())).await,
            None => self.socket.send(terminated.as_bytes()).await,
        }
        .map(drop)
    }

    /// Sends plain text while the link is not tied.
    pub async fn send_to(&self, port: SocketAddr, text: &str) -> io::Result<()> {
        self.socket.send_to(format!("{text}\0").as_bytes(), port).await.map(drop)
    }
}

fn unless_blocked(read: io::Result<()>) -> io::Result<()> {
    read.or_else(
        |error| if error.kind() == io::ErrorKind::WouldBlock { Ok(()) } else { Err(error) },
    )
}

impl Arrival {
    pub fn of(datagram: &[u8]) -> Self {
        Self::reusing(datagram, &mut Spares::default())
    }

    fn reusing(datagram: &[u8], spares: &mut Spares) -> Self {
        let (bytes, mut text) = (unpacked(datagram), std::mem::take(&mut spares.text));
        // The strict check is much the quicker.
        let whole =
            str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Cow::from);
        text.clear();
        text.push_str(whole.trim_end_matches(['\0', '\n']));
        let message = if bytes.len() > LONGEST_DATAGRAM {
            Err(format!("it is longer than {LONGEST_DATAGRAM} bytes"))
        } else {
            Message::parse_reusing(&text, &mut spares.see).map_err(|error| error.to_string())
        };
        Self { text, message, was_compressed: matches!(bytes, Cow::Owned(_)) }
    }
}

impl From<Message> for Arrival {
    fn from(message: Message) -> Self {
        Self { text: message.to_string(), message: Ok(message), was_compressed: false }
    }
}
