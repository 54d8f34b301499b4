//! Monitors: what they are shown, and what they may do.

use std::ops::RangeInclusive;

use super::frame_of;
use super::post::Peer;
use super::stadium::{ILLEGAL_FORM, Stadium, spoken_version};
use crate::geometry::Vector;
use crate::logs::Frame;
use crate::protocol::{Message, MonitorCommand, PlayMode};
use crate::sim::{Client, PlayerId, Refusal};

/// A monitor that vanishes never says so; past this number, the oldest makes room.
const MOST_MONITORS: usize = 16;

/// The protocols of monitors. The newer shows the focus point.
pub const MONITOR_VERSIONS: RangeInclusive<u32> = 4..=5;

/// Each monitor's address and protocol.
#[derive(Debug, Default)]
pub struct Monitors(Vec<(Peer, u32)>);

impl Monitors {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Stadium {
    pub(super) fn monitor_datagram(&mut self, from: Peer, text: &str) -> Result<(), Refusal> {
        let (simulator, post) = (&mut self.simulator, &mut self.post);
        let player = |side, unum| PlayerId::new(side, unum).ok_or(ILLEGAL_FORM);
        match text.parse().map_err(|_| ILLEGAL_FORM)? {
            MonitorCommand::Init { version } => return self.new_monitor(from, version),
            _ if self.monitors.0.iter().all(|monitor| monitor.0 != from) => {
                return Err(Refusal::Error("unknown_command"));
            }
            MonitorCommand::Bye => self.monitors.0.retain(|monitor| monitor.0 != from),
            MonitorCommand::KickOff => simulator.kick_off(post),
            MonitorCommand::Foul { at, side: None } => simulator.drop_ball(at, post),
            MonitorCommand::Foul { at, side: Some(side) } => {
                simulator.move_ball(at, Vector::zero());
                simulator.change_mode(PlayMode::FreeKick(side), post);
            }
            MonitorCommand::MovePlayer { side, unum, position, body } => {
                let still = Some(Vector::zero());
                simulator.move_player(player(side, unum)?, position, Some(body), still, post);
            }
            MonitorCommand::Discard { side, unum } => {
                self.see_off(Client::Player(player(side, unum)?))
            }
        }
        Ok(())
    }

    fn new_monitor(&mut self, from: Peer, version: f64) -> Result<(), Refusal> {
        let version = spoken_version(version, MONITOR_VERSIONS)?;
        self.monitors.0.retain(|monitor| monitor.0 != from);
        if self.monitors.0.len() == MOST_MONITORS {
            self.monitors.0.remove(0);
        }
        self.monitors.0.push((from, version));
        tracing::info!("a monitor joined from {}", from.address);

        let (rules, types) = (self.simulator.rules(), self.simulator.player_types());
        self.post.send_text(from, Message::ServerParams(rules.server.clone().into()));
        self.post.send_text(from, Message::PlayerParams(rules.player.clone().into()));
        for kind in types {
            self.post.send_text(from, Message::PlayerType(kind.clone().into()));
        }
        Ok(())
    }

    /// Sends every monitor the present state.
    pub fn show(&mut self) {
        if self.monitors.is_empty() {
            return;
        }
        let frame = frame_of(self.simulator.field());
        for &(peer, version) in &self.monitors.0 {
            self.post.send_text(peer, show(&frame, version));
        }
    }
}

fn show(frame: &Frame, version: u32) -> String {
    let mode_number =
        PlayMode::ALL.iter().position(|&mode| mode == frame.mode).map_or(0, |at| at + 1);
    let mut text = format!("(show {} (pm {mode_number}) (tm", frame.time);
    frame.print_teams(&mut text);
    text.push(')');
    frame.print_objects(&mut text, version == *MONITOR_VERSIONS.end());
    text + ")"
}
