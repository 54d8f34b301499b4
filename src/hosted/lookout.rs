//! Watching the players arrive, as a monitor does.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use reasm_rules::logs::{Frame, read_show};
use reasm_rules::protocol::{LONGEST_DATAGRAM, PlayMode, Side};

use super::agreed::Reported;

/// How long a greeting may go unanswered before it is sent again.
const GREETING_PERIOD: Duration = Duration::from_millis(250);

/// A monitor's connection to a server on this machine. It is to be dropped just after the kick-off:
/// rcssserver slows down for monitors, but crashes if one leaves while a coach changes a player type.
pub struct Lookout {
    socket: UdpSocket,
    port: u16,
    greeted: Option<Instant>,
    /// The address that answered, once the server is up.
    server: Option<SocketAddr>,
    frame: Frame,
    pub reported: Reported,
}

impl Lookout {
    pub fn new(socket: UdpSocket, port: u16) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            port,
            greeted: None,
            server: None,
            frame: Frame::default(),
            reported: Reported::default(),
        })
    }

    /// Takes in what the server has sent since the last look.
    pub fn look(&mut self) {
        let mut datagram = [0; LONGEST_DATAGRAM];
        while let Ok((length, sender)) = self.socket.recv_from(&mut datagram) {
            self.server.get_or_insert(sender);
            let mut frame = Frame::default();
            let text = String::from_utf8_lossy(&datagram[..length]);
            match read_show(&text, &mut frame) {
                Ok(()) => self.frame = frame,
                Err(_) => self.reported.hear(text.trim_end_matches('\0')),
            }
        }
        if self.server.is_none() && self.greeted.is_none_or(|time| time.elapsed() > GREETING_PERIOD)
        {
            self.greeted = Some(Instant::now());
            // A greeting that is lost is sent again.
            let _ =
                self.socket.send_to(b"(dispinit version 4)\0", (Ipv4Addr::LOCALHOST, self.port));
        }
    }

    pub fn server_is_up(&self) -> bool {
        self.reported.is_complete()
    }

    /// Presses a monitor's kick-off button.
    pub fn kick_off(&self) {
        if let Some(server) = self.server.filter(|_| self.frame.mode == PlayMode::BeforeKickOff) {
            // If this is lost, it is sent again.
            let _ = self.socket.send_to(b"(dispstart)\0", server);
        }
    }

    pub fn clock_has_started(&self) -> bool {
        self.frame.time > 0
    }

    pub fn players(&self, side: Side) -> usize {
        self.frame.playing().filter(|player| player.side == side).count()
    }
}

impl Drop for Lookout {
    fn drop(&mut self) {
        if let Some(server) = self.server {
            // If this is lost, the server notices the closed port.
            let _ = self.socket.send_to(b"(dispbye)\0", server);
        }
    }
}
