//! The processes of one game, from the server's start to its end.

use std::time::{Duration, Instant};

use super::keeper::Kept;
use super::lookout::Lookout;
use super::ports::Ports;
use super::workshop::Workshop;
use super::{Entrant, Host, Trouble};
use crate::lab::series::{Cancel, Fixture};
use crate::protocol::{Side, TEAM_SIZE};

const POLL: Duration = Duration::from_millis(50);
/// A team may leave this long before the server does, and ours this long after it.
const PARTING: Duration = Duration::from_secs(10);
/// A server whose logs have not grown for this long is stuck.
const STALL: Duration = Duration::from_secs(120);

pub struct Session<'a> {
    host: &'a Host,
    cancel: &'a Cancel,
    server: Kept,
    /// Left, then right.
    teams: Vec<Kept>,
}

impl<'a> Session<'a> {
    /// Runs a game until the server ends. Gives the side of a team that ended well before it.
    pub fn run(
        host: &'a Host,
        fixture: Fixture,
        workshop: &Workshop,
        cancel: &'a Cancel,
    ) -> Result<Option<Side>, Trouble> {
        let ports = Ports::reserve()?;
        let server = host.start_server(fixture, &ports, workshop)?;
        let mut session = Self { host, cancel, server, teams: Vec::new() };
        let mut lookout = Lookout::new(ports.player)?;
        session.await_server(&mut lookout)?;
        // The server gives the left half to the team that comes first.
        for side in Side::BOTH {
            session.teams.push(host.start_team(fixture, side, &ports, workshop)?);
            session.await_team(side, &mut lookout)?;
        }
        let gone = session.await_end(workshop, lookout)?;

        // Our players need a moment to close their recordings.
        let ended = Instant::now();
        for side in Side::BOTH.into_iter().filter(|_| host.record && gone.is_none()) {
            let is_ours = matches!(host.entrant_on(fixture, side), Entrant::Ours { .. });
            while is_ours && !session.teams[side.index()].has_ended() && ended.elapsed() < PARTING {
                session.pause()?;
            }
        }
        Ok(gone)
    }

    fn await_server(&mut self, lookout: &mut Lookout) -> Result<(), Trouble> {
        let start = Instant::now();
        while !lookout.server_is_up() {
            self.before_kick_off(lookout)?;
            if start.elapsed() > self.host.connect_timeout {
                return Err(Trouble::Server(format!(
                    "did not answer within {:?}",
                    self.host.connect_timeout
                )));
            }
        }
        Ok(())
    }

    fn await_team(&mut self, side: Side, lookout: &mut Lookout) -> Result<(), Trouble> {
        let start = Instant::now();
        while lookout.players(side) < TEAM_SIZE {
            let when = if self.teams[side.index()].has_ended() {
                Some("before it ended".into())
            } else {
                (start.elapsed() > self.host.connect_timeout)
                    .then(|| format!("within {:?}", self.host.connect_timeout))
            };
            if let Some(when) = when {
                return Err(Trouble::Absent(
                    side,
                    match lookout.players(side) {
                        0 => format!("did not connect {when}"),
                        count => format!("connected only {count} of {TEAM_SIZE} players {when}"),
                    },
                ));
            }
            if side == Side::Right && self.teams[0].has_ended() {
                return Err(Trouble::Crashed(Side::Left, "ended before the kick-off".into()));
            }
            self.before_kick_off(lookout)?;
        }
        Ok(())
    }

    fn before_kick_off(&mut self, lookout: &mut Lookout) -> Result<(), Trouble> {
        self.pause()?;
        if self.server.has_ended() {
            return Err(Trouble::Server("ended before the kick-off".into()));
        }
        lookout.look();
        Ok(())
    }

    fn await_end(
        &mut self,
        workshop: &Workshop,
        lookout: Lookout,
    ) -> Result<Option<Side>, Trouble> {
        let mut lookout = Some(lookout);
        let (mut logged, mut grown) = (0, Instant::now());
        let mut gone: Option<(Side, Instant)> = None;
        while !self.server.has_ended() {
            self.pause()?;
            lookout.take_if(|lookout| {
                lookout.look();
                lookout.clock_has_started()
            });
            if gone.is_none() {
                let side = Side::BOTH.into_iter().find(|side| self.teams[side.index()].has_ended());
                gone = side.map(|side| (side, Instant::now()));
            }
            if let Some((side, _)) = gone.filter(|(_, since)| since.elapsed() > PARTING) {
                return Ok(Some(side));
            }
            let size = workshop.logged_bytes();
            if size != logged {
                (logged, grown) = (size, Instant::now());
            } else if grown.elapsed() > STALL {
                return Err(Trouble::Server(format!("logged nothing for {STALL:?}")));
            }
        }
        Ok(None)
    }

    fn pause(&self) -> Result<(), Trouble> {
        std::thread::sleep(POLL);
        Ok(self.cancel.check()?)
    }
}

impl Drop for Session<'_> {
    /// Lets all stop at the same time, before each is waited for.
    fn drop(&mut self) {
        self.server.stop();
        self.teams.iter_mut().for_each(Kept::stop);
    }
}
