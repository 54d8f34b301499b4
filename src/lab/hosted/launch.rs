//! The command lines of the server and the teams.

use std::io;

use super::keeper::Kept;
use super::ports::Ports;
use super::workshop::Workshop;
use super::{Entrant, Host};
use crate::lab::series::Fixture;
use crate::protocol::{ParameterValue, Side};
use crate::sim::Rules;

const HOST: &str = "127.0.0.1";

/// What every game needs of the server. It never kicks off with a player missing, and it ends
/// soon after the final whistle.
const FIXED: [(&str, &str); 5] = [
    ("auto_mode", "true"),
    ("connect_wait", "2000000000"),
    ("game_over_wait", "10"),
    ("game_logging", "true"),
    ("text_logging", "true"),
];

/// Whether the series sets this `server::` parameter itself, or depends on its default.
pub fn is_managed(name: &str) -> bool {
    let others =
        ["port", "coach_port", "olcoach_port", "synch_mode", "team_l_start", "team_r_start"];
    FIXED.iter().any(|&(fixed, _)| fixed == name)
        || others.contains(&name)
        || (name != "game_log_version"
            && (name.starts_with("game_log_") || name.starts_with("text_log_")))
}

/// `section::name=value` for each rule that is not at its default.
fn arguments(rules: &Rules) -> impl Iterator<Item = String> {
    let free =
        rules.changes().filter(|(name, _)| !name.strip_prefix("server::").is_some_and(is_managed));
    free.map(|(name, value)| match value {
        ParameterValue::Switch(on) => format!("{name}={on}"),
        value => format!("{name}={value}"),
    })
}

impl Host {
    pub(super) fn start_server(
        &self,
        fixture: Fixture,
        ports: &Ports,
        workshop: &Workshop,
    ) -> io::Result<Kept> {
        let mut rules = self.rules.clone();
        if rules.player.random_seed < 0 {
            // The seed decides the player types. The server has no way to seed its noise.
            rules.player.random_seed = (fixture.seed % (1 << 31)) as i64;
        }
        let ports = [
            ("port", ports.player),
            ("coach_port", ports.trainer()),
            ("olcoach_port", ports.coach()),
        ];
        let mut command = Kept::command(&self.reasm, &self.server);
        command
            .args(ports.map(|(name, port)| format!("server::{name}={port}")))
            .args(FIXED.map(|(name, value)| format!("server::{name}={value}")))
            .arg(format!("server::synch_mode={}", !self.real_time))
            .args(arguments(&rules))
            .current_dir(workshop.path())
            // Keeps the user's ~/.rcssserver from changing the rules unseen.
            .env("RCSS_CONF_DIR", workshop.path().join("conf"));
        Kept::start(&mut command, &workshop.output(None))
    }

    pub(super) fn start_team(
        &self,
        fixture: Fixture,
        side: Side,
        ports: &Ports,
        workshop: &Workshop,
    ) -> io::Result<Kept> {
        let (port, coach_port) = (ports.player.to_string(), ports.coach().to_string());
        let mut command;
        match self.entrant_on(fixture, side) {
            Entrant::Ours { team, name } => {
                command = Kept::command(&self.reasm, &self.reasm);
                command.args([
                    "team",
                    "--host",
                    HOST,
                    "--port",
                    &port,
                    "--coach-port",
                    &coach_port,
                ]);
                command.args([format!("--team={team}"), format!("--name={name}")]);
                command.arg(format!("--seed={}", fixture.seed));
                if self.record {
                    command.arg("--record").arg(workshop.recordings());
                }
            }
            Entrant::Command(template) => {
                let line = template
                    .replace("{host}", HOST)
                    .replace("{port}", &port)
                    .replace("{coach_port}", &coach_port);
                command = Kept::command(&self.reasm, "sh");
                command.args(["-c", &line]);
            }
        }
        Kept::start(&mut command, &workshop.output(Some(side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_is_told_only_the_rules_that_differ() {
        let mut rules = Rules::default();
        (rules.server.use_offside, rules.server.port, rules.player.subs_max) = (false, 1, 5);
        assert_eq!(
            Vec::from_iter(arguments(&rules)),
            ["server::use_offside=false", "player::subs_max=5"]
        );
    }
}
