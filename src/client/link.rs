//! One agent's socket, and the handshake that ties it to the port that answers.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use tokio::net::{UdpSocket, lookup_host};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::ClientError;
use crate::protocol::{LONGEST_DATAGRAM, Message};

/// How long an `init` may go unanswered before it is sent again.
const RETRY: Duration = Duration::from_millis(500);
/// The server's answer to an `init` that was sent again although the first had arrived.
pub const REPEATED_INIT: &str = "only_init_allowed_on_init_port";
/// Its answer to a coach whose players have not joined yet.
const NO_TEAM_YET: &str = "no_such_team";

pub struct Link {
    socket: UdpSocket,
    /// One byte more than the longest datagram, so that a longer one shows.
    buffer: Vec<u8>,
}

/// A datagram's text, and what it means or why it means nothing.
pub struct Arrival {
    pub text: String,
    pub message: Result<Message, String>,
}

impl Link {
    /// Sends `init` until it is answered, and gives the link and the answer.
    pub async fn join(
        host: &str,
        port: u16,
        init: &str,
        patience: Duration,
    ) -> Result<(Self, Arrival), ClientError> {
        let start = Instant::now();
        // The server knows a client by its address, so each attempt must come from the same one.
        let mut links: Vec<(SocketAddr, Self)> = Vec::new();
        for attempt in 0.. {
            let deadline = Instant::now() + RETRY;
            let outcome = match resolve(host, port, attempt).await {
                Ok(address) => {
                    let known = links.iter().position(|link| link.0 == address);
                    let place = known.unwrap_or(links.len());
                    if known.is_none() {
                        links.push((address, Self::open(address).await?));
                    }
                    match timeout_at(deadline, links[place].1.ask(address, init)).await {
                        Ok(Ok(Ok(answer))) => return Ok((links.swap_remove(place).1, answer)),
                        Ok(Ok(Err(reason))) if reason != NO_TEAM_YET => {
                            return Err(ClientError::Refused(reason));
                        }
                        Ok(Ok(Err(_))) => "no player of the team has joined".to_owned(),
                        Ok(Err(error)) => error.to_string(),
                        Err(_) => "no answer".to_owned(),
                    }
                }
                Err(error) => error.to_string(),
            };
            if start.elapsed() >= patience {
                let (host, seconds) = (host.to_owned(), patience.as_secs());
                return Err(ClientError::NoServer { host, port, seconds, outcome });
            }
            if attempt == 0 {
                tracing::info!("waiting for the server at {host}, port {port}: {outcome}");
            }
            sleep_until(deadline).await;
        }
        unreachable!("the attempts never run out")
    }

    async fn open(server: SocketAddr) -> io::Result<Self> {
        let local: IpAddr = match server.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(Self {
            socket: UdpSocket::bind((local, 0)).await?,
            buffer: vec![0; LONGEST_DATAGRAM + 1],
        })
    }

    /// The server's welcome, or its reason for a refusal.
    async fn ask(&mut self, server: SocketAddr, init: &str) -> io::Result<Result<Arrival, String>> {
        self.socket.send_to(format!("{init}\0").as_bytes(), server).await?;
        loop {
            let (length, sender) = self.socket.recv_from(&mut self.buffer).await?;
            let arrival = Arrival::of(&self.buffer[..length]);
            match arrival.message {
                Ok(Message::Init { .. } | Message::CoachInit { .. }) => {
                    self.socket.connect(sender).await?;
                    return Ok(Ok(arrival));
                }
                Ok(Message::Error(reason)) if reason != REPEATED_INIT => return Ok(Err(reason)),
                Ok(_) => {}
                Err(cause) => tracing::warn!("skipped a datagram: {cause}"),
            }
        }
    }

    /// Waits until a datagram or an error may be there.
    pub async fn readable(&self) -> io::Result<()> {
        let ready =
            self.socket.ready(tokio::io::Interest::READABLE | tokio::io::Interest::ERROR).await?;
        if ready.is_error() {
            let pending = || self.socket.take_error()?.ok_or(io::ErrorKind::WouldBlock.into());
            return self.socket.try_io(tokio::io::Interest::ERROR, pending).map_or(Ok(()), Err);
        }
        Ok(())
    }

    /// The next datagram, if one is waiting.
    pub fn try_receive(&mut self) -> io::Result<Option<Arrival>> {
        match self.socket.try_recv(&mut self.buffer) {
            Ok(length) => Ok(Some(Arrival::of(&self.buffer[..length]))),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub async fn send(&self, text: &str) -> io::Result<()> {
        self.socket.send(&[text.as_bytes(), b"\0"].concat()).await.map(drop)
    }
}

/// The host's addresses take turns, IPv4 first, as rcssserver listens on nothing else.
async fn resolve(host: &str, port: u16, attempt: usize) -> io::Result<SocketAddr> {
    let host = host.trim_start_matches('[').trim_end_matches(']');
    let mut addresses: Vec<_> = lookup_host((host, port)).await?.collect();
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let address = addresses.iter().cycle().nth(attempt).copied();
    address.ok_or_else(|| io::Error::other("the name has no address"))
}

impl Arrival {
    fn of(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes).trim_end_matches(['\0', '\n']).to_owned();
        let message = if bytes.len() > LONGEST_DATAGRAM {
            Err(format!("it is longer than {LONGEST_DATAGRAM} bytes"))
        } else {
            text.parse::<Message>().map_err(|error| error.to_string())
        };
        Self { text, message }
    }
}
