//! Monitors: what they are shown, and what they may do.

use std::ops::RangeInclusive;

use reasm_base::geometry::Vector;
use reasm_rules::logs::{Frame, RcgVersion};
use reasm_rules::protocol::{CommandError, Message, MonitorCommand, PlayMode, Side, Unum};
use reasm_sim::{Client, PlayerId, Refusal, frame_of};

use super::post::{Monitor, Peer};
use super::stadium::{Stadium, spoken_version};

/// A monitor that vanishes never says so; past this number, the oldest makes room.
const MOST_MONITORS: usize = 16;

/// The protocols of monitors. The newer shows the focus point.
pub const MONITOR_VERSIONS: RangeInclusive<u32> = 4..=5;

impl Stadium {
    pub(super) fn monitor_datagram(&mut self, from: Peer, text: &str) -> Result<(), Refusal> {
        let (simulator, post) = (&mut self.simulator, &mut self.post);
        let command = match text.parse() {
            Ok(MonitorCommand::Init { version }) => return self.new_monitor(from, version),
            _ if !post.has_monitor_at(from) => Err(CommandError::Unknown),
            Ok(MonitorCommand::AsTrainer(_)) | Err(_) if !simulator.allows_trainer() => {
                Err(CommandError::IllegalForm)
            }
            command => command,
        };
        match command? {
            MonitorCommand::Init { .. } => {}
            MonitorCommand::Bye => post.monitors.retain(|monitor| monitor.peer != from),
            MonitorCommand::KickOff => simulator.start(post),
            MonitorCommand::Foul { at, side } => simulator.call_by_hand(at, side, post),
            MonitorCommand::MovePlayer { shirt, position, body } => {
                if let Some(id) = wearer(shirt) {
                    simulator.put_player(id, position, Some(body), Some(Vector::zero()), post);
                }
            }
            MonitorCommand::Discard { shirt } => {
                if let Some(id) = wearer(shirt).filter(|&id| simulator.field()[id].on_pitch) {
                    simulator.leave(Client::Player(id));
                    post.dismiss(Client::Player(id));
                }
            }
            MonitorCommand::ShowCard { shirt, card } => {
                if let Some(id) = wearer(shirt) {
                    simulator.show_card(id, card, post);
                }
            }
            MonitorCommand::Compression(level) => return self.compress(from, level),
            MonitorCommand::AsTrainer(command) => {
                let answer = Message::Ok(simulator.obey(None, &command, post)?);
                self.answer(from, answer);
            }
        }
        Ok(())
    }

    fn new_monitor(&mut self, from: Peer, version: f64) -> Result<(), Refusal> {
        let version = spoken_version(version, MONITOR_VERSIONS)?;
        let monitors = &mut self.post.monitors;
        monitors.retain(|monitor| monitor.peer != from);
        if monitors.len() == MOST_MONITORS {
            monitors.remove(0);
        }
        monitors.push(Monitor { peer: from, version, packer: None });
        tracing::info!("a monitor joined from {}", from.address);

        self.simulator.parameter_messages().for_each(|message| self.post.send_text(from, message));
        Ok(())
    }

    /// Sends every monitor the present state.
    pub fn show(&mut self) {
        if self.post.monitors.is_empty() {
            return;
        }
        let frame = frame_of(self.simulator.field());
        for index in 0..self.post.monitors.len() {
            let Monitor { peer, version, .. } = self.post.monitors[index];
            self.post.send_text(peer, show(&frame, version));
        }
    }
}

fn wearer(shirt: Option<(Side, Unum)>) -> Option<PlayerId> {
    shirt.and_then(|(side, unum)| PlayerId::new(side, unum))
}

fn show(frame: &Frame, version: u32) -> String {
    let mode_number =
        PlayMode::ALL.iter().position(|&mode| mode == frame.mode).map_or(0, |at| at + 1);
    let mut text = format!("(show {} (pm {mode_number}) (tm", frame.time);
    frame.print_teams(&mut text);
    text.push(')');
    let layout = if version == *MONITOR_VERSIONS.end() { RcgVersion::V6 } else { RcgVersion::V5 };
    frame.print_objects(&mut text, layout);
    text + ")"
}
