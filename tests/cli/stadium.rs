//! Starting `serve`, and agents that play on it.

use std::net::UdpSocket;

use reasm_base::files::Source;
use serde_json::Value;

use crate::program::{Running, Sandbox, words};

#[derive(Clone, Copy)]
pub struct Ports {
    pub players: u16,
    pub trainer: u16,
    pub coaches: u16,
}

impl Ports {
    pub fn free() -> Self {
        let sockets = [(); 3].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let [players, trainer, coaches] = sockets.map(|it| it.local_addr().unwrap().port());
        Self { players, trainer, coaches }
    }
}

/// Starts a server on free ports.
pub fn serve(sandbox: &Sandbox, flags: &str) -> (Running, Ports) {
    let usual = "serve --json --set=port=0 --set=coach_port=0 --set=olcoach_port=0";
    let mut server = sandbox.start(&words(&format!("{usual} {flags}")));
    let line = server.await_log("listening on ");
    let [players, trainer, coaches] = ["players ", "trainer ", "coaches "].map(|name| {
        line.split_once(name).unwrap().1.split(',').next().unwrap().trim().parse().unwrap()
    });
    (server, Ports { players, trainer, coaches })
}

/// A logged match in synch mode, which kicks off after a second whoever has come by then.
pub fn short_match(sandbox: &Sandbox, flags: &str) -> (Running, Ports) {
    let usual = "--synch --synch-wait=600000 --out=logs --seed=1 --set=half_time=3 \
                 --set=nr_extra_halfs=0 --set=penalty_shoot_outs=false --set=connect_wait=20 \
                 --set=kick_off_wait=5 --set=game_over_wait=100000";
    serve(sandbox, &format!("{usual} {flags}"))
}

/// Starts `team`, `player` or `coach`.
pub fn start(sandbox: &Sandbox, command: &str, ports: Ports, flags: &str) -> Running {
    let reach = format!("--port={} --coach-port={}", ports.players, ports.coaches);
    let mut command = sandbox.command(&words(&format!("{command} --json {reach} {flags}")));
    command.env("REASM_HOST", "127.0.0.1");
    Running::spawn(command)
}

/// One key of every player in a team's report.
pub fn column(report: &Value, key: &str) -> Vec<Value> {
    report["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

/// The text of a recording in `kept`.
pub fn recorded(sandbox: &Sandbox, label: &str) -> String {
    Source::read(&sandbox.path(&format!("kept/{label}.rec.gz"))).unwrap().text
}

/// Asserts that these recordings in `kept` replay to the same commands.
#[track_caller]
pub fn assert_replay(sandbox: &Sandbox, labels: &[&str]) {
    for path in labels.iter().map(|label| format!("kept/{label}.rec.gz")) {
        let replay = sandbox.report(&format!("replay {path}"));
        assert!(
            replay["diverged"] == 0 && replay["messages"].as_u64() > Some(0),
            "{path}: {replay}"
        );
    }
}
