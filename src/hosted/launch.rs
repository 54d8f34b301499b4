//! The command lines of the server and the teams.

use std::ffi::OsStr;
use std::io;
use std::process::Command;

use reasm_rules::protocol::Side;

use super::agreed::FIXED;
use super::game_folder::GameFolder;
use super::network::Network;
use super::ports::Ports;
use super::supervisor::Supervised;
use super::{Entrant, Host};
use crate::series::Fixture;

const HOST: &str = "127.0.0.1";

/// Where one game's processes meet.
pub struct Venue<'a> {
    pub fixture: Fixture,
    pub network: Network,
    pub ports: Ports,
    pub folder: &'a GameFolder<'a>,
}

impl Host {
    fn command(&self, venue: &Venue, program: impl AsRef<OsStr>) -> Command {
        Supervised::command(&self.reasm, venue.network.holder(), program)
    }

    pub(super) fn start_server(&self, venue: &Venue) -> io::Result<Supervised> {
        let (Venue { fixture, ports, folder, .. }, mut agreed) = (venue, self.agreed.clone());
        if agreed.rules.player.random_seed < 0 && self.server.is_some() {
            // The seed decides the player types. The server has no way to seed its noise.
            agreed.rules.player.random_seed = (fixture.seed % (1 << 31)) as i64;
        }
        let ports = [
            ("port", ports.player),
            ("coach_port", ports.trainer()),
            ("olcoach_port", ports.coach()),
        ];
        let settings = (ports.map(|(name, port)| format!("server::{name}={port}")).into_iter())
            .chain(FIXED.map(|(name, value)| format!("server::{name}={value}")))
            .chain([format!("server::synch_mode={}", !self.real_time)])
            .chain(agreed.arguments());
        let mut command = self.command(venue, self.server.as_ref().unwrap_or(&self.reasm));
        if self.server.is_some() {
            command.args(settings);
        } else {
            let host = if self.open_network { "0.0.0.0" } else { HOST };
            command.args(["serve", "--out", ".", "--host", host]).env_remove("REASM_PORT");
            command.arg(format!("--seed={}", fixture.seed));
            command.args(settings.map(|setting| format!("--set={setting}")));
            if let Some(scenario) = &self.scenario {
                command.arg("--json").arg("--scenario").arg(scenario);
            }
        }
        command
            .current_dir(folder.path())
            // Keeps the user's ~/.rcssserver from changing the rules unseen.
            .env("RCSS_CONF_DIR", folder.path().join("conf"));
        Supervised::start(&mut command, &folder.output(None))
    }

    pub(super) fn start_team(&self, venue: &Venue, side: Side) -> io::Result<Supervised> {
        let &Venue { fixture, ref ports, folder, .. } = venue;
        let (port, coach_port) = (ports.player.to_string(), ports.coach().to_string());
        let mut command;
        match self.entrant_on(fixture, side) {
            Entrant::Ours { team, name } => {
                command = self.command(venue, &self.reasm);
                command.args(["team", "--host", HOST]);
                command.args(["--port", &port, "--coach-port", &coach_port]);
                command.args([format!("--team={team}"), format!("--name={name}")]);
                command.arg(format!("--seed={}", fixture.seed));
                if let Some(directory) = folder.recordings() {
                    command.arg("--record").arg(directory);
                }
            }
            Entrant::Command(template) => {
                let line = template
                    .replace("{host}", HOST)
                    .replace("{port}", &port)
                    .replace("{coach_port}", &coach_port);
                command = self.command(venue, "sh");
                command.args(["-c", &line]);
            }
        }
        Supervised::start(&mut command, &folder.output(Some(side)))
    }
}
