//! The processes of one game, from the server's start to its end.

use std::time::{Duration, Instant};

use reasm_rules::protocol::{Side, TEAM_SIZE};
use reasm_sim::Rules;

use super::game_folder::GameFolder;
use super::launch::Venue;
use super::lookout::Lookout;
use super::network::Network;
use super::ports::Ports;
use super::supervisor::Supervised;
use super::{Entrant, Host, Trouble};
use crate::series::{Cancel, Fixture};

const POLL: Duration = Duration::from_millis(50);
/// A team may leave this long before the server does, and ours this long after it.
const PARTING: Duration = Duration::from_secs(10);
/// A server whose logs have not grown for this long is stuck.
const STALL: Duration = Duration::from_secs(120);
/// Over twice what a step takes in both logs together, in the wordiest format.
const MOST_BYTES_PER_STEP: u64 = 32 << 10;
/// Room for the stoppages of the shortest match.
const SPARE_STEPS: u64 = 3000;
const PRIVATE_NETWORK: &str =
    " (a team that runs in a container or on another machine needs --open-network)";

pub struct Session<'a> {
    host: &'a Host,
    cancel: &'a Cancel,
    server: Supervised,
    /// Left, then right.
    teams: Vec<Supervised>,
}

impl<'a> Session<'a> {
    /// Runs a game until the server ends. Gives the side of a team that ended well before it.
    pub fn run(
        host: &'a Host,
        fixture: Fixture,
        folder: &GameFolder,
        cancel: &'a Cancel,
    ) -> Result<Option<Side>, Trouble> {
        let network =
            if host.open_network { Network::open() } else { Network::private(&host.reasm) }?;
        let venue = Venue { fixture, network, ports: Ports::reserve()?, folder };
        let server = host.start_server(&venue)?;
        let mut session = Self { host, cancel, server, teams: Vec::new() };
        let mut lookout = Lookout::new(venue.network.socket.try_clone()?, venue.ports.player)?;
        session.await_server(&mut lookout)?;
        if let Err(what) = host.agreed.check(&lookout.reported) {
            return Err(Trouble::Fatal(anyhow::anyhow!("the server {what}")));
        }
        // The server gives the left half to the team that comes first.
        for side in Side::BOTH {
            session.teams.push(host.start_team(&venue, side)?);
            match session.await_team(side, &mut lookout) {
                Err(Trouble::Absent(side, what)) if venue.network.holder().is_some() => {
                    return Err(Trouble::Absent(side, what + PRIVATE_NETWORK));
                }
                arrived => arrived?,
            }
        }
        session.await_kick_off(lookout)?;
        let gone = session.await_end(folder)?;

        // Our players need a moment to close their recordings.
        let ended = Instant::now();
        for side in
            Side::BOTH.into_iter().filter(|_| folder.recordings().is_some() && gone.is_none())
        {
            let is_ours = matches!(host.entrant_on(fixture, side), Entrant::Ours { .. });
            while is_ours && !session.teams[side.index()].has_ended() && ended.elapsed() < PARTING {
                session.pause()?;
            }
        }
        Ok(gone)
    }

    fn await_server(&mut self, lookout: &mut Lookout) -> Result<(), Trouble> {
        let (start, timeout) = (Instant::now(), self.host.connect_timeout);
        while !lookout.server_is_up() {
            self.before_kick_off(lookout)?;
            if start.elapsed() > timeout {
                return Err(Trouble::Server(format!("did not answer within {timeout:?}")));
            }
        }
        Ok(())
    }

    fn await_team(&mut self, side: Side, lookout: &mut Lookout) -> Result<(), Trouble> {
        let (start, timeout) = (Instant::now(), self.host.connect_timeout);
        while lookout.players(side) < TEAM_SIZE {
            let has_ended = self.teams[side.index()].has_ended();
            if has_ended || start.elapsed() > timeout {
                let when =
                    if has_ended { "before it ended" } else { &format!("within {timeout:?}") };
                let what = match lookout.players(side) {
                    0 => format!("did not connect {when}"),
                    count => format!("connected only {count} of {TEAM_SIZE} players {when}"),
                };
                return Err(Trouble::Absent(side, what));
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

    fn await_kick_off(&mut self, mut lookout: Lookout) -> Result<(), Trouble> {
        let (start, rules) = (Instant::now(), &self.host.agreed.rules);
        let step_ms = u64::from(rules.server.simulator_step.unsigned_abs());
        let wait =
            Duration::from_millis(step_ms * u64::from(rules.server.kick_off_wait.unsigned_abs()));
        while !lookout.clock_has_started() && !self.server.has_ended() {
            if self.teams.iter_mut().any(Supervised::has_ended) {
                break;
            }
            // rcssserver kicks off by itself only if there is time to play, so not for a shoot-out alone.
            if rules.full_time() == 0 && start.elapsed() > wait {
                lookout.kick_off();
            }
            if start.elapsed() > wait + STALL {
                return Err(Trouble::Server(format!("did not kick off within {:?}", wait + STALL)));
            }
            self.pause()?;
            lookout.look();
        }
        Ok(())
    }

    /// The logs either stop growing or outgrow any match, so this wait ends too.
    fn await_end(&mut self, folder: &GameFolder) -> Result<Option<Side>, Trouble> {
        let most_bytes = most_steps(&self.host.agreed.rules).saturating_mul(MOST_BYTES_PER_STEP);
        let (mut logged, mut grown) = (0, Instant::now());
        let mut gone: Option<(Side, Instant)> = None;
        while !self.server.has_ended() {
            self.pause()?;
            if gone.is_none() {
                let side = Side::BOTH.into_iter().find(|side| self.teams[side.index()].has_ended());
                gone = side.map(|side| (side, Instant::now()));
            }
            if let Some((side, _)) = gone.filter(|(_, since)| since.elapsed() > PARTING) {
                return Ok(Some(side));
            }
            let size = folder.logged_bytes();
            if size > most_bytes {
                return Err(Trouble::Server("played on far beyond the length of a match".into()));
            } else if size != logged {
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

/// More steps than a match under these rules can take, with its stoppages and its shoot-out.
fn most_steps(rules: &Rules) -> u64 {
    let (server, count) = (&rules.server, |value: i32| u64::from(value.unsigned_abs()));
    let waits = [
        server.pen_before_setup_wait,
        server.pen_setup_wait,
        server.pen_ready_wait,
        server.pen_taken_wait,
    ];
    let kicks = 2 * (count(server.pen_nr_kicks) + count(server.pen_max_extra_kicks));
    let shoot_out = kicks.saturating_mul(waits.map(count).iter().sum());
    let halves = count(server.nr_normal_halfs) + count(server.nr_extra_halfs);
    let kick_offs = halves.saturating_mul(count(server.kick_off_wait));
    (2 * u64::from(rules.full_time()) + SPARE_STEPS)
        .saturating_add(shoot_out)
        .saturating_add(kick_offs)
}

impl Drop for Session<'_> {
    /// Lets all stop at the same time, before each is waited for.
    fn drop(&mut self) {
        self.server.stop();
        self.teams.iter_mut().for_each(Supervised::stop);
    }
}
