//! The three ports. Each client is answered from the port that it wrote to, so publishing those
//! three is all that a container needs.

use std::io;
use std::net::{IpAddr, SocketAddr};

use reasm_rules::protocol::{LONGEST_DATAGRAM, ServerParams};
use tokio::net::UdpSocket;

use super::post::{Peer, Port};

/// The ports, bound and not yet served.
pub struct Listeners(Vec<std::net::UdpSocket>);

impl Listeners {
    /// Binds the three ports of `server`. For a port of 0 it takes a free one, and writes it back.
    pub fn bind(host: IpAddr, server: &mut ServerParams) -> io::Result<Self> {
        let bind = |port: &mut i32| {
            let number =
                u16::try_from(*port).map_err(|_| io::Error::other(format!("{port} is no port")))?;
            let address = SocketAddr::new(host, number);
            let socket = std::net::UdpSocket::bind(address).map_err(|cause| {
                io::Error::new(cause.kind(), format!("cannot listen on {address}: {cause}"))
            })?;
            socket.set_nonblocking(true)?;
            *port = socket.local_addr()?.port().into();
            Ok(socket)
        };
        let ports = [&mut server.port, &mut server.coach_port, &mut server.olcoach_port];
        ports.into_iter().map(bind).collect::<io::Result<_>>().map(Self)
    }
}

pub struct Sockets {
    sockets: Vec<UdpSocket>,
    buffer: Vec<u8>,
}

impl Sockets {
    pub fn new(listeners: Listeners) -> io::Result<Self> {
        let sockets =
            listeners.0.into_iter().map(UdpSocket::from_std).collect::<io::Result<_>>()?;
        Ok(Self { sockets, buffer: vec![0; LONGEST_DATAGRAM] })
    }

    /// The next datagram on any port, cut to the longest that is legal.
    pub async fn receive(&mut self) -> (Peer, &[u8]) {
        loop {
            let port = tokio::select! {
                _ = self.sockets[0].readable() => Port::Players,
                _ = self.sockets[1].readable() => Port::Trainer,
                _ = self.sockets[2].readable() => Port::Coaches,
            };
            match self.sockets[port as usize].try_recv_from(&mut self.buffer) {
                Ok((length, address)) => return (Peer { port, address }, &self.buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => tracing::warn!("cannot receive: {error}"),
            }
        }
    }

    /// One client that cannot be reached stops nobody else.
    pub async fn send(&self, to: Peer, datagram: &[u8]) {
        if let Err(error) = self.sockets[to.port as usize].send_to(datagram, to.address).await {
            tracing::debug!("cannot send to {}: {error}", to.address);
        }
    }
}
